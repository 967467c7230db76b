import type { Facts } from "../../facts/types.js";
import { tableAt, textEntries } from "../../project/manifests/data.js";
import { childOf, foldersUpFrom, parentOf } from "../../project/paths.js";
import type { Project, Workspace } from "../../project/types.js";
import type { Command } from "../../report/types/run.js";
import { readMakefile } from "./scripts.js";
import { parseScript } from "./shell.js";

type CheckKind = "lint" | "typecheck";
type Finder = (project: Project, dir: string, kind: CheckKind) => Omit<Command, "kind" | "cwd"> | undefined;

const NAMES: Record<CheckKind, RegExp> = {
  lint: /^(lint([:_-](check|ci|all))?|(check|test)[:_-](es)?lint|eslint|style|flake8|ruff|vet)$/,
  typecheck:
    /^(type[:_-]?check|types?[:_-]check|(check|test|lint)[:_-]?(types?|typecheck|ts)|tsc|typing|mypy|pyright)$/,
};

/** Tools whose section in `pyproject.toml` shows that the project uses them, and that need no further argument. */
const PYTHON_TOOLS: Record<CheckKind, [RegExp, string[]][]> = {
  lint: [[/^\[tool\.ruff\b/m, ["ruff", "check"]]],
  typecheck: [
    [/^\[tool\.mypy\][^[]*^(files|packages|modules)\s*=/m, ["mypy"]],
    [/^\[tool\.mypy\]/m, ["mypy", "."]],
    [/^\[tool\.pyright\]/m, ["pyright"]],
  ],
};

/** For each workspace, the nearest lint and type-check commands that the project itself declares. */
export function checkCommands(project: Project, facts: Pick<Facts, "runMethods">, workspaces: Workspace[]): Command[] {
  const commands = new Map<string, Command>();
  for (const kind of ["lint", "typecheck"] as const) {
    const found = workspaces.flatMap((workspace) => nearestCommand(project, workspace, kind) ?? []);
    const reported = found.length > 0 || workspaces.length === 0 ? [] : fromScanner(facts, kind);
    for (const command of [...found, ...reported]) commands.set(JSON.stringify([command.cwd, command.argv]), command);
  }
  return [...commands.values()];
}

function nearestCommand(project: Project, workspace: Workspace, kind: CheckKind): Command | undefined {
  const finders: Partial<Record<Workspace["language"], Finder[]>> = {
    javascript: [packageScript, makeTarget],
    python: [makeTarget, toxEnvironment, pythonTool],
  };
  for (const cwd of foldersUpFrom(workspace.dir)) {
    for (const find of finders[workspace.language] ?? [makeTarget]) {
      const found = find(project, cwd, kind);
      if (found) return { kind, cwd, ...found };
    }
  }
}

const packageScript: Finder = (project, dir, kind) => {
  const source = childOf(dir, "package.json");
  const scripts = textEntries(tableAt(manifestAt(project, source), "scripts"));
  const name = scripts.find(([one, script]) => NAMES[kind].test(one) && !/--watch\b/.test(script))?.[0];
  return name ? { argv: [packageManager(project, dir), "run", name], source } : undefined;
};

function manifestAt(project: Project, path: string): unknown {
  return project.workspaces.find((workspace) => workspace.manifest === path)?.packageJson;
}

export function packageManager(project: Project, dir: string): string {
  // npm's lockfile comes last: it is the one that a slip leaves beside another.
  const lockfiles = {
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "package-lock.json": "npm",
  };
  const found = foldersUpFrom(dir).flatMap((folder) =>
    Object.entries(lockfiles).filter(([name]) => project.byPath.has(childOf(folder, name))),
  );
  const declared = foldersUpFrom(dir).map(
    (folder) => tableAt(manifestAt(project, childOf(folder, "package.json"))).packageManager,
  );
  return /\b(npm|pnpm|yarn|bun)@/.exec(declared.join(" "))?.[1] ?? found[0]?.[1] ?? "npm";
}

const makeTarget: Finder = (project, dir, kind) => {
  const makefile = readMakefile(project, dir);
  const target = [...(makefile?.recipes.keys() ?? [])].find((name) => NAMES[kind].test(name));
  return makefile && target ? { argv: ["make", target], source: makefile.path } : undefined;
};

const toxEnvironment: Finder = (project, dir, kind) => {
  for (const source of ["tox.ini", "pyproject.toml"].map((name) => childOf(dir, name))) {
    const sections = (project.readText(source) ?? "").matchAll(/^\[(?:testenv:|tool\.tox\.env\.)([\w-]+)\]/gm);
    const name = [...sections].find(([, one]) => NAMES[kind].test(one))?.[1];
    if (name) return { argv: ["tox", "-e", name], source };
  }
};

const pythonTool: Finder = (project, dir, kind) => {
  const source = childOf(dir, "pyproject.toml");
  const text = project.readText(source) ?? "";
  const argv = PYTHON_TOOLS[kind].find(([section]) => section.test(text))?.[1];
  return argv && { argv, source };
};

function fromScanner({ runMethods }: Pick<Facts, "runMethods">, kind: CheckKind): Command[] {
  return runMethods
    .filter(({ name, type }) => NAMES[kind].test(name) || (type === kind && !/fix|watch|format/.test(name)))
    .flatMap(({ command, source }): Command[] => {
      const [only, ...rest] = parseScript(command, parentOf(source), source);
      return only && rest.length === 0 ? [{ kind, cwd: only.cwd, argv: only.words, source }] : [];
    })
    .slice(0, 1);
}
