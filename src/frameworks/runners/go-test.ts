import { words } from "../../collections.js";
import { childOf, isWithin, parentOf, relativeTo, resolveIn } from "../../project/paths.js";
import type { Invocation, RunnerSetup } from "../../project/types.js";
import { usesOf } from "./launchers.js";
import { makeSetup, plainInvocation } from "./setup.js";
import { type Grammar, parseArguments } from "./shell.js";
import type { Launch, Runner, Selection } from "./types.js";

// https://pkg.go.dev/cmd/go#hdr-Testing_flags

const GRAMMAR: Grammar = {
  switches: /^--?(v|x|a|c|race|msan|asan|short|cover|json|failfast|benchmem|trimpath|fullpath)$/,
  dropped: /^--?(run|c|o|args|bench.*|fuzz.*|update|cover(profile|mode|pkg)?|.*profile)$/,
};

/** Build tags that the go tool sets itself. */
const SYSTEM_TAGS = words(`
  aix android darwin dragonfly freebsd hurd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows zos unix
  386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc64 ppc64le riscv64 s390x wasm cgo gc gccgo race msan asan
  ignore tinygo appengine`);

/** Past this length a `-run` pattern is no help to a reader, and the whole package runs. */
const MAX_PATTERN = 4000;

export const goTest: Runner = {
  name: "go test",
  language: "go",
  signature: /^package /m,

  detect({ commands, workspace }) {
    const launcherOf = (head: string[], [command]: string[]): string[] | null =>
      head.length === 1 && command === "test" ? ["go", "test"] : null;
    const own = usesOf(commands, /^go$/, GRAMMAR, launcherOf).find(
      (use) => use.cwd === workspace.dir && use.valuesOf("-bench", "-fuzz", "-run").length === 0,
    );
    if (!workspace.manifest) return [];
    return [setupOf(workspace.dir, own?.invocation ?? plainInvocation(["go", "test"], workspace.manifest))];
  },

  byDefault: ({ workspace }, source) => setupOf(workspace.dir, plainInvocation(["go", "test"], source)),

  launches(selection) {
    const { cwd } = selection.setup;
    const tests = selection.project.files.filter((file) => file.kind === "test" && file.language === "go");
    const testFilesIn = Map.groupBy(tests, (file) => parentOf(file.path));
    const packages = [...Map.groupBy(selection.paths, parentOf)].map(([dir, paths]) => ({
      dir,
      paths,
      names: testNamesIn(selection, paths),
      tags: [...new Set(paths.flatMap((path) => tagsOf(selection, path)))].sort().join(),
    }));
    const groups = Map.groupBy(packages, ({ names, tags }) => `${names === null} ${tags}`);
    return [...groups.values()].map((group): Launch => {
      const { launcher, flags } = selection.setup.invocation;
      const pattern = [...new Set(group.flatMap(({ names }) => names ?? []))].join("|");
      const isWhole = group.every(({ dir, paths }) => paths.length === testFilesIn.get(resolveIn(cwd, dir))?.length);
      const run = pattern && pattern.length < MAX_PATTERN && !isWhole ? ["-run", `^(${pattern})$`] : [];
      // Of two `-tags` flags the later wins, so it repeats those of the first.
      const tags = [...parseArguments(flags, GRAMMAR).valuesOf("-tags", "--tags"), group[0].tags]
        .join()
        .replace(/ +/g, ",");
      return {
        launcher,
        flags: group[0].tags ? [...flags, `-tags=${tags}`] : flags,
        operands: [...run, ...group.map(({ dir }) => (dir === "." ? "." : `./${dir}`))],
        paths: group.flatMap(({ paths }) => paths),
      };
    });
  },
};

function setupOf(cwd: string, invocation: Invocation): RunnerSetup {
  return makeSetup("go test", cwd, invocation, {
    claim: (path) => {
      if (!isWithin(cwd, path) || !path.endsWith("_test.go")) return null;
      return /(?:^|\/)(?:[_.]|testdata\/)/.test(relativeTo(cwd, path)) ? "rejects" : "collects";
    },
  });
}

/** The test functions to run in a package; null to run all of it. */
function testNamesIn({ setup, project, graph }: Selection, paths: string[]): string[] | null {
  const files = paths.map((path) => childOf(setup.cwd, path));
  const names = files.map((file) => graph.testFunctionsIn(file).flatMap((symbol) => symbol.name ?? []));
  // The methods of a suite, and Ginkgo's specs, are started by a function that may be in any file of the package.
  const startsElsewhere = (file: string): boolean =>
    /^func \([^)]*\) Test|^var _ = /m.test(project.readText(file) ?? "");
  if (names.some((list) => list.length === 0) || files.some(startsElsewhere)) return null;
  return names.flat();
}

/** The project's own build tags without which the file is not compiled. */
function tagsOf({ setup, project }: Selection, path: string): string[] {
  const constraint = /^\/\/go:build (.*)/m.exec(project.readText(childOf(setup.cwd, path)) ?? "")?.[1] ?? "";
  const required = constraint.replace(/!\s*(\([^)]*\)|[\w.]+)/g, "!");
  // With a choice, the file most often builds as it is: `!js || wasmtest`, `linux || portable`.
  const choices = required
    .split("||")
    .map((choice) =>
      (choice.match(/[\w.]+/g) ?? []).filter((tag) => !SYSTEM_TAGS.has(tag) && !/^go(1\.|experiment)/.test(tag)),
    );
  return choices.some((tags) => tags.length === 0) ? [] : choices[0];
}
