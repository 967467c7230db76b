import { posix } from "node:path";
import type { Codebase } from "../codebase.js";
import { compareText } from "../collections.js";
import type { CodeSymbol } from "../graph/types.js";
import type { Definition, FileIndex } from "../languages/file-index.js";
import { linkProject } from "../link.js";
import type { Project, ProjectFile } from "../project/types.js";
import { mayCutTestsOff, STRENGTH } from "./cut-off.js";
import type { Moves } from "./definitions.js";
import type { Ledger } from "./ledger.js";
import type { Revision } from "./revision.js";

type Linked = Pick<Codebase, "graph" | "reach">;

/** Records what was deleted, the tests that relied on it, and the functions that lost their last test. */
export async function traceRemovals(ledger: Ledger, revisions: Revision[], moves: Moves): Promise<void> {
  const { code } = ledger;
  if (!revisions.some((revision) => mayCutTestsOff(code, revision))) return;
  const earlier = await linkEarlier(code, revisions);
  const current = new Map(code.graph.symbols.map((symbol) => [symbol.id, symbol]));
  for (const revision of revisions) traceDeletions(ledger, revision, earlier, current, moves.origins);

  const renamed = new Map(revisions.map(({ changed }) => [changed.path, changed.oldPath]));
  const byId = new Map(earlier.graph.symbols.map((symbol) => [symbol.id, symbol]));
  const byDefinition = new Map(earlier.graph.symbols.map((symbol) => [symbol.definition, symbol]));
  for (const symbol of code.graph.symbols) {
    const now = symbol.isTarget ? STRENGTH[code.reach.of(symbol)] : 2;
    if (now === 2) continue;
    const { path } = symbol.file;
    const origin = moves.originOf.get(symbol.definition);
    const was = origin
      ? byDefinition.get(origin)
      : byId.get((renamed.get(path) ?? path) + symbol.id.slice(path.length));
    const then = was ? earlier.reach.of(was) : "none";
    if (!was || then === "unknown" || STRENGTH[then] <= now) continue;
    // A guess comes and goes with the wording of a test, so its end counts only when that test is gone.
    if (then === "possible" && earlier.reach.testsOf(was, 0).some((test) => code.project.byPath.has(test.path)))
      continue;
    const listed = ledger.impact(symbol);
    if (listed) listed.lostLastTest = true;
  }
}

/** The graph as it was before the change. */
async function linkEarlier({ project, graph }: Codebase, revisions: Revision[]): Promise<Linked> {
  const files = new Map(project.byPath);
  const indexes = new Map<string, FileIndex>();
  const texts = new Map<string, string | null>();
  for (const { changed } of revisions) files.delete(changed.path);
  for (const path of files.keys()) {
    const index = graph.indexOf(path);
    if (index) indexes.set(path, index);
  }
  for (const { oldFile, before, after, changed } of revisions) {
    if (!oldFile) continue;
    const index = before ?? after;
    files.set(oldFile.path, oldFile);
    texts.set(oldFile.path, changed.oldText);
    if (index) indexes.set(oldFile.path, index);
  }
  const earlier: Project = {
    ...project,
    files: [...files.values()].sort((a, b) => compareText(a.path, b.path)),
    byPath: files,
    readText: (path) => texts.get(path) ?? project.readText(path),
  };
  return linkProject(earlier, indexes);
}

function traceDeletions(
  ledger: Ledger,
  { changed, file, oldFile, deleted, modified, before }: Revision,
  earlier: Linked,
  current: Map<string, CodeSymbol>,
  moved: Set<Definition>,
): void {
  if (!oldFile) return;
  const oldPath = oldFile.path;
  if (file?.path !== oldPath) {
    const reason = `loaded ${oldPath}, which this change ${file ? `moves to ${file.path}` : "deletes"}`;
    const isGo = oldFile.language === "go";
    // A Go file is not imported by name: its package is, and only those who used its symbols notice.
    if (!isGo || !before || posix.dirname(oldPath) !== posix.dirname(changed.path)) {
      ledger.tests(earlier.reach.testsLoading(oldPath), "must", reason);
    }
  }
  const gone = new Set(deleted);
  const edited = new Set(modified.map((definition) => definition.symbol));
  const callers = new Map<CodeSymbol, CodeSymbol>();
  for (const symbol of earlier.graph.symbolsIn(oldPath)) {
    const isUnknown = !file && !before;
    if (edited.has(symbol.name) && symbol.name !== null)
      selectEarlier(ledger, earlier, symbol, "before it was modified");
    if (!(gone.has(symbol.definition) || isUnknown) || moved.has(symbol.definition)) continue;
    if (symbol.isTarget || isUnknown) ledger.list({ ...symbol, node: -1, id: uniqueId(symbol.id, current) }, "deleted");
    if (symbol.name === null && oldFile.language === "go") continue;
    selectEarlier(ledger, earlier, symbol, "(deleted)");
    traceLostInterface(ledger, symbol);
    for (const caller of earlier.graph.callersOf(symbol)) callers.getOrInsertComputed(caller, () => symbol);
  }
  for (const [caller, callee] of callers) {
    const user = current.get(caller.id);
    if (!user || user.definition.hash !== caller.definition.hash || user.name === null) continue;
    ledger.users.add(user);
    ledger.reachers(user, "must", `${user.id}, which used the deleted ${callee.id}`);
    const reason = `compiles ${user.file.path}, which used the deleted ${callee.id}`;
    if (user.file.language === "go") ledger.loaders(user.file.path, "must", reason);
  }
}

/** A Go type that loses a method no longer satisfies the interfaces that have it, whether or not anything calls it. */
function traceLostInterface(ledger: Ledger, { id, file, definition: { receiver, name } }: CodeSymbol): void {
  const { graph } = ledger.code;
  if (receiver === undefined) return;
  const isType = ({ file: { language, path }, definition }: CodeSymbol): boolean =>
    language === "go" && definition.symbol === receiver && posix.dirname(path) === posix.dirname(file.path);
  const isDeclared = ({ path, language }: ProjectFile): boolean =>
    language === "go" && (graph.indexOf(path)?.strings.includes(name) ?? false);
  if (!ledger.code.project.files.some(isDeclared)) return;
  for (const type of graph.symbols.filter(isType)) ledger.reachers(type, "should", `${type.id}, which lost ${id}`);
}

function selectEarlier(ledger: Ledger, { reach }: Linked, symbol: CodeSymbol, fate: string): void {
  for (const [isGuess, tests] of Map.groupBy(reach.testsOf(symbol, 0), (test) => test.reach === "possible")) {
    const reason = `${isGuess ? "may have reached" : "reached"} ${symbol.id} ${fate}`;
    ledger.tests(
      tests.map((test) => test.path),
      isGuess ? "should" : "must",
      reason,
    );
  }
}

/** Of a getter and a setter, the one that is left takes the first id. */
function uniqueId(id: string, current: Map<string, CodeSymbol>): string {
  let unique = id;
  for (let count = 2; current.has(unique); count++) unique = `${id.replace(/#\d+$/, "")}#${count}`;
  return unique;
}
