import type { Codebase } from "../codebase.js";
import type { Facts } from "../facts/types.js";
import type { CodeSymbol } from "../graph/types.js";
import { isIndexable } from "../project/index-project.js";
import { CERTAIN_TEST } from "../project/names.js";
import { isTestCode, runsAsTest } from "../project/test-code.js";
import type { ProjectFile } from "../project/types.js";
import type { ChangedFileSummary } from "../report/types/change.js";
import { CONFIG_NAME } from "../request/config.js";
import { isOutside } from "./anchor.js";
import { traceBindings } from "./bindings.js";
import { removedPaths } from "./broken-imports.js";
import { select, traceDataFile } from "./data-files.js";
import { findMoves, traceDefinitions } from "./definitions.js";
import { traceDoctests } from "./doctests.js";
import { builtLanguage, isMigration, runnerLanguage } from "./file-roles.js";
import { Ledger } from "./ledger.js";
import { ReaderFinder } from "./readers.js";
import { traceRemovals } from "./removals.js";
import { type Revision, revisionOf } from "./revision.js";
import type { Change, ChangedFile } from "./types.js";
import { widen } from "./widen.js";

const TYPE_TEST = /\.(?:tst|test-d)\.[cm]?tsx?$/;

type Verdict = Pick<ChangedFileSummary, "effect" | "detail">;

export async function traceChange(code: Codebase, files: ChangedFile[], facts: Facts): Promise<Change> {
  const { project, request } = code;
  const ledger = new Ledger(code);
  const finder = new ReaderFinder(
    code,
    files.flatMap((file) => [file.path, file.oldPath]),
  );
  const fileAt = (path: string): ProjectFile => project.byPath.get(path) ?? project.classify(path);
  const hasOutside = files.some((file) => isOutside(file.path) || isOutside(file.oldPath));
  const isUsedHere = hasOutside ? (await import("./outside.js")).outsideJudge(code) : () => false;

  const verdicts = new Map<ChangedFile, Verdict>();
  const revisions: Revision[] = [];
  for (const changed of files) {
    request.signal?.throwIfAborted();
    const { path, oldPath, oldText, status } = changed;
    if (isOutside(path)) {
      const matters = isUsedHere(path) || !isOutside(oldPath);
      if (matters) ledger.untraceable.push({ path, language: builtLanguage(path) ?? null, isLocal: false });
      if (matters) verdicts.set(changed, { effect: "untraceable" });
    } else if (path === request.configPath || path === CONFIG_NAME || oldPath === CONFIG_NAME) {
      const { describeConfigEdit } = await import("./config-edit.js");
      const detail = describeConfigEdit(oldText, project.readText(path), status === "added" || status === "untracked");
      verdicts.set(changed, { effect: "config", detail });
    } else if (isIndexable(fileAt(path)) && (status === "deleted" || project.byPath.has(path))) {
      revisions.push(await revisionOf(code, changed));
    } else {
      // Code in a language that we only discover is listed as a whole.
      const [whole] = code.graph.symbolsIn(path);
      if (whole?.file.kind === "test") ledger.changedTest(changed);
      else if (whole) ledger.list(whole, status === "added" || status === "untracked" ? "added" : "modified");
      const effect = traceDataFile(ledger, finder, changed, fileAt(path));
      const former =
        oldPath === path || isOutside(oldPath) ? effect : traceDataFile(ledger, finder, changed, fileAt(oldPath));
      verdicts.set(changed, { effect: former === "untraceable" ? former : effect });
    }
  }

  const moves = findMoves(revisions);
  const movedNames = new Set([...moves.origins].map((definition) => definition.name));
  for (const revision of revisions) {
    const before = ledger.marks;
    traceDefinitions(ledger, revision, moves);
    traceBindings(ledger, revision, movedNames);
    verdicts.set(revision.changed, { effect: traceCodeFile(ledger, finder, revision, ledger.marks > before) });
  }
  await traceRemovals(ledger, revisions, moves);
  traceBrokenImports(ledger, files);
  widen(ledger, ledger.untraceable);
  listImpacted(ledger);
  // The scanner may know of an import that we could not follow.
  for (const { path, via } of request.scanner === "builtin" ? [] : facts.impactedFiles) {
    ledger.tests([path], "optional", `imports ${via}, says ${facts.scanner.name}`);
  }

  const summaries = files.flatMap((changed) => {
    const { path, oldPath, status } = changed;
    const verdict = verdicts.get(changed);
    return verdict ? [{ path, ...(oldPath !== path && { old_path: oldPath }), status, ...verdict }] : [];
  });
  summaries.sort((a, b) => Number(b.effect === "config") - Number(a.effect === "config"));
  const summary = { channel: request.change?.channel ?? "diffText", clean: summaries.length === 0, files: summaries };
  return { summary, symbols: ledger.symbols, changedTests: ledger.testsWithChangedCode(), effects: ledger.effects };
}

