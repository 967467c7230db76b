import { Mark } from "../../graph/edges.js";
import { type Def, Kind } from "../../graph/model.js";
import { siteAt } from "../../graph/site.js";
import { Trait } from "../../languages/file-index.js";
import { parentOf } from "../../project/paths.js";
import type { TestFile, Wiring } from "../wiring.js";

const TEST_FUNCTION = /^(?:Test|Example|Fuzz)(?!\p{Ll})/u;

/** `go test` builds one program from a folder, and runs `TestMain` around the functions that are picked. */
export function wireGo(wiring: Wiring, tests: TestFile[]): void {
  const { linker, program } = wiring;
  const folders = Map.groupBy(
    program.units.filter(({ file }) => file.language === "go"),
    ({ file }) => parentOf(file.path),
  );
  const programs = new Map<string, number>();
  for (const test of tests) {
    const built = programs.getOrInsertComputed(parentOf(test.path), (folder) => {
      const site = siteAt(linker.edges.addNode(), test.unit.defs[0], Mark.Silent);
      for (const unit of folders.get(folder) ?? []) {
        if (unit.index.origin !== "draft") wiring.load(site, unit.file.path);
        for (const def of unit.isTest ? unit.defs : []) if (def.definition.symbol === "TestMain") linker.run(site, def);
      }
      return site.from;
    });
    linker.edges.add(test.root, built, Mark.Silent);
    const functions = test.unit.defs.filter(isTestFunction);
    for (const fn of functions)
      linker.run(fn.has(Trait.Skips) ? wiring.skippedStartOf(test) : wiring.startOf(test), fn);
    wiring.testFunctions.set(
      test.path,
      functions.filter((fn) => !fn.has(Trait.Skips)),
    );
    // A suite's runner calls its methods, which may stand in a file of their own.
    for (const method of test.unit.defs)
      if (method.isMethod && TEST_FUNCTION.test(method.name)) linker.run(wiring.startOf(test), method);
  }
}

function isTestFunction({ kind, definition: { symbol } }: Def): boolean {
  return (
    kind === Kind.Function &&
    symbol !== null &&
    symbol !== "TestMain" &&
    !symbol.includes(".") &&
    TEST_FUNCTION.test(symbol)
  );
}
