import picomatch from "picomatch";
import { DOCTEST_TOOL, examplesIn } from "../frameworks/conventions/doctests.js";
import { isWithin, nameOf } from "../project/paths.js";
import type { Project, ProjectFile, RunnerSetup } from "../project/types.js";
import type { Ledger } from "./ledger.js";
import type { ChangedFile } from "./types.js";

/** https://docs.pytest.org/en/stable/how-to/doctest.html */
function collectsText(project: Project, { configFiles, invocation }: RunnerSetup, path: string): boolean {
  const settings = [...configFiles.map((file) => project.readText(file)), ...invocation.flags].join(" ");
  const globs = [...settings.matchAll(/--doctest-glob[= ]["'\\]*([^\s"',\\]+)/g)].map(([, glob]) => glob);
  return globs.length > 0 && picomatch.isMatch(nameOf(path), globs);
}

/** Selects what runs the doctests of a Python or text file, if they changed. Says whether anything does. */
export function traceDoctests(ledger: Ledger, changed: ChangedFile, file: ProjectFile): boolean {
  const { project, graph } = ledger.code;
  if (!project.workspaces.some((workspace) => workspace.language === "python")) return false;
  const examples = examplesIn(project.readText(file.path) ?? "");
  if (examples === "" || examples === examplesIn(changed.oldText ?? "")) return false;

  const runners = project.files.filter(
    ({ path, kind }) => kind === "test" && graph.indexOf(path)?.imports.some((it) => DOCTEST_TOOL.test(it.specifier)),
  );
  const reason = `runs doctests, and those of ${file.path} changed`;
  ledger.tests(
    runners.map((test) => test.path),
    "should",
    reason,
  );
  const isCollected = project.workspaces
    .filter(({ dir }) => isWithin(dir, file.path))
    .flatMap((workspace) => workspace.runners)
    .some((runner) => (file.language === "python" ? runner.doctests : collectsText(project, runner, file.path)));
  if (isCollected)
    ledger.effects.push({ on: "tests", paths: [file.path], need: "must", reason: "its doctests changed", own: true });
  return isCollected || runners.length > 0;
}
