import type { CodeSymbol } from "../graph/types.js";
import { type FileIndex, type Import, Use } from "../languages/file-index.js";
import type { ProjectFile } from "../project/types.js";
import { compareExports, hasSameBindings, importsOnlyIn, originOf } from "./compare.js";
import type { Ledger } from "./ledger.js";
import { traceMissingNames } from "./missing-names.js";
import { mentionsIn, nameOf, ownersMentioning, referencesIn } from "./references.js";
import type { Revision } from "./revision.js";
import { namesFile, testsListing, usersOfExports } from "./users.js";

type Meanings = Map<string, Set<string>>;

/** Records what the hashes of definitions leave out: imports, exports and directives. */
export function traceBindings(ledger: Ledger, revision: Revision, moved: Set<string>): void {
  const { before, after, file, changed } = revision;
  if (!after || !file) return;
  if (!before) {
    if (revision.oldFile && !after.failure) traceMissingNames(ledger, changed.path, after);
    return;
  }
  if (!hasSameBindings(before, after)) traceMeanings(ledger, revision, before, after, moved);
  traceSideEffects(ledger, file.path, before, after);
  if (file.language !== "go") traceExports(ledger, file.path, before, after, file.language === "python");
  if (directivesOf(before, file) !== directivesOf(after, file) || before.packageName !== after.packageName) {
    const [topLevel] = ledger.code.graph.symbolsIn(file.path);
    ledger.list(topLevel, "modified");
    ledger.reachers(topLevel, "must", `${file.path}, whose directives changed`);
  }
}

/** What a comment tells the type checker can fail only a test of types, which holds it itself. */
function directivesOf({ directives }: FileIndex, { kind }: ProjectFile): string {
  return directives.filter((directive) => kind === "test" || !directive.startsWith("@ts-")).join("\n");
}

function affect(ledger: Ledger, users: CodeSymbol[], cause: string): void {
  for (const user of users) {
    ledger.users.add(user);
    ledger.reachers(user, "must", `${user.id}, which uses ${cause}`);
  }
}

/** A symbol whose text is the same may now mean something else by it. */
function traceMeanings(
  ledger: Ledger,
  revision: Revision,
  before: FileIndex,
  after: FileIndex,
  moved: Set<string>,
): void {
  const [then, now] = [meanings(before, moved), meanings(after, moved)];
  const edited = new Set([...revision.added, ...revision.modified].map((definition) => definition.symbol));
  const users = ledger.code.graph
    .symbolsIn(revision.changed.path)
    .filter(
      ({ definition: { symbol, kind } }) =>
        kind !== "type" && !edited.has(symbol) && isRebound(then.get(symbol), now.get(symbol)),
    );
  affect(ledger, users, "a name that is now bound to something else");
}

/** For each symbol, where each name that it uses comes from. A function that only moved is still the same one. */
function meanings(index: FileIndex, moved: Set<string>): Map<string | null, Meanings> {
  const bySymbol = new Map<string | null, Meanings>();
  const importLines = new Set(index.imports.map((imported) => imported.line));
  for (const { owner, expr, use, line } of referencesIn(index)) {
    if (use === Use.Type || (owner === 0 && importLines.has(line))) continue;
    const known = bySymbol.getOrInsertComputed(index.definitions[owner].symbol, () => new Map());
    for (const it of mentionsIn(index, expr)) {
      if (it.kind === "member" || it.kind === "text" || moved.has(nameOf(it))) continue;
      const [name, origin] = it.kind === "import" ? [it.imported.local, originOf(it.imported)] : [it.name, it.kind];
      known.getOrInsertComputed(name, () => new Set()).add(origin);
    }
  }
  return bySymbol;
}

function isRebound(then: Meanings = new Map(), now: Meanings = new Map()): boolean {
  return [...then].some(([name, origins]) => now.has(name) && `${[...origins]}` !== `${[...(now.get(name) ?? [])]}`);
}

function traceSideEffects(ledger: Ledger, path: string, before: FileIndex, after: FileIndex): void {
  if (`${bareImports(before)}` !== `${bareImports(after)}`) {
    ledger.loaders(path, "must", `loads ${path}, whose imports for side effects changed`);
  }
  if (!path.endsWith(".py")) return;
  const removed = importsOnlyIn(before, after).filter((it) => isForEffect(ledger, it, before, after));
  // A package's `__init__.py` imports names to pass them on.
  const added = path.endsWith("__init__.py") ? [] : importsOnlyIn(after, before);
  const [changed] = [...removed, ...added.filter((it) => isForEffect(ledger, it, after, before))];
  if (changed) ledger.loaders(path, "should", `loads ${path}, whose import of ${changed.local} changed`);
}

/** The imports that bind no name and pass none on, as `import "./polyfill"`. Their order counts. */
function bareImports(index: FileIndex): string[] {
  const binds = ({ local }: Import): boolean => local !== "" && local !== "_";
  // `const a = require("a")` is recorded twice: as the call, and as the name.
  const bound = new Set(index.imports.filter(binds).map((it) => it.specifier));
  const bare = new Set(
    index.imports.filter((it) => !binds(it) && !bound.has(it.specifier) && !it.typeOnly && !it.optional && !it.guessed),
  );
  const used = [...index.exports.map((it) => it.value), ...index.definitions.map((it) => it.value)];
  for (const { expr, use } of referencesIn(index)) if (use !== Use.Load) used.push(expr);
  for (const expr of bare.size > 0 ? used : []) {
    for (const it of mentionsIn(index, expr)) if (it.kind === "import") bare.delete(it.imported);
  }
  return [...bare].map((imported) => imported.specifier);
}

/** A module of the project that only this version imports, and does not use: `import signals  # noqa`. */
function isForEffect({ code }: Ledger, imported: Import, index: FileIndex, other: FileIndex): boolean {
  const { specifier, name } = imported;
  if (
    !imported.local ||
    imported.typeOnly ||
    other.imports.some((it) => it.specifier === specifier && it.name === name)
  )
    return false;
  if (ownersMentioning(index, (it) => it.kind === "import" && it.imported === imported).size > 0) return false;
  const isNamed = (path: string): boolean => namesFile(name === "*" ? specifier : name, path);
  return code.project.files.some(({ path, language }) => language === "python" && isNamed(path));
}

function traceExports(ledger: Ledger, path: string, before: FileIndex, after: FileIndex, isPython: boolean): void {
  const { removed, rebound, isOtherList } = compareExports(before, after, isPython);
  if (isOtherList) ledger.tests(testsListing(ledger.code, path), "should", `may list the exports of ${path}`);
  const lost = usersOfExports(ledger.code, path, new Set(removed));
  for (const importer of lost.importers) {
    ledger.loaders(importer, "must", `loads ${importer}, which imports a name that ${path} no longer has`);
  }
  affect(ledger, lost.symbols, `a name that ${path} no longer has`);
  affect(ledger, usersOfExports(ledger.code, path, new Set(rebound)).symbols, `a changed export of ${path}`);
}
