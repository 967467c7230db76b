import { setFlagsFromString } from "node:v8";

/** Optimising tree-sitter takes longer than parsing fewer files with it. */
const MANY_FILES = 100;
const SEVERAL_FILES = 10;

const FOR_SHORT_RUNS = [
  // The compilers share the cores with the analysis, so they take only what is hot for long.
  "--invocation-count-for-maglev=1500",
  "--invocation-count-for-turbofan=100000",
  // Inlining makes them cost more than they save, even on the largest repositories.
  "--no-maglev-inlining",
  "--no-turbo-inlining",
  // With inlining, tree-sitter's unoptimised code would count each of its calls.
  "--no-wasm-inlining",
  "--no-wasm-inlining-call-indirect",
  // Most patterns run too seldom to gain from it.
  "--no-regexp-peephole-optimization",
  // Nearly all that an analysis makes lives to its end, so collecting often finds nothing.
  "--heap-growing-percent=300",
];

/**
 * Tunes V8, stage by stage, for a run that is over before most of its optimising would pay. Node's own modules have
 * bytecode only for the default flags, so this starts once those are loaded.
 */
export function tuneEngine(stage: string, done: number, total: number): void {
  if (done > 0) return;
  const flags = stage === "discover" ? [...FOR_SHORT_RUNS] : [];
  if (stage === "index") {
    const prefix = total >= MANY_FILES ? "--" : "--no-";
    flags.push(`${prefix}wasm-tier-up`, `${prefix}wasm-dynamic-tiering`);
    // Parsing fills the young heap many times over, so growing it step by step only adds collections.
    if (total >= SEVERAL_FILES) flags.push("--semi-space-growth-factor=16");
  }
  for (const flag of flags) setFlagsFromString(flag);
}
