import type { Report } from "./types/report.js";
import type { Gap, GapType } from "./types/risk.js";
import { gapSentence } from "./view/phrases.js";
import { printable } from "./view/printable.js";
import { type Wording, wordingIn } from "./wording/index.js";

// https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html
const LEVELS = { P0: "error", P1: "warning", P2: "note" };
/** GitHub refuses a run that has more. */
const MAX_RESULTS = 25_000;

const HELP: Record<GapType, string> = {
  no_test_found: "No chain of references leads from any test to this function. Add a test that calls it.",
  weak_test_association:
    "Only a guess leads from a test to this function. Call it from a test, or confirm it with coverage.",
  changed_without_test_change: "The function changed, and no test that reaches it did. Test the new behaviour.",
  public_api_untested: "Callers outside the project depend on this function or route. Test its contract.",
  error_path_untested: "Tests reach the function, but none expects this error. Add a case that provokes it.",
  boundary_case_unknown: "No test is seen to pass a value on this boundary. Test both of its sides.",
  integration_path_untested: "No test follows this path from the entry point. Add a test that enters there.",
  coverage_below_threshold: "The coverage report shows code here that no test executed. Add cases for those lines.",
  unscannable: "Static analysis cannot tell whether a test reaches this code. Check it, or pass a coverage report.",
};

export function toSarif({ tool, input, gaps, warnings }: Report): object {
  const say = wordingIn(input.lang);
  const types = Object.keys(HELP) as GapType[];
  const notes = warnings.map(({ code, message }) => ({ descriptor: { id: code }, message: { text: plain(message) } }));
  if (gaps.length > MAX_RESULTS) {
    const text = `Only the ${MAX_RESULTS} riskiest of ${gaps.length} gaps are given.`;
    notes.push({ descriptor: { id: "results_cut" }, message: { text } });
  }
  const rules = types.map((id) => ({
    id,
    shortDescription: { text: say.term.gap(id) },
    fullDescription: { text: HELP[id] },
    help: { text: HELP[id] },
    properties: { tags: ["testing"] },
  }));
  const results = gaps.slice(0, MAX_RESULTS).map((gap) => ({
    ruleId: gap.gap_type,
    ruleIndex: types.indexOf(gap.gap_type),
    ...resultOf(say, gap, input.git_prefix),
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: tool.name, semanticVersion: tool.version, rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notes }],
        results,
      },
    ],
  };
}

function resultOf(say: Wording, gap: Gap, gitPrefix: string): object {
  const { target, priority, confidence, cost, waiver } = gap;
  const uri = (gitPrefix + gap.path).split("/").map(encodeURIComponent).join("/");
  return {
    // GitHub shows a suppressed result like any other, and would fail the check on it.
    level: gap.waived ? "note" : LEVELS[priority],
    message: { text: plain(`${priority} ${target}${say.colon}${gapSentence(say, gap)}`) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri, uriBaseId: "%SRCROOT%" },
          region: { startLine: Math.max(1, gap.line) },
        },
        logicalLocations: [{ fullyQualifiedName: target }],
      },
    ],
    partialFingerprints: { "testInsightGap/v1": gap.fingerprint },
    ...(gap.new !== undefined && { baselineState: gap.new ? "new" : "unchanged" }),
    suppressions: gap.waived ? [{ kind: "external", justification: `${waiver?.reason} (${waiver?.expires})` }] : [],
    properties: { priority, confidence, cost },
  };
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function plain(content: string): string {
  return printable(content)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");
}
