import type { Warn } from "../../report/types/common.js";
import { parseIni } from "../ini.js";
import { childOf, nameOf, parentOf, resolveIn } from "../paths.js";
import type { FileTree, Workspace } from "../types.js";
import { bareWorkspace, readData, tableAt, textEntries, textsOf } from "./data.js";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "manage.py"];
const REQUIREMENTS = /^(Pipfile|[\w.-]*requirements[\w.-]*\.(txt|in))$/;
/** A list of requirements in one of these serves the project around it. */
const SERVING_FOLDERS = /^(docs?|tests?|requirements|ci|scripts|docker|deploy|\..+)$/;

interface Declared {
  name?: unknown;
  requirements: string[];
  packageDirs: string[];
  /** Command to `module:function`. */
  scripts: [string, string][];
  plugins: string[];
}

export async function readPythonWorkspace(tree: FileTree, dir: string, warn: Warn): Promise<Workspace | null> {
  const manifest = manifestIn(tree, dir);
  if (!manifest) return null;
  const read = (name: string): string => tree.readText(childOf(dir, name)) ?? "";
  const declared = [
    fromPyproject(await readData(tree, childOf(dir, "pyproject.toml"), warn)),
    fromSetupCfg(read("setup.cfg")),
    fromSetupPy(read("setup.py")),
  ];
  const lists = [
    ...tree.namesIn(dir).filter((name) => REQUIREMENTS.test(name)),
    ...tree.namesIn(childOf(dir, "requirements")).map((name) => `requirements/${name}`),
    "tests/requirements.txt",
  ];
  const requirements = [
    ...declared.flatMap((one) => one.requirements),
    ...lists.flatMap((name) => read(name).split("\n")),
  ];
  const packageDirs = declared.flatMap((one) => one.packageDirs);
  return {
    ...bareWorkspace(dir, "python", childOf(dir, manifest)),
    name: textsOf(declared.map((one) => one.name))[0] ?? null,
    dependencies: new Set(requirements.flatMap(distributionName)),
    importRoots: pythonImportRoots(tree, dir, packageDirs),
    binaries: Object.fromEntries(declared.flatMap((one) => one.scripts)),
    plugins: declared.flatMap((one) => one.plugins),
  };
}

export function pythonImportRoots(tree: FileTree, dir: string, packageDirs: string[] = []): string[] {
  const src = childOf(dir, "src");
  const hasSrcLayout = tree.below(src).some((path) => path.endsWith(".py"));
  const declared = packageDirs.map((written) => resolveIn(dir, written)).filter((root) => tree.below(root).length > 0);
  // A `src` that is itself a package is imported from above, but is often put on the path as well.
  const conventional = !hasSrcLayout ? [dir] : tree.has(`${src}/__init__.py`) ? [dir, src] : [src, dir];
  return [...new Set([...declared, ...conventional])];
}

function manifestIn(tree: FileTree, dir: string): string | undefined {
  const names = tree.namesIn(dir);
  const inPackage = dir !== "." && names.includes("__init__.py");
  const manifest = MANIFESTS.find((name) => {
    if (!names.includes(name)) return false;
    if (!name.endsWith(".py") || dir === ".") return true;
    // Further down, `setup.py` and `manage.py` may be modules like any other.
    return /setuptools|distutils|execute_from_command_line/.test(tree.readText(childOf(dir, name)) ?? "");
  });
  if (manifest || inPackage || (dir !== "." && SERVING_FOLDERS.test(nameOf(dir)))) return manifest;
  return names.find((name) => REQUIREMENTS.test(name));
}

