export const HASH_SEED = 0x811c9dc5 | 0;

/** A worker has more stack than the main thread. Both give up at this depth, so a file has one index on either. */
const MAX_DEPTH = 1000;

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new RangeError("The syntax tree is too deep.");
}

export function mixNumber(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x5bd1e995);
  return mixed ^ (mixed >>> 15);
}

/** Carriage returns are left out, since a checkout may add them inside a multi-line string. */
export function mixText(hash: number, text: string, start = 0, end = text.length): number {
  let mixed = hash;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code !== 13) mixed = Math.imul(mixed ^ code, 0x01000193);
  }
  return mixNumber(mixed, -1);
}
