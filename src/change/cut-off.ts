import type { Codebase } from "../codebase.js";
import { type Definition, type FileIndex, Trait } from "../languages/file-index.js";
import { isTestCode } from "../project/test-code.js";
import type { ReachKind } from "../report/types/common.js";
import { hasSameBindings } from "./compare.js";
import { mentionsIn, nameOf, referencesIn } from "./references.js";
import type { Revision } from "./revision.js";

/** Names by which a test stops running, or stops running the real code. */
const DISARMS = /skip|todo|only|fixme|mock|patch|stub|spy|^[xf](?:it|test|describe|context)$|^__test__$/i;
export const STRENGTH: Record<ReachKind, number> = { direct: 2, indirect: 2, possible: 1, none: 0, unknown: 2 };

/** Linking twice doubles the cost, so it is done only for a change that can have cut some test off from something. */
export function mayCutTestsOff({ graph, reach }: Codebase, revision: Revision): boolean {
  const { before, after, file, oldFile, deleted } = revision;
  if (!oldFile) return false;
  if (!file || file.path !== oldFile.path || deleted.length > 0) return true;
  if (!before || !after) return false;
  if (waysInto(before, revision.modified) !== waysInto(after, revision.modified)) return true;
  const edited = hasSameBindings(before, after)
    ? new Set([null, ...revision.modified.map(({ symbol }) => symbol)])
    : undefined;
  const [then, now] = [countNames(before, edited), countNames(after, edited)];
  const dropped = [...then].filter(([key, count]) => (now.get(key) ?? 0) < count).map(([key]) => nameInKey(key));
  if (isTestCode(file)) {
    const skips = (index: FileIndex): number => index.definitions.filter((it) => it.traits & Trait.Skips).length;
    const disarms = [...now].some(([key, count]) => count > (then.get(key) ?? 0) && DISARMS.test(nameInKey(key)));
    return (
      dropped.length > 0 || disarms || skips(after) > skips(before) || `${before.directives}` !== `${after.directives}`
    );
  }
  const names = new Set(dropped);
  if (names.has("default") || names.has("*")) return true;
  return names.size > 0 && graph.symbols.some((it) => names.has(it.definition.name) && STRENGTH[reach.of(it)] < 2);
}

/** How these definitions are got at: a route or a command in a decorator, or being a property. */
function waysInto(index: FileIndex, definitions: Definition[]): string {
  const symbols = new Set(definitions.map((definition) => definition.symbol));
  const ways = index.definitions.flatMap(({ symbol, decorators = [], traits }) => {
    if (symbol === null || !symbols.has(symbol)) return [];
    const names = decorators.flatMap((decorator) => [...mentionsIn(index, decorator)].map(nameOf));
    return [symbol, traits & (Trait.Getter | Trait.Setter | Trait.Static), ...names];
  });
  return ways.join("\0");
}

const nameInKey = (key: string): string => key.slice(key.indexOf("\0") + 1);

/** How often each symbol mentions each name, and from where it is imported. */
function countNames(index: FileIndex, only: Set<string | null> | undefined): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { owner, expr } of referencesIn(index)) {
    if (only && !only.has(index.definitions[owner].symbol)) continue;
    for (const mention of mentionsIn(index, expr)) {
      const from = mention.kind === "import" ? mention.imported.specifier : "";
      const key = `${index.definitions[owner].symbol} ${from}\0${nameOf(mention)}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return counts;
}
