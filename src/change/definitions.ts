import type { CodeSymbol } from "../graph/types.js";
import { type Definition, type FileIndex, passesAllOn, RefFlag, Trait, Use } from "../languages/file-index.js";
import type { ProjectFile } from "../project/types.js";
import type { ChangeKind } from "../report/types/change.js";
import type { Ledger } from "./ledger.js";
import { referencesIn } from "./references.js";
import type { Revision } from "./revision.js";
import { usersOfTypes } from "./users.js";

const SETTING = /^[A-Z][A-Z\d_]*$|^(?:pytest|collect_|urlpatterns|app_name)/;

export interface Moves {
  /** For a definition that was added, the deleted one that has the same name and hash. */
  originOf: Map<Definition, Definition>;
  origins: Set<Definition>;
}

export function findMoves(revisions: Revision[]): Moves {
  const keyOf = ({ name, kind, hash }: Definition): string => `${kind} ${name} ${hash}`;
  const isNamed = (definition: Definition): boolean => definition.symbol !== null;
  const deleted = Map.groupBy(revisions.flatMap((revision) => revision.deleted).filter(isNamed), keyOf);
  const originOf = new Map<Definition, Definition>();
  for (const definition of revisions.flatMap((revision) => revision.added).filter(isNamed)) {
    const origin = deleted.get(keyOf(definition))?.shift();
    if (origin) originOf.set(definition, origin);
  }
  return { originOf, origins: new Set(originOf.values()) };
}

/** TypeScript erases it, so it can fail a test only where the test run checks types. */
function isErased({ file, definition }: CodeSymbol): boolean {
  const isInterface = definition.kind === "class" && (definition.traits & Trait.Interface) !== 0;
  return file.language === "javascript" && (definition.kind === "type" || isInterface);
}

const isGoType = ({ file, definition }: CodeSymbol): boolean =>
  file.language === "go" && (definition.kind === "class" || definition.kind === "type");

/** The definitions whose code does something as soon as the file is loaded. */
function runningAtLoad(index: FileIndex): Set<Definition> {
  const running = new Set<Definition>();
  for (const { owner, use, flags } of referencesIn(index)) {
    const acts = use === Use.Call || use === Use.Assign || use === Use.Raise || use === Use.Assert;
    if (acts && (owner === 0 || flags & RefFlag.AtLoad)) running.add(index.definitions[owner]);
  }
  return running;
}

/** Gives each touched line to the innermost symbol that holds it. */
function linesByDefinition({ definitions }: FileIndex, lines: number[]): Map<Definition, number[]> {
  const owners: Definition[] = [];
  for (const definition of definitions) {
    if (definition.symbol === null) continue;
    for (let line = definition.line; line <= definition.endLine; line++) owners[line] = definition;
  }
  return Map.groupBy(lines, (line) => owners[line] ?? definitions[0]);
}

const linesOf = ({ line, endLine }: Definition): number[] =>
  Array.from({ length: Math.max(endLine - line + 1, 0) }, (_, at) => line + at);

/** Records the added, edited, moved and merely reformatted definitions of one file. */
export function traceDefinitions(ledger: Ledger, revision: Revision, moves: Moves): void {
  const { changed, after } = revision;
  if (!after) return;
  const kinds = new Map<Definition, ChangeKind>();
  if (changed.status === "renamed") for (const definition of after.definitions) kinds.set(definition, "moved");
  for (const definition of revision.added) kinds.set(definition, moves.originOf.has(definition) ? "moved" : "added");
  for (const definition of revision.modified) kinds.set(definition, "modified");

  const touched = linesByDefinition(after, changed.lines ?? linesOf(after.definitions[0]));
  const edited = new Set(changed.lines);
  const cuts = new Set(changed.cuts);
  const atLoad = runningAtLoad(after);
  const types: CodeSymbol[] = [];
  for (const symbol of ledger.code.graph.symbolsIn(changed.path)) {
    const { definition } = symbol;
    const kind = kinds.get(definition);
    // A line that holds several definitions went to the last of them.
    const own = touched.get(definition) ?? (edited.has(definition.line) ? [definition.line] : []);
    if (!kind) {
      const wasCut =
        cuts.size > 0 && symbol.isTarget && linesOf(definition).some((line, at) => at > 0 && cuts.has(line));
      if (symbol.isTarget && (own.length > 0 || wasCut)) ledger.list(symbol, "cosmetic", own);
      continue;
    }
    const isEdit = kind === "modified" && revision.before !== null;
    // Top-level code that is new, or not known to have changed, matters only if it does something.
    if (symbol.name === null && !isEdit && !atLoad.has(definition) && !after.failure) continue;
    if (symbol.isTarget || isEdit || (symbol.name === null && kind !== "moved")) ledger.list(symbol, kind, own);
    if (kind === "modified" && (isErased(symbol) || isGoType(symbol))) types.push(symbol);
    if (!isErased(symbol)) traceSymbol(ledger, revision, symbol, kind, atLoad.has(definition));
  }
  traceTypes(ledger, changed.path, types);
  traceDeletedVariables(ledger, revision, moves.origins);
}

