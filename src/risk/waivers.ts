import type { Codebase } from "../codebase.js";
import { targetMatcher } from "./target-glob.js";
import type { AssessedTarget } from "./types.js";

/** Marks the gaps that a waiver in force covers, and warns of each waiver that has run out. Days are in UTC. */
export function applyWaivers({ request, warn }: Codebase, targets: AssessedTarget[]): void {
  const today = new Date().toISOString().slice(0, 10);
  for (const { target, gap_type, reason, expires } of request.waivers) {
    if (expires < today) {
      const message = `The waiver for ${target} expired on ${expires}, so its gaps count again. Add the tests and delete it, or renew it.`;
      warn({ code: "waiver_expired", message, ...(request.configPath && { path: request.configPath }) });
      continue;
    }
    const colon = target.indexOf(":");
    const matches = colon < 0 ? targetMatcher(target) : targetMatcher(target.slice(0, colon), target.slice(colon + 1));
    for (const { symbol, gaps } of targets) {
      if (gaps.length === 0 || !matches(symbol)) continue;
      // An untested route or public function has several gaps for one lack, and a waiver of the first is meant for all.
      const types: (string | undefined)[] =
        gap_type === "no_test_found" ? [gap_type, "public_api_untested", "integration_path_untested"] : [gap_type];
      for (const gap of gaps) {
        if (gap.waived || (gap_type !== undefined && !types.includes(gap.gap_type))) continue;
        gap.waived = true;
        gap.waiver = { reason, expires };
      }
    }
  }
}
