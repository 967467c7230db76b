import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Codebase } from "../codebase.js";
import { ScannerError } from "../errors.js";
import { type Envelope, SCHEMA, type Scanner } from "./contract.js";
import { loadScanner } from "./load-scanner.js";

const PACKAGE = "dsh-repo-scanner";
const CURE = `Install a 0.1 release of ${PACKAGE} beside test-insight, or use --scanner builtin.`;

/** The lists that we read from each answer, and the type of each field of their items. */
const SHAPES: Record<keyof Scanner, Record<string, Record<string, "string" | "number">>> = {
  scanRepository: {
    "limits.warnings": { code: "string", message: "string" },
    modules: { name: "string", path: "string", file_count: "number" },
    entry_points: { type: "string", path: "string" },
    run_methods: { name: "string", command: "string", source: "string", type: "string" },
  },
  getTestInsightFacts: { test_files: { test_file: "string", target_file: "string" } },
  getChangeImpactFacts: { impacted_files: { path: "string", via: "string", depth: "number" } },
};

/**
 * Lends out the installed scanner, with a cache folder for its three calls to share. That cache holds the full text
 * of every file and misses an edit that keeps size and time, so the folder is private and lasts for one analysis.
 */
export async function withRepoScanner<T>(
  { request }: Codebase,
  use: (scanner: Scanner, cacheDir: string | undefined) => Promise<T>,
): Promise<T> {
  const scanner = checked(await load(), request.signal);
  if (request.cacheDir === null) return use(scanner, undefined);
  const cacheDir = await mkdtemp(path.join(tmpdir(), "test-insight-scanner-"));
  try {
    return await use(scanner, cacheDir);
  } finally {
    await rm(cacheDir, { recursive: true, force: true });
  }
}

async function load(): Promise<Scanner> {
  try {
    return await loadScanner(`${PACKAGE}/scanner`);
  } catch (cause) {
    const missing = (cause as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND";
    const what = missing ? "is not installed" : `cannot be loaded (${(cause as Error).message})`;
    throw new ScannerError("scanner_missing", `${PACKAGE} ${what}. ${CURE}`, { cause });
  }
}

function checked(scanner: Scanner, signal: AbortSignal | undefined): Scanner {
  const call = async <T extends Envelope>(name: keyof Scanner, ask: () => Promise<T>): Promise<T> => {
    signal?.throwIfAborted();
    let answer: T;
    try {
      answer = await ask();
    } catch (cause) {
      throw new ScannerError("scanner_failed", `${PACKAGE} failed in ${name}: ${(cause as Error).message}. ${CURE}`, {
        cause,
      });
    }
    const fault = faultOf(name, answer);
    if (fault)
      throw new ScannerError("scanner_incompatible", `The schema of ${PACKAGE} is incompatible: ${fault}. ${CURE}`);
    return answer;
  };
  return {
    scanRepository: (options) => call("scanRepository", () => scanner.scanRepository(options)),
    getTestInsightFacts: (options) => call("getTestInsightFacts", () => scanner.getTestInsightFacts(options)),
    getChangeImpactFacts: (options) => call("getChangeImpactFacts", () => scanner.getChangeImpactFacts(options)),
  };
}

function fieldAt(value: unknown, name: string): unknown {
  return name.split(".").reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], value);
}

function faultOf(call: keyof Scanner, answer: unknown): string | null {
  const version = fieldAt(answer, "schema_version");
  if (!/^1\.\d+(?:\.\d+)?$/.test(String(version))) return `its schema_version is ${version}, and we read 1.x`;
  const name = fieldAt(answer, "analysis_schema.name");
  if (name !== SCHEMA.name) return `its analysis_schema is ${name}, and we read ${SCHEMA.name}`;
  if (["tool.name", "tool.version"].some((field) => typeof fieldAt(answer, field) !== "string")) {
    return `${call} gives no tool name and version`;
  }
  for (const [list, shape] of Object.entries(SHAPES[call])) {
    const items = fieldAt(answer, list);
    if (!Array.isArray(items)) return `${call} gives no list ${list}`;
    for (const [field, type] of Object.entries(shape)) {
      if (items.some((item) => typeof fieldAt(item, field) !== type))
        return `${list}[].${field} of ${call} is no ${type}`;
    }
  }
  return null;
}
