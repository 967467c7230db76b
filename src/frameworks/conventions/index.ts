import type { SourceLanguage } from "../../report/types/common.js";
import type { TestFile, Wiring } from "../wiring.js";
import { wireDoctests } from "./doctests.js";
import { wireGo } from "./go.js";
import { wireResponseControllers } from "./go-responses.js";
import { wireJavaScript } from "./javascript.js";
import { wireLoaders } from "./loaders.js";
import { wireMemberLists } from "./member-lists.js";
import { wireMetaclasses } from "./metaclasses.js";
import { wirePlugins } from "./plugins.js";
import { wireProcesses } from "./processes.js";
import { wirePython } from "./python.js";
import { wireReflection } from "./reflection.js";
import { wireSamples } from "./samples.js";
import { wireEvaluations, wireGeneratedCode } from "./snippets.js";

const CONVENTIONS: Partial<Record<SourceLanguage, (wiring: Wiring, tests: TestFile[]) => void>> = {
  javascript: wireJavaScript,
  python: wirePython,
  go: wireGo,
};

/** Tells the graph what each test's runner runs. */
export function wireTests(wiring: Wiring): void {
  for (const [language, tests] of Map.groupBy(wiring.tests, ({ unit }) => unit.file.language as SourceLanguage)) {
    CONVENTIONS[language]?.(wiring, tests);
  }
  wireProcesses(wiring);
  wireLoaders(wiring);
  wireSamples(wiring);
  wirePlugins(wiring);
  wireReflection(wiring);
  wireMemberLists(wiring);
  wireResponseControllers(wiring);
  wireMetaclasses(wiring);
  wireGeneratedCode(wiring);
  wireEvaluations(wiring);
  wireDoctests(wiring);
}
