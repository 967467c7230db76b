import type { ChangedFileSummary } from "../types/change.js";
import type { View } from "../view/index.js";
import { some } from "../view/phrases.js";
import { labelled, shortTable, tag } from "./pieces.js";
import { type Block, bullets, code, text } from "./syntax.js";

const LANGUAGES = { javascript: "JS/TS", python: "Python", go: "Go", java: "Java", kotlin: "Kotlin" };
const EFFECT_ORDER: ChangedFileSummary["effect"][] = [
  "config",
  "untraceable",
  "code",
  "data",
  "test",
  "cosmetic",
  "prose",
];
const MAX_FILES = 30;
const MAX_WARNINGS_OF_A_KIND = 5;

export function scopeSection(view: View): Block[] {
  const { report, say } = view;
  const { scope, limits, summary } = report;
  const { coverage } = report.evidence;
  const { generated, vendored } = scope.files;
  const fact = (...sentences: string[]): string => labelled(say, "fact", sentences.filter(Boolean).join(say.space));
  const names = (title: string, values: string[]): Block =>
    values.length > 0 && `${fact(title)}${say.colon}${some(say, values, 10, code)}`;
  const languages = scope.languages.map((language) => LANGUAGES[language]).join(say.comma);
  return [
    bullets([
      fact(
        say.files(scope.files, languages),
        generated + vendored > 0 ? say.foreignFiles(generated, vendored) : "",
        say.ignored,
      ),
      names(say.runners, [...new Set(scope.projects.flatMap((project) => project.runners))]),
      names(say.only, scope.include_dirs),
      names(say.excluded, scope.exclude_dirs),
      coverage
        ? names(
            say.coverageFrom(coverage.files_matched),
            coverage.reports.map((one) => one.path),
          )
        : fact(say.noCoverage),
      limits.targets_omitted > 0 && fact(say.listed(report.targets.length, summary.targets)),
      labelled(say, "confirm", say.staticLimit),
      ...warnings(view),
    ]),
    ...changedFiles(view),
  ];
}

export function warnings({ report, say }: View): string[] {
  return [...Map.groupBy(report.warnings, (warning) => warning.code)].flatMap(([name, all]) => {
    const start = `${tag(say, "confirm")} ${code(name)}${say.colon}`;
    const lines = all.slice(0, MAX_WARNINGS_OF_A_KIND).map(({ path, message }) => {
      const where = path && !message.includes(path) ? `${code(path)} ` : "";
      return start + where + text(say.finding(message));
    });
    return all.length > lines.length ? [...lines, start + say.more(all.length - lines.length)] : lines;
  });
}

function changedFiles({ report, say }: View): Block[] {
  const files = (report.scope.change?.files ?? []).toSorted(
    (a, b) => EFFECT_ORDER.indexOf(a.effect) - EFFECT_ORDER.indexOf(b.effect),
  );
  return shortTable(say, files, MAX_FILES, [
    [say.column.file, ({ path, old_path }) => (old_path ? `${code(old_path)} → ${code(path)}` : code(path))],
    [say.column.change, ({ status }) => say.term.change(status)],
    [
      say.column.effect,
      ({ effect, detail }) => say.term.effect(effect) + (detail ? say.colon + text(say.finding(detail)) : ""),
    ],
  ]);
}
