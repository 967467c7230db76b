import { escapeGlob, globMatcher } from "../../project/globs.js";
import { isWithin, nameOf, parentOf, relativeTo, resolveIn } from "../../project/paths.js";
import type { Invocation, RunnerSetup } from "../../project/types.js";
import { pythonLauncher, usesOf } from "./launchers.js";
import { launchWith, makeSetup, plainInvocation } from "./setup.js";
import type { Grammar } from "./shell.js";
import type { Launch, Runner } from "./types.js";

// https://docs.python.org/3/library/unittest.html#test-discovery

const GRAMMAR: Grammar = {
  switches: /^(-[vqfcb]+|--(verbose|quiet|locals|failfast|catch|buffer))$/,
  dropped: /^(-[spt]|--(start-directory|pattern|top-level-directory))$/,
};

const DEFAULT_PATTERN = "test*.py";

/** unittest takes every subclass of `TestCase`, whatever its name. */
export const UNITTEST_NAMES: RunnerSetup["testNames"] = { functions: /^test/, classes: /^Test|Test(s|Case)?$/ };

export const unittest: Runner = {
  name: "unittest",
  language: "python",
  signature: /^class \w+\(.*Test(s|Case)?\b/m,

  detect({ commands }) {
    const launcherOf = (head: string[]): string[] | null => pythonLauncher(head)?.concat("-m", "unittest") ?? null;
    return usesOf(commands, /^unittest$/, GRAMMAR, launcherOf).map((use) => {
      const [, start, pattern, top] = use.operands[0] === "discover" ? use.operands : [];
      const folder = use.valuesOf("-s", "--start-directory")[0] ?? start ?? ".";
      const importRoot = use.valuesOf("-t", "--top-level-directory")[0] ?? top ?? folder;
      const glob = `${escapeGlob(folder)}/**/${use.valuesOf("-p", "--pattern")[0] ?? pattern ?? DEFAULT_PATTERN}`;
      return setupOf(use.cwd, use.invocation, glob, importRoot);
    });
  },

  byDefault: ({ workspace }, source) => setupOf(workspace.dir, plainInvocation(["python", "-m", "unittest"], source)),

  launches(selection) {
    const { setup, project } = selection;
    const top = relativeTo(setup.cwd, setup.importRoots[0]);
    // Without `__init__.py`, a folder `test` loses its name to the standard library's package.
    const isShadowed = (path: string): boolean =>
      path.startsWith("test/") && !project.byPath.has(resolveIn(setup.importRoots[0], "test/__init__.py"));
    const isNameable = (path: string): boolean => isModulePath(path) && !isShadowed(path);
    const named = selection.paths.filter((path) => isNameable(relativeTo(top, path)));
    const discovered = selection.paths
      .filter((path) => !named.includes(path))
      .map((path): Launch => {
        const dir = parentOf(path);
        const isInPackage =
          top !== "." && isWithin(top, dir) && project.byPath.has(resolveIn(setup.cwd, `${dir}/__init__.py`));
        const operands = ["-s", `./${dir}`, "-t", `./${isInPackage ? top : dir}`, "-p", patternFor(path)];
        return {
          launcher: [...setup.invocation.launcher, "discover"],
          flags: setup.invocation.flags,
          operands,
          paths: [path],
        };
      });
    return named.length > 0
      ? [
          launchWith(
            { ...selection, paths: named },
            named.map((path) => moduleNameOf(relativeTo(top, path))),
          ),
          ...discovered,
        ]
      : discovered;
  },
};

/** Whether the file can be named as a module on a command line. */
export function isModulePath(path: string): boolean {
  return /^[^-.][^.]*\.py$/.test(path);
}

export function moduleNameOf(path: string): string {
  return path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", ".");
}

/** A discovery pattern that matches the name of this file alone. */
export function patternFor(path: string): string {
  return nameOf(path).replace(/[[*?]|^-/g, "[$&]");
}

export function setupOfDiscovery(
  name: "unittest" | "django",
  cwd: string,
  invocation: Invocation,
  glob = `**/${DEFAULT_PATTERN}`,
): RunnerSetup {
  const isDiscovered = globMatcher(cwd, [glob]);
  return makeSetup(name, cwd, invocation, {
    claim: (path) => (isDiscovered(path) ? "collects" : isWithin(cwd, path) ? "accepts" : null),
    importRoots: [cwd, ...(invocation.env.PYTHONPATH?.split(":").map((path) => resolveIn(cwd, path)) ?? [])],
    testNames: UNITTEST_NAMES,
  });
}

function setupOf(cwd: string, invocation: Invocation, glob?: string, top = "."): RunnerSetup {
  // Discovery puts its top-level folder on the import path. Modules that are named need that done for them.
  const PYTHONPATH = [top, invocation.env.PYTHONPATH].filter(Boolean).join(":");
  const env = resolveIn(cwd, top) === cwd ? invocation.env : { ...invocation.env, PYTHONPATH };
  const setup = setupOfDiscovery("unittest", cwd, { ...invocation, env }, glob);
  return { ...setup, importRoots: [...new Set([resolveIn(cwd, top), ...setup.importRoots])] };
}
