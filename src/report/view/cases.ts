import type { Design, DesignCase } from "../types/design.js";
import type { Gap } from "../types/risk.js";
import type { Wording } from "../wording/index.js";

const MAX_EXAMPLE_LENGTH = 120;

export function caseLine(say: Wording, { input, expected }: DesignCase): string {
  return `${say.finding(input)} → ${say.finding(expected)}`;
}

/**
 * The cases that show in one line what to write for a gap, the most telling first: those of its own line, then refusals.
 * They have no test yet, and the code states their result.
 */
export function examplesFor(gap: Gap, design: Design | undefined): DesignCase[] {
  const rank = ({ source, kind }: DesignCase): number =>
    (gap.branch && source.line === gap.line ? 2 : 0) + (kind === "error_path" || kind === "security" ? 1 : 0);
  return (design?.cases ?? [])
    .filter((one) => !one.existing_test && !one.to_confirm)
    .filter(({ input, expected }) => input.length + expected.length <= MAX_EXAMPLE_LENGTH)
    .sort((a, b) => rank(b) - rank(a));
}
