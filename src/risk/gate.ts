import type { Priority } from "../report/types/common.js";
import type { Gap, Gate } from "../report/types/risk.js";

/** Marks and counts the gaps that fail the gate: those that are grave enough, and this run's to answer for. */
export function applyGate(failOn: Priority, gaps: Gap[]): Gate {
  const failing = gaps.filter((gap) => gap.priority <= failOn && !gap.waived && !gap.impacted && gap.new !== false);
  for (const gap of failing) gap.fails_gate = true;
  return { fail_on: failOn, passed: failing.length === 0, failing: failing.length };
}