function traceSymbol(
  ledger: Ledger,
  revision: Revision,
  symbol: CodeSymbol,
  kind: ChangeKind,
  runsAtLoad: boolean,
): void {
  const { definition, file } = symbol;
  const { graph } = ledger.code;
  ledger.reachers(
    symbol,
    "must",
    symbol.name === null ? `${file.path}, whose top-level code changed` : `${symbol.id} (${kind})`,
  );
  // Every method of a Go type refers to it, and listing them all would bury the edited ones.
  if (kind !== "moved" && symbol.name !== null && !isGoType(symbol)) ledger.sources.add(symbol);
  if (definition.kind !== "variable" || kind === "moved") return;

  if (symbol.name === "__all__") {
    for (const path of graph.importersOf(file.path).filter((it) => passesAllOn(graph.indexOf(it)))) {
      ledger.loaders(path, "should", `loads ${path}, which may import all the names of ${file.path}`);
    }
  }
  // Libraries read the fields of a model, a form or a data class without naming them.
  const parent = revision.after?.definitions[definition.parent];
  const owner = parent?.kind === "class" ? ledger.symbolOf(file.path, parent) : undefined;
  if (owner) ledger.reachers(owner, "should", `${owner.id}, whose field ${definition.name} changed`);
  // Nobody reads it, so its value is not the point: it is there for what making it does.
  const mayAct = kind !== "added" || graph.calleesOf(symbol).some((callee) => callee.isTarget);
  const isUnread = !owner && mayAct && graph.callersOf(symbol).length === 0 && revision.before !== null;
  if (((isUnread || definition.name === "_") && runsAtLoad) || isSetting(ledger, file, definition)) {
    ledger.loaders(file.path, "should", `loads ${file.path}, which sets ${symbol.name} on import`);
  }
}

/** A variable that a runner or framework looks up in a module that it loads. */
function isSetting(ledger: Ledger, file: ProjectFile, { name }: Definition): boolean {
  return file.language === "python" && SETTING.test(name) && ledger.isPreloaded(file);
}

function traceDeletedVariables(
  ledger: Ledger,
  { before, file, after, deleted }: Revision,
  moved: Set<Definition>,
): void {
  const variables = deleted.filter((definition) => definition.kind === "variable" && !moved.has(definition));
  if (!before || !file || variables.length === 0) return;
  const atLoad = runningAtLoad(before);
  const current = new Map(after?.definitions.map((definition) => [definition.symbol, definition]));
  for (const variable of variables) {
    const parent = before.definitions[variable.parent];
    const now = parent.kind === "class" ? current.get(parent.symbol) : undefined;
    const owner = now && ledger.symbolOf(file.path, now);
    if (owner) ledger.reachers(owner, "should", `${owner.id}, whose field ${variable.name} was deleted`);
    const isUnread = variable.parent === 0 && !(variable.traits & (Trait.Mentioned | Trait.Exported));
    if (((isUnread || variable.name === "_") && atLoad.has(variable)) || isSetting(ledger, file, variable)) {
      ledger.loaders(file.path, "should", `loads ${file.path}, which no longer sets ${variable.symbol}`);
    }
  }
}

function traceTypes(ledger: Ledger, path: string, types: CodeSymbol[]): void {
  if (types.length === 0) return;
  const names = types.map((type) => type.definition.name);
  const label = `the changed type ${names.slice(0, 3).join(", ")}${names.length > 3 ? ", …" : ""} of ${path}`;
  const isType = (symbol: CodeSymbol): boolean => isErased(symbol) || isGoType(symbol);
  for (const user of usersOfTypes(ledger.code, path, names, isType)) {
    if (user.file.kind === "test") ledger.tests([user.file.path], "should", `uses ${label}`);
    if (user.name === null) continue;
    const reason = `${user.id}, which uses ${label}`;
    if (user.file.language === "go") {
      ledger.reachers(user, "should", reason);
      continue;
    }
    // An erased type seldom fails a test, and a guess on top of that is too little.
    const tests = ledger.code.reach.testsOf(user, 0).filter((test) => test.reach !== "possible");
    ledger.tests(
      tests.map((test) => test.path),
      "should",
      `reaches ${reason}`,
    );
  }
}
