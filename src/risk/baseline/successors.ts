import path from "node:path";
import type { CodeSymbol } from "../../graph/types.js";
import { codeHash, splitFingerprint } from "../fingerprint.js";
import type { KnownGap } from "./read.js";

const nameIn = ({ target, path: file }: KnownGap): string => target.slice(file.length + 1) || path.posix.basename(file);
const nameOf = ({ name, file }: CodeSymbol): string => name ?? path.posix.basename(file.path);

/**
 * What each target of the baseline is now. One whose id is gone has moved if an unknown target with a gap has its code,
 * or is the only one with its name. A copy is no move, since the original keeps its id.
 */
export function findSuccessors(
  known: Map<string, KnownGap[]>,
  symbols: CodeSymbol[],
  hasGaps: (symbol: CodeSymbol) => boolean,
): Map<string, CodeSymbol> {
  const successors = new Map(symbols.filter(({ id }) => known.has(id)).map((symbol) => [symbol.id, symbol]));
  const orphans = (): KnownGap[] => [...known].flatMap(([id, [gap]]) => (successors.has(id) ? [] : [gap]));
  const hashIn = (gap: KnownGap): string => splitFingerprint(gap.fingerprint).hash;
  const wanted = new Set(orphans().flatMap((gap) => [hashIn(gap), nameIn(gap)]));
  const free = new Set(
    symbols.filter(
      (one) => !known.has(one.id) && (wanted.has(codeHash(one)) || wanted.has(nameOf(one))) && hasGaps(one),
    ),
  );

  const pair = (
    keyIn: (gap: KnownGap) => string,
    keyOf: (symbol: CodeSymbol) => string,
    mustBeAlone: boolean,
  ): void => {
    const candidates = Map.groupBy(free, keyOf);
    for (const [key, gaps] of Map.groupBy(orphans(), keyIn)) {
      const found = candidates.get(key) ?? [];
      // Code that was not parsed has the hash 0.
      if (key === "0" || (mustBeAlone && (gaps.length > 1 || found.length > 1))) continue;
      found.slice(0, gaps.length).forEach((symbol, at) => {
        successors.set(gaps[at].target, symbol);
        free.delete(symbol);
      });
    }
  };
  pair(
    (gap) => `${hashIn(gap)} ${nameIn(gap)}`,
    (symbol) => `${codeHash(symbol)} ${nameOf(symbol)}`,
    false,
  );
  pair(hashIn, codeHash, false);
  pair(nameIn, nameOf, true);
  return successors;
}
