import type { Codebase } from "../../codebase.js";
import type { TestResult } from "../../report/types/evidence.js";
import { readJUnit, type TestCaseRecord } from "./junit.js";
import { testLocator } from "./locate.js";
import { tally } from "./tally.js";

/** The outcome of each test over all the given runs. */
export async function gatherResults(code: Codebase): Promise<TestResult[]> {
  const runs: TestCaseRecord[][] = [];
  for (const file of code.request.results) runs.push(await readJUnit(file, code.request));
  return tally(runs.flat(), testLocator(code));
}
