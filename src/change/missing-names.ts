import { posix } from "node:path";
import { words } from "../collections.js";
import type { FileIndex } from "../languages/file-index.js";
import type { Ledger } from "./ledger.js";
import { calledGlobals, namesTaken } from "./references.js";
import { namesFile, packageFiles } from "./users.js";

/** https://go.dev/ref/spec#Predeclared_identifiers */
const PREDECLARED = words(`_ any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32
  int64 rune string uint uint8 uint16 uint32 uint64 uintptr true false iota nil append cap clear close complex copy
  delete imag len make max min new panic print println real recover`);

const checkedPackages = new WeakSet<string[]>();

/** Without the old text, a deletion shows only in who still asks for the name. */
export function traceMissingNames(ledger: Ledger, path: string, after: FileIndex): void {
  const { graph } = ledger.code;
  if (posix.basename(path) === "__init__.py" || after.exports.some(({ name }) => name === "*" || name === "=")) return;
  const isGo = path.endsWith(".go");
  const siblings = packageFiles(ledger.code, path);
  if (checkedPackages.has(siblings)) return;
  checkedPackages.add(siblings);
  const names = new Set(siblings.flatMap((sibling) => namesOf(graph.indexOf(sibling))));
  const leadsHere = (specifier: string): boolean =>
    isGo ? `/${specifier}`.endsWith(`/${posix.dirname(path)}`) : namesFile(specifier, path);
  const report = (user: string, name: string | undefined): void => {
    if (name) ledger.loaders(user, "must", `loads ${user}, which uses ${name}, a name that ${path} does not have`);
  };

  for (const importer of graph.importersOf(path)) {
    const index = graph.indexOf(importer);
    const taken = index ? [...namesTaken(index)] : [];
    report(importer, taken.find(([from, name]) => !names.has(name) && leadsHere(from.specifier))?.[1]);
  }
  for (const sibling of isGo ? siblings : []) {
    const index = graph.indexOf(sibling);
    const isMissing = (name: string): boolean => !names.has(name) && !PREDECLARED.has(name);
    // Any unbound name may come from a dot import.
    if (index?.imports.every((it) => it.local !== ".")) report(sibling, [...calledGlobals(index)].find(isMissing));
  }
}

function namesOf(index: FileIndex | undefined): string[] {
  if (!index) return [];
  const bound = [...index.exports.map((it) => it.name), ...index.imports.map((it) => it.local)];
  return ["default", ...bound, ...index.definitions.flatMap((it) => it.symbol ?? [])];
}
