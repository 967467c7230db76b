import type { SourceLanguage, Warn } from "../../report/types/common.js";
import type { FileTree, Workspace } from "../types.js";

export type Table = Record<string, unknown>;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The table at a path of keys in parsed data of any shape; empty if there is none. */
export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((inner, key) => (isTable(inner) ? inner[key] : undefined), value);
  return isTable(found) ? found : {};
}

/** The texts in a value that may be one text or nested lists of them. */
export function textsOf(value: unknown): string[] {
  return [value].flat(4).filter((item) => typeof item === "string");
}

export function textEntries(table: Table): [string, string][] {
  return Object.entries(table).filter((entry): entry is [string, string] => typeof entry[1] === "string");
}

/** Reads a JSON, YAML or TOML file. One that is missing or broken reads as empty, the latter with a warning. */
export async function readData(tree: Pick<FileTree, "readText">, path: string, warn?: Warn): Promise<unknown> {
  const text = tree.readText(path);
  if (text === null) return {};
  try {
    if (path.endsWith(".toml") || path.endsWith("Pipfile")) return (await import("smol-toml")).parse(text);
    if (/\.ya?ml$/.test(path)) return (await import("yaml")).default.parse(text, { logLevel: "error" });
    return path.endsWith("package.json") ? JSON.parse(text) : (await import("jsonc-parser")).parse(text);
  } catch {
    warn?.({ code: "parse_failed", message: "The file does not parse, so its settings are left out.", path });
    return {};
  }
}

export function bareWorkspace(dir: string, language: SourceLanguage, manifest: string | null): Workspace {
  return {
    dir,
    language,
    manifest,
    name: null,
    dependencies: new Set(),
    importRoots: [],
    binaries: {},
    plugins: [],
    runners: [],
  };
}
