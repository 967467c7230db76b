import { words } from "../../collections.js";
import { Mark } from "../../graph/edges.js";
import type { Unit } from "../../graph/model.js";
import { guessed } from "../../graph/site.js";
import { type Mention, mentionsIn } from "../../graph/term.js";
import { HOLE, type Import, Op, Use } from "../../languages/file-index.js";
import { holePattern } from "../../languages/holes.js";
import { parentOf, resolveIn, stemOf } from "../../project/paths.js";
import type { Wiring } from "../wiring.js";
import { Loadables } from "./loadables.js";

const GLOB_LOADERS = words("glob globEager context");
const FOLDER_LOADERS = /autoload|require-(?:dir|all)|auto-load/;
const LIBRARY_LOADERS = words("import_string import_object load_object resolve_name spec_from_file_location run_path");
const FILE_LOADERS = words("spec_from_file_location run_path SourceFileLoader");
const PATH_MAKERS = words("join resolve URL");
/** They are given the name of a file to run. */
const WORKERS = words("Worker SharedWorker fork Piscina Tinypool");

/** Code that loads whatever it finds in a folder. The folders and modules that its file names bound the guess. */
export function wireLoaders(wiring: Wiring): void {
  const { units } = wiring.program;
  const loads = units.flatMap((unit) => computedLoadsIn(wiring, unit));
  const loadables = new Loadables(wiring);
  for (const [unit, own] of Map.groupBy(loads, ({ owner }) => owner.unit)) {
    const found = [
      ...loadables.strayFiles(unit),
      ...loadables.listedFiles(unit),
      ...loadables.inFolders(unit),
      ...loadables.plugins(unit),
    ];
    for (const load of own) loadAll(wiring, load, found);
  }
  for (const [unit, calls] of Map.groupBy(callsOfLoaders(wiring, loads), ({ owner }) => owner.unit)) {
    const found = loadables.plugins(unit);
    for (const call of calls) loadAll(wiring, call, found);
  }
  loadNamedFiles(wiring);
  for (const unit of units.filter(({ file }) => file.language === "javascript")) {
    for (const call of wiring.calls(unit, GLOB_LOADERS)) loadAll(wiring, call, globbed(wiring, call));
    for (const call of wiring.calls(unit, WORKERS)) loadAll(wiring, call, wiring.filesNamedIn(unit));
    if (unit.isTest) continue;
    for (const call of wiring.calls(unit, PATH_MAKERS)) loadAll(wiring, call, scriptsAt(loadables, call));
  }
}

/** Python can load a file by its path. A test may spell that path for a helper which does so. */
function loadNamedFiles(wiring: Wiring): void {
  const { edges } = wiring.linker;
  const calls = wiring.program.units.flatMap((unit) => wiring.calls(unit, FILE_LOADERS));
  if (calls.length === 0) return;
  const loading = wiring.afterAny(calls).from;
  for (const call of calls) loadAll(wiring, call, wiring.filesNamedIn(call.owner.unit));
  for (const test of wiring.tests.filter(({ unit }) => unit.file.language === "python")) {
    const site = guessed({ ...wiring.startOf(test), from: edges.addNode() });
    edges.add(test.root, site.from, Mark.Silent, 0, loading);
    for (const unit of wiring.filesNamedIn(test.unit)) wiring.handOut(site, unit);
  }
}

/** A library may be given the path that a call puts together, and load that file. */
function scriptsAt(loadables: Loadables, { term }: Mention): Unit[] {
  const last = term.args.findLast(({ text }) => text !== undefined)?.text ?? "";
  if (!/\.[cm]?[jt]s$/.test(last)) return [];
  return loadables.strayFiles(term.unit).filter(({ file }) => stemOf(file.path) === stemOf(last));
}

function computedLoadsIn({ evaluator }: Wiring, unit: Unit): Mention[] {
  const isComputed = ({ specifier }: Import): boolean => specifier === HOLE || FOLDER_LOADERS.test(specifier);
  const { imports } = unit.index;
  const loads = imports.some(isComputed) ? mentionsIn(evaluator, unit, Use.Load) : [];
  return loads.filter(({ term }) => isComputed(imports[unit.first(term.id)]));
}

/** The calls of functions that may load what they are given the name of: the project's own, and those of libraries. */
function callsOfLoaders(wiring: Wiring, loads: Mention[]): Mention[] {
  const own = new Set(loads.map(({ owner }) => owner).filter(({ definition }) => definition.parameters?.length));
  const names = new Set([...own].map(({ name }) => name));
  return wiring.program.units.flatMap((unit) => [
    ...(unit.isTest ? [] : wiring.calls(unit, names)).filter(({ term }) =>
      term.inner.definitions().some((fn) => own.has(fn)),
    ),
    ...(unit.file.language === "python" ? wiring.calls(unit, LIBRARY_LOADERS) : []),
  ]);
}

function loadAll(wiring: Wiring, mention: Mention, units: Unit[]): void {
  for (const unit of units) wiring.handOut(guessed(wiring.siteOf(mention)), unit);
}

/** `import.meta.glob("./pages/*.ts")` and `require.context("./pages")`. */
function globbed({ program }: Wiring, { term }: Mention): Unit[] {
  const { unit, args, inner } = term;
  const isMeta = inner.op === Op.Member && (inner.inner.op === Op.Unknown || inner.inner.name === "require");
  const written = isMeta && args[0] ? [args[0], ...args[0].items].flatMap((one) => one.text ?? []) : [];
  const patterns = written.map((glob) => {
    const path = glob.startsWith("/")
      ? resolveIn(unit.file.workspace.dir, `.${glob}`)
      : resolveIn(parentOf(unit.file.path), glob);
    return holePattern(path.replace(/\*\*\/?|\*|\{[^}]*\}/g, HOLE), inner.name === "context" ? "/.*" : "");
  });
  return patterns.length === 0
    ? []
    : program.units.filter(({ file }) => file.kind !== "test" && patterns.some((one) => one.test(file.path)));
}
