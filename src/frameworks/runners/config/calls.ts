import { posix } from "node:path";
import { isPlain, mergeConfigs, UNKNOWN } from "./values.js";

/** The result of a call that configs commonly make, by the called name. Paths are absolute from the analysed folder. */
export function callKnown(name: string, args: unknown[], dir: string): unknown {
  const [first, second] = args;
  if (/^(mergeConfig|merge|deepmerge)$/.test(name) || (name === "defineConfig" && args.length > 1)) {
    return args.filter(isPlain).reduce<unknown>(mergeConfigs, {});
  }
  if (name === "assign") return Object.assign({}, ...args.filter(isPlain));
  if (name === "cwd") return dir;
  // `defineConfig(x)`, `createJestConfig(x)` and their kind hand back what they are given, with additions.
  if (/^(define|create\w*Config|with[A-Z]|getViteConfig|freeze)/.test(name)) return first ?? UNKNOWN;
  if (!args.every((arg) => typeof arg === "string") || typeof first !== "string") return UNKNOWN;
  switch (name) {
    case "resolve":
      return posix.resolve(dir, ...args);
    case "join":
      return posix.join(...args);
    case "dirname":
      return posix.dirname(first);
    case "fileURLToPath":
    case "normalizePath":
      return first;
    case "URL":
      return typeof second === "string" ? posix.join(second.replace(/[^/]*$/, ""), first) : UNKNOWN;
    case "RegExp":
      return makeRegex(first, second as string | undefined) ?? UNKNOWN;
    default:
      return UNKNOWN;
  }
}

/** Null for a pattern that is not valid. */
export function makeRegex(pattern: string, flags = ""): RegExp | null {
  try {
    return new RegExp(pattern, flags.replace(/[gy]/g, ""));
  } catch {
    return null;
  }
}
