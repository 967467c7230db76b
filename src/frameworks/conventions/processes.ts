import { words } from "../../collections.js";
import { Kind, type Unit } from "../../graph/model.js";
import { unitsNamed } from "../../graph/program.js";
import { guessed, type Site, siteAt } from "../../graph/site.js";
import { mentionsIn, type Term } from "../../graph/term.js";
import { Op, Use } from "../../languages/file-index.js";
import { nameOf, parentOf, resolveIn } from "../../project/paths.js";
import type { Workspace } from "../../project/types.js";
import { spelledIn } from "../entries/spelled.js";
import type { Wiring } from "../wiring.js";
import { runSnippets } from "./snippets.js";

const PROCESS_PACKAGES =
  /^(?:(?:node:)?child_process|execa|cross-spawn|tinyexec|nano-spawn|zx|shelljs|subprocess|pexpect|os\/exec)$/;
const STARTERS = words(`spawn spawnSync exec execSync execFile execFileSync fork execa execaSync execaNode execaCommand
  execaCommandSync sync x $ promisify run call check_call check_output Popen Command CommandContext`);

/** A test that starts the project's own program runs that program's top-level code. */
export function wireProcesses(wiring: Wiring): void {
  for (const unit of wiring.program.units) {
    if (!unit.isTest || !unit.index.imports.some(({ specifier }) => PROCESS_PACKAGES.test(specifier))) continue;
    const starts = mentionsIn(wiring.evaluator, unit, Use.Call).filter(({ term }) => isStarter(term.inner));
    if (starts.length === 0) continue;
    // Which call starts which program is not followed, so all of a file's calls share one node.
    const started = { ...wiring.siteOf(starts[0]), from: wiring.linker.edges.addNode() };
    for (const { owner, line } of starts) wiring.linker.edges.add(owner.node, started.from, 0, line);
    startPrograms(wiring, started, unit);
  }
  for (const unit of wiring.program.units) if (!unit.isTest) startOwnModules(wiring, unit);
  // The program is often named by the test, and started by a helper.
  for (const test of wiring.tests) {
    const importsStarter = test.unit.index.imports.some((_, importId) =>
      wiring.program.resolution(test.unit, importId).loads.some((path) => {
        const helper = wiring.program.byPath.get(path);
        return helper?.isTest && helper.index.imports.some(({ specifier }) => PROCESS_PACKAGES.test(specifier));
      }),
    );
    if (importsStarter)
      for (const program of wiring.filesNamedIn(test.unit)) start(wiring, guessed(wiring.startOf(test)), program);
  }
}

/** Source code may run a module of the project with `sys.executable -m`. */
function startOwnModules(wiring: Wiring, unit: Unit): void {
  if (unit.file.language !== "python" || !unit.index.strings.includes("executable")) return;
  for (const { owner, texts, members } of spelledIn(wiring, unit)) {
    if (!members.has("executable") || ![...texts].some((text) => /(?:^| )-m/.test(text))) continue;
    const site = guessed(siteAt(owner.node, owner));
    const spoken = [...texts].flatMap((text) => text.replace(/(^| )-m/, "$1").split(" "));
    for (const name of spoken.filter((word) => /^[A-Za-z_][\w.\0]*$/.test(word))) startModule(wiring, site, unit, name);
    if (unit.index.strings.includes("__name__")) runMain(wiring, site, unit);
  }
}

function startModule(wiring: Wiring, site: Site, from: Unit, name: string): void {
  const main = unitsNamed(from, `${name}.__main__`);
  for (const program of main.length > 0 ? main : unitsNamed(from, name)) start(wiring, site, program);
}

function isStarter(callee: Term): boolean {
  if (STARTERS.has(callee.name)) return !callee.values().some(({ kind }) => kind === Kind.Function);
  // A local may be another name for one, or for one of several.
  const held = callee.op === Op.Local ? callee.values() : [];
  return held.some((one) => one.kind === Kind.External && STARTERS.has(one.path.replace(/.*\./, "")));
}

