import type { Draft } from "../types/design.js";
import type { Target } from "../types/target.js";
import type { View } from "../view/index.js";
import { isEdited, some } from "../view/phrases.js";
import type { Label } from "../wording/terms.js";
import { labelled, tag } from "./pieces.js";
import { type Block, bullets, code, table, text } from "./syntax.js";

export function draftsSection({ report, say }: View): Block[] {
  if (report.drafts.length === 0) return [text(say.noDrafts)];
  const adjustments = ({ notes, move_to }: Draft): string =>
    [...(move_to ? [`${say.moveTo} ${code(move_to)}`] : []), ...notes.map((note) => text(say.finding(note)))].join(
      "<br>",
    );
  return [
    labelled(say, "confirm", say.reviewDrafts),
    table(report.drafts, [
      [say.column.file, (draft) => code(draft.path)],
      [say.column.runner, (draft) => draft.framework],
      [say.column.state, (draft) => say.term.draft(draft.status ?? draft.syntax)],
      [say.column.asserting, (draft) => `${draft.asserting_cases}`],
      [say.column.todo, (draft) => `${draft.todo_cases}`],
      [say.column.adjust, adjustments],
    ]),
  ];
}

export function upkeepSection({ report, ranked, say }: View): Block[] {
  const suggest = (sentence: string): string => labelled(say, "suggestion", sentence);
  const about = (sentence: string, targets: Target[]): Block =>
    targets.length > 0 && suggest(sentence) + say.colon + some(say, targets, 10, ({ id }) => code(id));
  const isPublic = ({ entry, risk }: Target): boolean =>
    entry !== null || risk.factors.some((factor) => factor.name === "public_api");
  const skipped = report.evidence.results.filter((result) => result.outcome === "skipped").length;
  const [firstExpiry] = report.gaps.flatMap((gap) => (gap.waived && gap.waiver ? gap.waiver.expires : [])).sort();
  const hasTests = report.summary.test_files > 0;
  const advice = bullets([
    about(
      say.updateApiDocs,
      ranked.filter((target) => isEdited(target) && target.change !== "deleted" && isPublic(target)),
    ),
    about(
      say.updateForRemoved,
      ranked.filter((target) => target.change === "deleted"),
    ),
    skipped > 0 && suggest(say.skippedTests(skipped)),
    firstExpiry && suggest(`${say.renewWaivers} ${firstExpiry}`),
    !hasTests && report.summary.targets > 0 && suggest(say.setUpTests),
    hasTests && report.input.mode === "all" && !report.evidence.coverage && suggest(say.addCoverage),
  ]);
  return [advice || say.noUpkeep];
}

export function appendix({ report, say }: View): Block[] {
  const { tool, limits, scope, input } = report;
  const labels = Object.entries(say.labelMeanings).map(([label, meaning]) => `${tag(say, label as Label)} ${meaning}`);
  const facts = say.scannerFacts(scope.facts.modules.length, scope.facts.entry_points.length);
  const flags = `--mode ${input.mode} --max-targets ${limits.max_targets} --max-tests ${limits.max_tests} --max-propagation ${limits.max_propagation}`;
  return [
    bullets([
      say.labels + say.colon + labels.join(" · "),
      say.scanner + say.colon + text(`${tool.scanner.name} ${tool.scanner.version}`) + say.aside(facts),
      `${say.rules}${say.colon}${tool.name} ${tool.version}`,
      say.parameters + say.colon + code(flags),
      text(say.mappings(report.evidence.mappings.length)),
    ]),
  ];
}
