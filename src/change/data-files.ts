import { posix } from "node:path";
import picomatch from "picomatch";
import { isTestCode } from "../project/test-code.js";
import type { ProjectFile } from "../project/types.js";
import type { ChangedFileSummary } from "../report/types/change.js";
import { traceDoctests } from "./doctests.js";
import { builtLanguage, isInert, isInTestFolder, runnerLanguage } from "./file-roles.js";
import type { Ledger } from "./ledger.js";
import { judgeManifestEdit } from "./manifest-edit.js";
import type { Reader, ReaderFinder } from "./readers.js";
import type { ChangedFile } from "./types.js";
import { packageFiles, symbolsMentioning } from "./users.js";

type FileEffect = ChangedFileSummary["effect"];

const DECLARATION = /\.d\.([cm]?)ts$/;

/** Records a change to a file that has no symbols: a manifest, a fixture, a template, prose. */
export function traceDataFile(
  ledger: Ledger,
  finder: ReaderFinder,
  changed: ChangedFile,
  file: ProjectFile,
): FileEffect {
  const { path } = file;
  const { oldText, status } = changed;
  const isComparable = oldText !== null && status === "modified";
  const edit = isComparable && judgeManifestEdit(path, oldText, ledger.code.project.readText(path) ?? "");
  if (edit === "nothing") return "cosmetic";

  const isUsed = [traceImporters(ledger, path), traceEmbedders(ledger, path)].some(Boolean);
  const built = builtLanguage(path);
  const tested = runnerLanguage(path) ?? ledger.runnerConfigs.get(path);
  const isMetadata = edit === "metadata";
  if (isMetadata || (!built && !tested && isInert(path, file.language !== null))) {
    const readers = finder.find(path, false).filter((it) => it.exact || isInTestCode(it));
    select(ledger, readers, path);
    const hasDoctests = file.language === null && !isMetadata && traceDoctests(ledger, changed, file);
    return isUsed || readers.length > 0 || hasDoctests ? "data" : "prose";
  }
  if (built || tested) {
    select(ledger, isInTestFolder(path) ? finder.find(path, true).filter(isInTestCode) : [], path);
    ledger.untraceable.push({ path, language: built ?? tested ?? null, isLocal: !built });
    return "untraceable";
  }
  if (traceSnapshot(ledger, path)) return "test";
  if (DECLARATION.test(path) || path.endsWith(".pyi")) return traceDeclarations(ledger, path);

  const isFixture = file.kind === "support" || isInTestFolder(path);
  if (isFixture) {
    const readers = finder.find(path, true).filter(isInTestCode);
    select(ledger, readers, path);
    const isReached = readers.some(
      ({ symbol }) => symbol.file.kind === "test" || ledger.code.reach.countOf(symbol) > 0,
    );
    if (traceTestdata(ledger, path) || isUsed || isReached) return "test";
  } else if (isUsed) {
    select(ledger, finder.find(path, false), path);
    return "data";
  }
  ledger.untraceable.push({
    path,
    language: file.kind === "source" || file.kind === "test" ? file.language : null,
    isLocal: isFixture,
  });
  return "untraceable";
}

const isInTestCode = ({ symbol }: Reader): boolean => isTestCode(symbol.file);

export function select(ledger: Ledger, readers: Reader[], path: string): void {
  for (const { symbol, exact } of readers) {
    const need = exact && isTestCode(symbol.file) ? "must" : "should";
    const reads = `${exact ? "names" : "may read"} ${path}`;
    if (symbol.file.kind === "test") ledger.tests([symbol.file.path], need, reads);
    ledger.reachers(symbol, need, `${symbol.id}, which ${reads}`);
  }
}

