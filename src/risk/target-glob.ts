import picomatch from "picomatch";
import type { CodeSymbol } from "../graph/types.js";

/** A name also stands for itself, since real paths hold glob characters, as `app/[id]/page.tsx` does. */
function matcher(glob: string | undefined, options: picomatch.PicomatchOptions): (name: string) => boolean {
  if (glob === undefined) return () => true;
  const isMatch = picomatch(glob, { dot: true, ...options });
  const known = new Map<string, boolean>();
  return (name) => known.getOrInsertComputed(name, () => name === glob || isMatch(name));
}

/** A folder stands for all that is in it, and a class for its methods. */
export function targetMatcher(pathGlob?: string, symbolGlob?: string): (symbol: CodeSymbol) => boolean {
  const place = pathGlob?.replaceAll("\\", "/").replace(/^\.\/|\/$/g, "") || undefined;
  const fitsPath = matcher(place, {});
  // In a route's name a slash is no separator.
  const fitsName = matcher(symbolGlob || undefined, { bash: true });
  return ({ file, name }) =>
    (fitsPath(file.path) || file.path.startsWith(`${place}/`)) &&
    (symbolGlob === undefined || (name !== null && (fitsName(name) || name.startsWith(`${symbolGlob}.`))));
}