function distributionName(requirement: string): string[] {
  const name = /^\s*["']?([A-Za-z0-9][\w.-]*)/.exec(requirement)?.[1];
  return name ? [name.toLowerCase().replace(/[_.]/g, "-")] : [];
}

function fromPyproject(data: unknown): Declared {
  const project = tableAt(data, "project");
  const tool = tableAt(data, "tool");
  const poetry = tableAt(tool, "poetry");
  const hatch = tableAt(tool, "hatch", "build");
  const wheel = tableAt(hatch, "targets", "wheel");
  const poetryGroups = [poetry, ...Object.values(tableAt(poetry, "group"))];
  return {
    name: project.name ?? poetry.name,
    requirements: textsOf([
      project.dependencies,
      Object.values(tableAt(project, "optional-dependencies")),
      Object.values(tableAt(data, "dependency-groups")),
      Object.values(tableAt(tool, "pdm", "dev-dependencies")),
      Object.values(tableAt(tool, "hatch", "envs")).map((env) => tableAt(env).dependencies),
      tableAt(tool, "uv")["dev-dependencies"],
      poetryGroups.map((group) => Object.keys(tableAt(group, "dependencies"))),
      Object.keys(tableAt(poetry, "dev-dependencies")),
    ]),
    packageDirs: textsOf([
      textEntries(tableAt(tool, "setuptools", "package-dir")).map(([name, dir]) => rootOfPackage(name, dir)),
      tableAt(tool, "setuptools", "packages", "find").where,
      [poetry.packages].flat().map((entry) => tableAt(entry).from),
      textsOf([wheel.packages, hatch.packages]).map(parentOf),
      wheel.sources,
      tableAt(tool, "pdm", "build")["package-dir"],
      tableAt(tool, "maturin")["python-source"],
      tableAt(tool, "uv", "build-backend")["module-root"],
    ]),
    scripts: [tableAt(project, "scripts"), tableAt(project, "gui-scripts"), tableAt(poetry, "scripts")].flatMap(
      textEntries,
    ),
    plugins: [tableAt(project, "entry-points"), tableAt(poetry, "plugins")]
      .flatMap(Object.values)
      .flatMap((group) => textsOf(Object.values(tableAt(group)))),
  };
}

/** `package_dir` maps the empty name to a root, and any other name to that package's own folder. */
function rootOfPackage(name: string, dir: string): string {
  return name === "" ? dir : resolveIn(dir, "../".repeat(name.split(".").length));
}

function fromSetupCfg(text: string): Declared {
  const ini = parseIni(text);
  const options = ini.get("options");
  const extras = ini.get("options.extras_require")?.values() ?? [];
  const packageDirs = textsOf(options?.get("package_dir")?.split("\n")).map((line) => {
    const [name, dir] = line.split("=");
    return dir === undefined ? name : rootOfPackage(name.trim(), dir.trim());
  });
  return {
    name: ini.get("metadata")?.get("name"),
    requirements: [options?.get("install_requires"), options?.get("tests_require"), ...extras].join("\n").split("\n"),
    packageDirs: textsOf([packageDirs, ini.get("options.packages.find")?.get("where")]),
    scripts: scriptsIn(ini.get("options.entry_points")?.get("console_scripts") ?? ""),
    plugins: [...(ini.get("options.entry_points") ?? [])]
      .filter(([group]) => !group.endsWith("_scripts"))
      .flatMap(([, entries]) => scriptsIn(entries).map(([, target]) => target)),
  };
}

/** Reads the literal arguments of `setup()`. The file is code, and is never run. */
function fromSetupPy(text: string): Declared {
  const lists = text.match(/\[[^[\]]*(?:\[[^[\]]*\][^[\]]*)*\]/g) ?? [];
  const mapping = /package_dir\s*=\s*\{([^}]*)\}/.exec(text)?.[1] ?? "";
  return {
    name: /\bname\s*=\s*["']([\w.-]+)["']/.exec(text)?.[1],
    requirements: lists.flatMap((list) => list.match(/["'][\w.-]+(?=\s*["'<>=!~;[])/g) ?? []),
    packageDirs: textsOf([
      Array.from(mapping.matchAll(/["']([\w.]*)["']\s*:\s*["']([^"']*)/g), ([, name, dir]) => rootOfPackage(name, dir)),
      /find_(?:namespace_)?packages\(\s*(?:where\s*=\s*)?["']([^"']+)/.exec(text)?.[1],
    ]),
    scripts: scriptsIn(text),
    plugins: scriptsIn(text.replace(/_scripts["']\s*:\s*\[[^\]]*\]/g, "")).map(([, target]) => target),
  };
}

function scriptsIn(text: string): [string, string][] {
  const entries = text.matchAll(/(?<![\w.-])([\w.-]+)[ \t]*=[ \t]*([\w.]+:[\w.]+)/g);
  return Array.from(entries, ([, command, target]) => [command, target]);
}