/** JSON, CSS and the like that code imports. */
function traceImporters(ledger: Ledger, path: string): boolean {
  const { code } = ledger;
  const importers = code.graph.importersOf(path);
  const name = posix.basename(path);
  const isNamed = (specifier: string): boolean => {
    const last = posix.basename(specifier.replace(/\?.*/, ""));
    return last === name || last === posix.parse(name).name;
  };
  for (const importer of importers) {
    const users = symbolsMentioning(code, importer, (it) => it.kind === "import" && isNamed(it.imported.specifier));
    const isPassedOn = code.graph.indexOf(importer)?.imports.some((it) => isNamed(it.specifier) && !it.local);
    if (users.length === 0 || isPassedOn) ledger.loaders(importer, "must", `loads ${importer}, which imports ${path}`);
    for (const user of users) {
      ledger.users.add(user);
      ledger.reachers(user, "must", `${user.id}, which reads ${path}`);
    }
    ledger.loaders(importer, "optional", `loads ${path}`);
  }
  // The tests that a broken import fails are selected along with those of deleted code.
  return importers.length > 0 || ledger.missingFiles.has(path);
}

/** Only a type checker reads it. */
function traceDeclarations(ledger: Ledger, path: string): FileEffect {
  const { graph } = ledger.code;
  const declarations = new Set([path]);
  const importers = new Set<string>();
  for (const declaration of declarations) {
    const described = declaration.replace(DECLARATION, ".$1js");
    for (const user of [declaration, described].flatMap((it) => [
      ...graph.typeImportersOf(it),
      ...graph.importersOf(it),
    ])) {
      if (DECLARATION.test(user)) declarations.add(user);
      else if (/\.[cm]?tsx?$/.test(user)) importers.add(user);
    }
  }
  ledger.tests([...importers], "should", `uses the types of ${path}`);
  for (const importer of importers) ledger.loaders(importer, "optional", `loads ${importer}, which uses ${path}`);
  return "code";
}

/** https://pkg.go.dev/embed: a pattern is relative to the package's folder, and a folder stands for all below it. */
function traceEmbedders(ledger: Ledger, path: string): boolean {
  const { project, graph } = ledger.code;
  let found = false;
  for (const host of ledger.embedders) {
    const relative = posix.relative(posix.dirname(host), path);
    if (relative.startsWith("../")) continue;
    for (const [at, line] of (project.readText(host) ?? "").split("\n").entries()) {
      const patterns = /^\s*\/\/go:embed\s(.*)/.exec(line)?.[1].match(/"[^"]+"|`[^`]+`|\S+/g) ?? [];
      const globs = patterns.map((it) => it.replace(/^["`]?(?:all:)?|["`]$/g, "")).flatMap((it) => [it, `${it}/**`]);
      if (globs.length === 0 || !picomatch.isMatch(relative, globs, { dot: true })) continue;
      const symbols = graph.symbolsIn(host);
      const holder =
        symbols.find((it) => it.definition.kind === "variable" && it.definition.endLine > at + 1) ?? symbols[0];
      ledger.sources.add(holder);
      ledger.reachers(holder, "must", `${holder.id}, which embeds ${path}`);
      found = true;
    }
  }
  return found;
}

/** Jest, Vitest, node:test, Playwright, syrupy and VCR all name a snapshot, or its folder, after the test file. */
function traceSnapshot(ledger: Ledger, path: string): boolean {
  const { byPath } = ledger.code.project;
  const beside = /^(.*?)(?:__(?:image_)?snapshots__|__screenshots__|snapshots|cassettes)\/([^/]+)/.exec(path);
  const name = beside ? beside[1] + beside[2] : path;
  const stem = name.replace(/\.(?:snap|snapshot|ambr)$|-snapshots\/.*/, "");
  const test = [stem, `${stem}.py`].find((it) => it !== path && byPath.get(it)?.kind === "test");
  if (test) {
    ledger.tests([test], "must", `its snapshot ${path} changed`);
    ledger.changedTests.add(test);
  }
  // The snapshot of a test that is gone can fail nothing.
  return test !== undefined || (stem !== name && /\.(?:test|spec)\.\w+$/.test(stem) && !byPath.has(path));
}

/** A Go test runs in its package's folder, and so reads that folder's `testdata`. */
function traceTestdata(ledger: Ledger, path: string): boolean {
  const folder = /^(.*?)(?:^|(?<=\/))testdata\//.exec(path)?.[1];
  if (folder === undefined) return false;
  const tests = packageFiles(ledger.code, `${folder}_.go`).filter((it) => it.endsWith("_test.go"));
  ledger.tests(tests, "should", `may read ${path}`);
  return tests.length > 0;
}
