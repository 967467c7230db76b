import { gapsSection } from "./markdown/gaps.js";
import { changeGraph } from "./markdown/graph.js";
import { executions } from "./markdown/running.js";
import { warnings } from "./markdown/scope.js";
import { summarySection } from "./markdown/summary.js";
import { bullets, document, text } from "./markdown/syntax.js";
import type { Report } from "./types/report.js";
import type { Gap } from "./types/risk.js";
import { caseLine, examplesFor } from "./view/cases.js";
import { type View, viewOf } from "./view/index.js";
import { gapSentence } from "./view/phrases.js";
import { printable, shorten } from "./view/printable.js";
import { verdictOf } from "./view/verdict.js";

// https://docs.github.com/actions/reference/workflows-and-actions/workflow-commands
const MAX_PER_LEVEL = 10;
const MAX_MESSAGE_LENGTH = 4000;
const MAX_SUMMARY_BYTES = 1_000_000;
const MAX_CASES = 3;

interface Annotation {
  level: "error" | "warning" | "notice";
  title: string;
  lines: string[];
  path?: string | null;
  line?: number;
}

/** Workflow commands. GitHub keeps ten of each level from a step, so the gravest come first. */
export function renderAnnotations(report: Report): string {
  const view = viewOf(report);
  const all = [...configAnnotations(view), ...failureAnnotations(view), ...gapAnnotations(view)];
  const kept = [...Map.groupBy(all, (annotation) => annotation.level)].flatMap(([level, ofLevel]) =>
    ofLevel.slice(0, level === "notice" ? MAX_PER_LEVEL - 1 : MAX_PER_LEVEL),
  );
  const verdict = verdictOf(view).map((statement) => statement.text);
  if (all.length > kept.length) verdict.push(view.say.notAnnotated(all.length - kept.length));
  return [...kept, { level: "notice", title: report.tool.name, lines: verdict } satisfies Annotation]
    .map((annotation) => workflowCommand(annotation, report.input.git_prefix))
    .join("");
}

function workflowCommand({ level, title, lines, path, line }: Annotation, gitPrefix: string): string {
  const encode = (content: string, signs: RegExp): string => content.replace(signs, encodeURIComponent);
  const properties = Object.entries({ file: path && gitPrefix + path, line, title: shorten(title, 250) })
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${encode(printable(String(value)), /[%:,]/g)}`);
  const message = shorten(lines.map(printable).join("\n"), MAX_MESSAGE_LENGTH);
  return `::${level} ${properties.join(",")}::${encode(message, /[%\n]/g)}\n`;
}

function configAnnotations({ report, say }: View): Annotation[] {
  const files = report.scope.change?.files.filter((file) => file.effect === "config") ?? [];
  return files.map(({ path, detail }) => ({
    level: "warning",
    title: say.term.effect("config"),
    lines: detail ? [say.reviewConfig, detail] : [say.reviewConfig],
    path,
  }));
}

function failureAnnotations({ report, say }: View): Annotation[] {
  return (report.run.failures ?? []).map(({ name, path, message, reaches }) => ({
    level: "error",
    title: name,
    lines: [...message.split(/\r?\n/), ...reaches.map((id) => `${say.reaches} ${id}`)],
    path,
  }));
}

/** One for each line that has gaps. Code that is only impacted, and gaps older than the baseline, are not this author's. */
function gapAnnotations({ report, say, designOf }: View): Annotation[] {
  const own = report.gaps.filter((gap) => !gap.waived && !gap.impacted && gap.new !== false);
  return [...Map.groupBy(own, (gap) => `${gap.line}:${gap.target}`).values()].map((gaps) => {
    const [{ target, priority, path, line, gap_type }] = gaps;
    const cases = examplesFor(gaps[0], designOf(target));
    return {
      level: levelOf(gaps),
      title: `${priority} ${say.term.gap(gap_type)}${say.colon}${target.slice(path.length + 1) || path}`,
      lines: [
        ...gaps.map((gap) => gapSentence(say, gap)),
        ...cases.slice(0, MAX_CASES).map((one) => `• ${caseLine(say, one)}`),
      ],
      path,
      line,
    };
  });
}

function levelOf(gaps: Gap[]): Annotation["level"] {
  if (gaps.some((gap) => gap.fails_gate)) return "error";
  return gaps[0].priority === "P2" ? "notice" : "warning";
}

/** The part of the plan that a reviewer reads, for `$GITHUB_STEP_SUMMARY`. GitHub drops a summary above 1 MiB. */
export function renderJobSummary(report: Report): string {
  const view = viewOf(report);
  const { say } = view;
  const summary = document([
    `## ${say.title}`,
    ...summarySection(view),
    bullets(warnings(view)) && `### ${say.sections[1]}\n\n${bullets(warnings(view))}`,
    ...executions(view),
    ...changeGraph(view),
    ...(report.gaps.length > 0 ? [`### ${say.sections[4]}`, ...gapsSection(view)] : []),
  ]);
  const bytes = Buffer.from(summary);
  if (bytes.length <= MAX_SUMMARY_BYTES) return summary;
  return document([bytes.toString("utf8", 0, bytes.lastIndexOf("\n", MAX_SUMMARY_BYTES)), text(say.cutShort)]);
}