function startPrograms(wiring: Wiring, site: Site, unit: Unit): void {
  const { texts, file } = unit;
  const spoken = new Set([...texts].flatMap((text) => text.split(/[\s\0]+/).slice(0, 4)));
  const hasOwnSample = file.language === "go" && buildsOwnSample([...texts]);
  for (const program of hasOwnSample ? [] : wiring.filesNamedIn(unit)) start(wiring, site, program);
  const readsInput = texts.has("-") && unit.index.strings.some((name) => name === "executable" || name === "execPath");
  if (readsInput || ["-c", "-e", "--eval"].some((flag) => texts.has(flag))) runSnippets(wiring, site, unit);
  if (unit.index.strings.some((name) => name === "__file__" || name === "__name__"))
    runMain(wiring, guessed(site), unit);
  for (const program of modulesLocatedBy(wiring, unit)) start(wiring, site, program);
  // The command's path is often read from the manifest.
  const readsManifest = unit.index.strings.includes("bin");
  for (const [name, target] of Object.entries(file.workspace.binaries)) {
    const isMeant =
      readsManifest || spoken.has(name) || [...spoken].some((word) => word !== "" && nameOf(word) === nameOf(target));
    if (isMeant) startBinary(wiring, site, unit, file.workspace, target);
  }
  if (file.language === "python" && spoken.has("-m")) {
    for (const name of spoken) if (/^[A-Za-z_][\w.]*$/.test(name)) startModule(wiring, site, unit, name);
  }
  if (file.language === "go" && spoken.has("go") && ["build", "run", "install"].some((verb) => spoken.has(verb))) {
    const mains = wiring.program.units.filter(
      (one) => one.index.packageName === "main" && one.file.workspace === file.workspace,
    );
    const isNamed = ({ file: { path } }: Unit): boolean =>
      parentOf(path) === parentOf(file.path) ||
      [...spoken].some(
        (word) => nameOf(word) === nameOf(parentOf(path)) || resolveIn(parentOf(file.path), word) === parentOf(path),
      );
    const unnamed = hasOwnSample ? [] : mains;
    for (const program of mains.some(isNamed) ? mains.filter(isNamed) : unnamed)
      start(wiring, mains.some(isNamed) ? site : guessed(site), program);
  }
}

/** A Go test that writes a program to a file, and spells no way up to the project's own. */
function buildsOwnSample(texts: string[]): boolean {
  const has = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
  return has(/^\s*package main\b/) && has(/^\w+\.go$/) && !has(/^\.\.?(?:\/|$)|^-(?:C|mod)\b|\bcmd\//);
}

/** The modules whose `__file__` a Python file reads. */
function modulesLocatedBy({ evaluator }: Wiring, unit: Unit): Unit[] {
  if (!unit.index.strings.includes("__file__")) return [];
  return [Use.Value, Use.Argument, Use.Read]
    .flatMap((use) => mentionsIn(evaluator, unit, use))
    .filter(({ term }) => term.op === Op.Member && term.name === "__file__")
    .flatMap(({ term }) => term.inner.values().flatMap((value) => (value.kind === Kind.Module ? value.units : [])));
}

function startBinary(wiring: Wiring, site: Site, from: Unit, workspace: Workspace, target: string): void {
  const [module, name] = target.split(":");
  const programs = workspace.language === "python" ? unitsNamed(from, module) : wiring.filesAt(from, target);
  for (const program of programs) {
    start(wiring, site, program);
    if (name) wiring.linker.names(site, wiring.program.exported(program.module, name.split(".")[0]), Use.Call);
  }
}

function start(wiring: Wiring, site: Site, program: Unit): void {
  if (program.file.kind === "test") return;
  wiring.load(site, program.file.path);
  runMain(wiring, site, program);
}

function runMain(wiring: Wiring, site: Site, program: Unit): void {
  const entry = program.file.language === "go" ? "main" : "__main__";
  for (const def of program.defs) if (def.definition.symbol === entry) wiring.linker.names(site, def.alone, Use.Call);
}
