import { posix } from "node:path";
import picomatch from "picomatch";

export function escapeGlob(path: string): string {
  return path.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
}

/**
 * Matches paths of the analysed folder against globs written in `dir`. A glob that starts with `/` starts at the
 * analysed folder, and one that starts with `!` takes paths away. Nothing is compiled until the first path is tested.
 */
export function globMatcher(dir: string, globs: string[]): (path: string) => boolean {
  let wanted: RegExp[] | undefined;
  let unwanted: RegExp[] = [];
  return (path) => {
    if (!wanted) {
      const isNegated = (glob: string): boolean => glob.startsWith("!") && glob[1] !== "(";
      wanted = globs.filter((glob) => !isNegated(glob)).flatMap((glob) => compile(dir, glob));
      unwanted = globs.filter(isNegated).flatMap((glob) => compile(dir, glob.slice(1)));
    }
    return wanted.some((regex) => regex.test(path)) && !unwanted.some((regex) => regex.test(path));
  };
}

function compile(dir: string, glob: string): RegExp[] {
  try {
    const whole = glob.startsWith("/") ? glob.slice(1) : posix.join(escapeGlob(dir), glob);
    return [picomatch.makeRe(whole.replace(/\/$/, ""), { dot: true, windows: false })];
  } catch {
    // An empty or overlong glob matches nothing.
    return [];
  }
}
