import type { Report } from "../types/report.js";
import { viewOf } from "../view/index.js";
import { appendix, draftsSection, upkeepSection } from "./closing.js";
import { designsSection } from "./designs.js";
import { evidenceSection } from "./evidence.js";
import { gapsSection } from "./gaps.js";
import { runningSection } from "./running.js";
import { scopeSection } from "./scope.js";
import { header, summarySection } from "./summary.js";
import { document } from "./syntax.js";
import { targetsSection } from "./targets.js";

const SECTIONS = [
  summarySection,
  scopeSection,
  targetsSection,
  evidenceSection,
  gapsSection,
  designsSection,
  runningSection,
  draftsSection,
  upkeepSection,
];

/** `TEST-PLAN.md`, in the language that the report names. It draws no conclusion that the report does not hold. */
export function renderMarkdown(report: Report): string {
  const view = viewOf(report);
  const { say } = view;
  return document([
    `# ${say.title}`,
    header(view),
    ...SECTIONS.flatMap((section, index) => [`## ${index + 1}. ${say.sections[index]}`, ...section(view)]),
    `## ${say.appendix}`,
    ...appendix(view),
  ]);
}
