import { ANYTHING, type Unit } from "../../graph/model.js";
import { guessed, type Site } from "../../graph/site.js";
import { Use } from "../../languages/file-index.js";
import type { ProjectFile } from "../../project/types.js";
import type { Wiring } from "../wiring.js";

/** A prompt, and the lines up to a blank one or the end of the docstring or code block. */
const EXAMPLE = /^[ \t]*(?:[rRuU]?(?:"""|'''))?>>>.*(?:\n(?![ \t]*(?:$|"""|'''|```)).*)*/gm;
export const DOCTEST_TOOL = /^(?:doctest|xdoctest|sybil|mktestdocs|pytest_examples)\b/;

export function examplesIn(text: string): string {
  return (text.replaceAll("\r", "").match(EXAMPLE) ?? []).join("\n").replace(/^[ \t]+/gm, "");
}

/** The runner takes this module's doctests as tests. */
export function hasCollectedDoctests({ language, kind, workspace }: ProjectFile): boolean {
  return language === "python" && kind === "source" && workspace.runners.some((runner) => runner.doctests);
}

/** A doctest may use what it names. It belongs to its own module if the runner collects that, and to tests that run doctests. */
export function wireDoctests(wiring: Wiring): void {
  const runners = wiring.tests.filter(({ unit }) =>
    unit.index.imports.some(({ specifier }) => DOCTEST_TOOL.test(specifier)),
  );
  for (const unit of wiring.program.units) {
    if (unit.file.language !== "python" || unit.isTest) continue;
    const tests = runners.filter((test) => test.unit.file.workspace === unit.file.workspace);
    const isCollected = hasCollectedDoctests(unit.file);
    const examples =
      isCollected || tests.length > 0 ? examplesIn(wiring.program.project.readText(unit.file.path) ?? "") : "";
    if (examples === "") continue;
    for (const test of isCollected ? [...tests, wiring.addTest(unit)] : tests)
      runExamples(wiring, guessed(wiring.startOf(test)), unit, examples);
  }
}

function runExamples(wiring: Wiring, site: Site, unit: Unit, examples: string): void {
  const { linker, program } = wiring;
  wiring.load(site, unit.file.path);
  for (const [, dot, name] of examples.matchAll(/(\.?)([A-Za-z_]\w*)/g)) {
    if (dot) linker.dispatch.member(site, ANYTHING, name, Use.Call);
    linker.names(
      site,
      program.exported(unit.module, name).filter((one) => "definition" in one),
      Use.Value,
    );
  }
}