/** What follows for a code file as a whole, once its symbols are traced. */
function traceCodeFile(
  ledger: Ledger,
  finder: ReaderFinder,
  revision: Revision,
  hasEffects: boolean,
): Verdict["effect"] {
  const { graph, reach } = ledger.code;
  const { changed, before, after } = revision;
  const file = (revision.file ?? revision.oldFile) as ProjectFile;
  const { path } = file;
  const hasDoctests = file.language === "python" && traceDoctests(ledger, changed, file);
  const edits = revision.added.length + revision.modified.length + revision.deleted.length;
  const isSame = before && after && edits === 0 && changed.status === "modified" && !changed.modeChanged;
  // A fixture that a test reads as text has no comments or layout that do not count.
  const isFixture = file.kind === "support" && graph.importersOf(path).length === 0 && !ledger.isPreloaded(file);
  if (isFixture && file.language !== "go" && reach.testsLoading(path).length === 0) {
    // A test that no known runner collects is still no input of the others.
    if ((CERTAIN_TEST.test(path) || TYPE_TEST.test(path)) && !/fixture|testdata/.test(path)) return "test";
    return traceDataFile(ledger, finder, changed, file);
  }
  if (isSame && !hasEffects && sameImports(revision)) return hasDoctests ? "test" : "cosmetic";

  if (revision.file?.kind === "test") ledger.changedTest(changed);
  if (revision.file && !after) {
    ledger.list(graph.symbolsIn(path)[0], revision.oldFile ? "modified" : "added");
    ledger.loaders(path, "must", `loads ${path}, which changed and cannot be read`);
  }
  if (changed.modeChanged) ledger.loaders(path, "should", `loads ${path}, whose file mode changed`);
  if (changed.status === "renamed" && file.language !== "go")
    ledger.loaders(path, "must", `loads ${path}, which was moved`);
  if (revision.file) ledger.loaders(path, "optional", `loads ${path}, but reaches nothing in it that changed`);

  if (!isTestCode(file) && isMigration(path) && graph.importersOf(path).length === 0) {
    ledger.untraceable.push({ path, language: file.language, isLocal: false });
    return "untraceable";
  }
  if (file.kind === "config" || runnerLanguage(path)) {
    const effect = traceDataFile(ledger, finder, changed, file);
    if (effect === "untraceable" || graph.importersOf(path).length === 0) return effect;
  } else if (!runsAsTest(file) && file.language !== "go" && graph.importersOf(path).length === 0) {
    // Nothing imports it, so it may be a script, a worker or a plugin that is started by its path.
    select(
      ledger,
      finder.find(changed.oldPath, false).filter((reader) => reader.exact),
      path,
    );
  }
  return isTestCode(file) ? "test" : "code";
}

/** The same modules under the same names, in whatever order. */
function sameImports({ before, after }: Revision): boolean {
  const [then, now] = [before, after].map((index) =>
    [
      ...(index?.imports.map((it) => `${it.specifier} ${it.name} ${it.local}`) ?? []),
      ...(index?.exports.map((it) => it.name) ?? []),
    ]
      .sort()
      .join("\n"),
  );
  return then === now;
}

/** An import that the change breaks fails every test that loads the importer. */
function traceBrokenImports(ledger: Ledger, files: ChangedFile[]): void {
  const removed = removedPaths(files);
  const edited = new Map(files.map((it) => [it.path, it]));
  for (const { path, line, specifier, candidates } of ledger.code.graph.brokenImports) {
    const lost = candidates.find((candidate) => removed.has(candidate));
    const importer = edited.get(path);
    if (lost) ledger.loaders(path, "must", `loads ${path}, which imports the removed file ${lost}`);
    else if (importer && (importer.status === "renamed" || (importer.lines?.includes(line) ?? true))) {
      ledger.loaders(path, "must", `loads ${path}, whose import of ${specifier} leads to no file`);
    }
  }
}

/** Lists the callers of what changed. Only functions count as steps: a value between two of them does not. */
function listImpacted(ledger: Ledger): void {
  const { graph, request } = ledger.code;
  const pending: { symbol: CodeSymbol; steps: number; via?: string }[] = [
    ...[...ledger.sources].map((symbol) => ({ symbol, steps: 0, via: symbol.id })),
    ...[...ledger.users].map((symbol) => ({ symbol, steps: 1 })),
  ];
  const fewest = new Map<CodeSymbol, number>();
  for (const { symbol, steps, via } of pending) {
    if (steps > request.maxPropagation || steps >= (fewest.get(symbol) ?? Infinity)) continue;
    fewest.set(symbol, steps);
    const listed = steps > 0 && symbol.isTarget && !symbol.file.auxiliary ? ledger.impact(symbol) : undefined;
    if (listed?.kind === "impacted") listed.via ??= via;
    if (symbol.name === null || isTestCode(symbol.file)) continue;
    for (const caller of graph.callersOf(symbol))
      pending.push({ symbol: caller, steps: steps + Number(caller.isTarget), via });
  }
}
