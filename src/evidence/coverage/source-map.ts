import { readFileSync, statSync } from "node:fs";
import { SourceMap, type SourceMapPayload } from "node:module";
import path from "node:path";
import { append } from "../../collections.js";
import { isInside, realPath } from "../../request/paths.js";
import { CoverageRecord } from "./record.js";
import { SourceLines } from "./source-lines.js";
import { listsEveryLine, misfitOf } from "./staleness.js";

const MAX_BUILT_BYTES = 64 * 2 ** 20;

export interface Original {
  /** Named by an absolute path. */
  record: CoverageRecord;
  isDense: boolean;
  /** Why it is stale, given the source's present text. */
  misfit(text: string): string | undefined;
}

/** Built files are ignored by Git, so they are not among the project's files. */
function readInside(root: string, file: string): string | undefined {
  const real = realPath(file);
  const stats = isInside(root, real) ? statSync(real, { throwIfNoEntry: false }) : undefined;
  return stats?.isFile() && stats.size <= MAX_BUILT_BYTES ? new TextDecoder().decode(readFileSync(real)) : undefined;
}

function findMap(root: string, built: string, text: string): { payload: SourceMapPayload; folder: string } | undefined {
  const comment = text.lastIndexOf("//# sourceMappingURL=");
  const url = comment < 0 ? `${path.basename(built)}.map` : (/=(\S*)/.exec(text.slice(comment))?.[1] ?? "");
  const inline = /^data:[^,]*base64,(.*)$/.exec(url)?.[1];
  const file = inline === undefined ? path.resolve(path.dirname(built), decodeURI(url)) : built;
  const json = inline === undefined ? readInside(root, file) : Buffer.from(inline, "base64").toString();
  return json === undefined ? undefined : { payload: JSON.parse(json), folder: path.dirname(file) };
}

function split(record: CoverageRecord, built: SourceLines, payload: SourceMapPayload, folder: string): Original[] {
  const map = new SourceMap(payload);
  const records = new Map<string, CoverageRecord>();
  const recordOf = (source: string): CoverageRecord =>
    new CoverageRecord(path.resolve(folder, payload.sourceRoot ?? "", source.replace(/^\w+:\/\/[^/]*/, "")));
  const originOf = (line: number): [CoverageRecord, number] | undefined => {
    if (built.kind(line) !== "code") return undefined;
    for (const column of [built.indent(line), built.text(line).length]) {
      const entry = map.findEntry(line - 1, column);
      if (!("originalSource" in entry) || entry.generatedLine !== line - 1 || !entry.originalSource) continue;
      return [records.getOrInsertComputed(entry.originalSource, recordOf), entry.originalLine + 1];
    }
    return undefined;
  };
  for (const [line, hit] of record.lines) {
    const origin = originOf(line);
    origin?.[0].addLine(origin[1], hit);
  }
  for (const [line, ways] of record.branches) {
    const origin = originOf(line);
    if (origin) for (const taken of ways) append(origin[0].branches, origin[1], taken);
  }
  for (const entry of record.functions) {
    const origin = originOf(entry.line);
    origin?.[0].functions.push({ ...entry, line: origin[1] });
  }

  const isDense = listsEveryLine(record, built);
  const builtMisfit = misfitOf(record, built, []);
  const clean = (text: string): string => text.replace(/^\uFEFF|\r/g, "");
  return [...records].map(([source, original]) => {
    const content = payload.sourcesContent?.[payload.sources.indexOf(source)];
    const isEdited = (text: string): boolean => typeof content === "string" && clean(content) !== clean(text);
    const misfit = (text: string) => builtMisfit ?? (isEdited(text) ? "it was built from another text" : undefined);
    return { record: original, isDense, misfit };
  });
}

/** The records of the sources that a built file was made from. Empty if it has no usable source map. */
export function originalsOf(record: CoverageRecord, root: string, built: string): Original[] {
  if (!/\.[cm]?js$/.test(built) || record.totals) return [];
  try {
    const text = readInside(root, built);
    if (text === undefined) return [];
    const carried = record.sourceMap
      ? { payload: record.sourceMap as SourceMapPayload, folder: path.dirname(built) }
      : undefined;
    const found = findMap(root, built, text) ?? carried;
    return found ? split(record, new SourceLines(text, "javascript"), found.payload, found.folder) : [];
  } catch {
    // A broken map leaves its file unmatched, which is warned of.
    return [];
  }
}
