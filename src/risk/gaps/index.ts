import type { Codebase } from "../../codebase.js";
import type { Findings, FoundGap, GapRule, Subject } from "../types.js";
import { boundaryCaseUnknown } from "./boundary-case-unknown.js";
import { changedWithoutTestChange } from "./changed-without-test-change.js";
import { coverageBelowThreshold } from "./coverage-below-threshold.js";
import { errorPathUntested } from "./error-path-untested.js";
import { integrationPathUntested } from "./integration-path-untested.js";
import { noTestFound } from "./no-test-found.js";
import { publicApiUntested } from "./public-api-untested.js";
import { unscannable } from "./unscannable.js";
import { weakTestAssociation } from "./weak-test-association.js";

/** In the order in which a target's gaps are shown. */
const GAP_RULES: GapRule[] = [
  coverageBelowThreshold,
  noTestFound,
  weakTestAssociation,
  unscannable,
  changedWithoutTestChange,
  publicApiUntested,
  integrationPathUntested,
  errorPathUntested,
  boundaryCaseUnknown,
];

/** Whether there is anything about it that a test could be missing for. */
function canHaveGaps({ symbol, change, evidence }: Subject): boolean {
  if (symbol.node < 0 || change?.kind === "deleted") return false;
  if ((change?.kind === "cosmetic" || change?.kind === "moved") && !change.lostLastTest) return false;
  if (symbol.isTarget || evidence.reach === "unknown") return true;
  // A declaration is tested through the functions that use it, unless it holds logic or its value was edited.
  const { kind, branches } = symbol.definition;
  if (kind === "type" || kind === "function" || change?.kind === "impacted") return false;
  return branches > 0 || (kind === "variable" && change?.kind === "modified" && evidence.level <= "B");
}

export function gapFinder(code: Codebase, findings: Findings): (subject: Subject) => FoundGap[] {
  const rules = GAP_RULES.map((rule) => rule(code, findings));
  return (subject) => (canHaveGaps(subject) ? rules.flatMap((rule) => rule(subject) ?? []) : []);
}
