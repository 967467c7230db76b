import type { Study } from "../analyze.js";
import type { TestLaunch } from "../frameworks/runners/commands.js";
import { RUNNERS } from "../frameworks/runners/registry.js";
import { isWithin, relativeTo } from "../project/paths.js";
import { runsAsTest } from "../project/test-code.js";
import type { ProjectFile } from "../project/types.js";
import type { ReportParts } from "../report/assemble.js";
import type { Need, SelectedTest } from "../report/types/change.js";
import type { Assignment, Profile } from "./types.js";

const NEEDS: Record<Profile, Need[]> = {
  smoke: ["must"],
  regression: ["must", "should"],
  release: ["must", "should", "optional"],
};

/** More files than this would make the command too long, and all are measured. */
const MAX_MEASURED = 30;

/** The test files to run, those that reach the riskiest target first. Mode `all` runs every one. */
export function chooseTests({ code }: Study, { run, assessment }: ReportParts, profile: Profile): SelectedTest[] {
  const risks = new Map(assessment.targets.map(({ symbol, risk }) => [symbol.id, risk.score]));
  const selected = run.tests
    .filter((test) => NEEDS[profile].includes(test.need))
    .map((test) => ({ test, risk: test.targets.reduce((most, id) => Math.max(most, risks.get(id) ?? 0), 0) }))
    .sort((a, b) => b.risk - a.risk)
    .map(({ test }) => test);
  if (profile !== "release" && code.request.mode !== "all") return selected;
  const paths = new Set(selected.map((test) => test.path));
  const need = code.request.mode === "all" ? "must" : "optional";
  const others = code.project.files
    .filter((file) => runsAsTest(file) && !paths.has(file.path))
    .map(({ path }): SelectedTest => ({ path, need, reason: "the whole suite was asked for", targets: [] }));
  return [...selected, ...others];
}

/** Whether a runner's coverage can include this file. */
export function canMeasure({ setup }: TestLaunch, file: ProjectFile): boolean {
  if (file.language !== RUNNERS[setup.name].language || !isWithin(setup.cwd, file.path)) return false;
  return file.language !== "go" || file.workspace.dir === setup.cwd;
}

/** Only the files in scope are instrumented: that is faster, and a part of the suite says nothing of the others. */
export function filesToMeasure({ code, scope }: Study, launch: TestLaunch): Assignment["measured"] {
  const files = new Set(scope.filter((symbol) => symbol.node >= 0).map((symbol) => symbol.file));
  const paths = [...files]
    .filter((file) => canMeasure(launch, file))
    .map((file) => relativeTo(launch.setup.cwd, file.path));
  return paths.length > (code.request.mode === "all" ? 0 : MAX_MEASURED) ? "all" : paths;
}
