import { setFlagsFromString } from "node:v8";

/** Later releases have no such flag. */
const HAS_INTERRUPT_BUDGET = process.versions.node.startsWith("20.");
/** Optimising tree-sitter takes longer than parsing fewer files with it. */
const MANY_FILES = 100;
const SEVERAL_FILES = 10;

/**
 * Tunes V8, stage by stage, for a run that is over before most of its optimising would pay. Node's own modules have
 * bytecode only for the default flags, so this starts once those are loaded.
 */
export function tuneEngine(stage: string, done: number, total: number): void {
  if (done > 0) return;
  const flags: string[] = [];
  if (stage === "discover") {
    // Inlining makes the optimiser cost more than it saves, even on the largest repositories.
    flags.push("--no-turbo-inlining");
    // Nearly all that an analysis makes lives to its end, so collecting often finds nothing.
    flags.push("--heap-growing-percent=300");
  }
  if (stage === "index") {
    const prefix = total >= MANY_FILES ? "--" : "--no-";
    flags.push(`${prefix}wasm-tier-up`, `${prefix}wasm-dynamic-tiering`);
    // Parsing fills the young heap many times over, so growing it step by step only adds collections.
    if (total >= SEVERAL_FILES) flags.push("--semi-space-growth-factor=16");
  }
  // Parsing keeps all cores busy, so the optimiser then takes only what is hot for long.
  if (HAS_INTERRUPT_BUDGET && (stage === "index" || stage === "link"))
    flags.push(`--interrupt-budget=${stage === "index" ? 800_000 : 200_000}`);
  for (const flag of flags) setFlagsFromString(flag);
}
