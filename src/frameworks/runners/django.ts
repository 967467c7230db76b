import { childOf, parentOf, resolveIn } from "../../project/paths.js";
import type { FileTree, Invocation, RunnerSetup } from "../../project/types.js";
import { pythonLauncher, type ScriptUse, usesOf } from "./launchers.js";
import { launchWith, plainInvocation } from "./setup.js";
import type { Grammar } from "./shell.js";
import type { Launch, Runner } from "./types.js";
import { isModulePath, moduleNameOf, patternFor, setupOfDiscovery } from "./unittest.js";

// https://docs.djangoproject.com/en/stable/topics/testing/overview/#running-tests

const GRAMMAR: Grammar = {
  switches: /^(-[rdb]|--(no-.*|noinput|keepdb|failfast|reverse|buffer|timing|debug-.*|force-color|traceback|pdb))$/,
  dropped: /^(-p|--(pdb|pattern))$/,
};

export const django: Runner = {
  name: "django",
  language: "python",
  signature: /^from (django|rest_framework)\.test\b/m,

  detect(place) {
    const { tree, workspace } = place;
    const launcherOf = (head: string[], [command]: string[]): string[] | null => {
      const script = head[head.length - 1];
      const program = script.endsWith("manage.py") ? [script] : ["-m", "django"];
      return command === "test" ? (pythonLauncher(head)?.concat(program, "test") ?? null) : null;
    };
    const uses = usesOf(place.commands, /^(manage\.py|django(-admin)?)$/, GRAMMAR, launcherOf);
    if (uses.length > 0) return uses.map((use) => setupOf(tree, use.cwd, use.invocation, use));
    const script = childOf(workspace.dir, "manage.py");
    // With pytest-django the project's tests are run by pytest.
    if (!/django/i.test(tree.readText(script) ?? "") || workspace.dependencies.has("pytest-django")) return [];
    return [setupOf(tree, workspace.dir, plainInvocation(["python", "manage.py", "test"], script))];
  },

  byDefault({ tree, workspace: { dir } }, source) {
    const flags = djangoSettingsOf(tree, dir).map((module) => `--settings=${module}`);
    return setupOf(tree, dir, plainInvocation(["python", "-m", "django", "test"], source, flags));
  },

  launches(selection) {
    const { setup, project } = selection;
    const roots = [
      ...setup.importRoots,
      ...(project.byPath.get(resolveIn(setup.cwd, selection.paths[0]))?.workspace.importRoots ?? []),
    ];
    // Labels are module names, which start at the innermost folder on the import path.
    const asImported = (path: string): string => {
      const full = resolveIn(setup.cwd, path);
      const inner = roots.filter((root) => full.startsWith(`${root}/`) && !project.byPath.has(`${root}/__init__.py`));
      const root = inner.sort((a, b) => b.length - a.length)[0];
      return root && root.length > setup.cwd.length ? full.slice(root.length + 1) : path;
    };
    const named = selection.paths.filter(isModulePath);
    const discovered = selection.paths
      .filter((path) => !isModulePath(path))
      .map(
        (path): Launch =>
          launchWith({ ...selection, paths: [path] }, [`./${parentOf(path)}`, "--pattern", patternFor(path)]),
      );
    const labels = named.map((path) => moduleNameOf(asImported(path)));
    // A final flag whose value is optional, such as `--parallel`, would take the first label for it.
    const operands = /^--(parallel|shuffle)$/.test(setup.invocation.flags.at(-1) ?? "") ? ["--", ...labels] : labels;
    return named.length > 0 ? [launchWith({ ...selection, paths: named }, operands), ...discovered] : discovered;
  },
};

const SCRIPTS = [
  "manage.py",
  "runtests.py",
  "tests/manage.py",
  "tests/runtests.py",
  "conftest.py",
  "tests/conftest.py",
];

/** The settings module that the project's scripts name, if they do. A library has no `manage.py` of its own. */
export function djangoSettingsOf(tree: FileTree, dir: string): string[] {
  const text = SCRIPTS.map((name) => tree.readText(childOf(dir, name))).join("\n");
  return /DJANGO_SETTINGS_MODULE["']\]?\s*[,=]\s*["']([\w.]+)/.exec(text)?.slice(1) ?? [];
}

function setupOf(tree: FileTree, cwd: string, invocation: Invocation, use?: ScriptUse): RunnerSetup {
  const script = invocation.launcher.find((word) => word.endsWith("manage.py"));
  const home = script ? parentOf(resolveIn(cwd, script)) : cwd;
  const pattern = use?.valuesOf("-p", "--pattern")[0];
  const setup = setupOfDiscovery("django", cwd, invocation, pattern && `**/${pattern}`);
  const settings =
    use?.valuesOf("--settings")[0] ?? invocation.env.DJANGO_SETTINGS_MODULE ?? djangoSettingsOf(tree, home)[0];
  return {
    ...setup,
    importRoots: [...new Set([home, ...setup.importRoots])],
    preloadedModules: settings ? [settings] : [],
  };
}
