import type { ChangedFile } from "../change/types.js";
import type { Codebase } from "../codebase.js";
import { append } from "../collections.js";
import { builtinScanner } from "./builtin.js";
import type { Scanner, ScanOptions } from "./contract.js";
import type { Facts } from "./types.js";

/** The scanner reads `Infinity` as its default, which silently hides deep and large files. */
const NO_LIMIT = Number.MAX_SAFE_INTEGER;
/** We take change input from our caller and need no Git data from the scanner, so its complaints about Git are void. */
const GIT_WARNING = /^E_GIT_/;

export async function gatherFacts(code: Codebase, changedFiles: ChangedFile[] | null): Promise<Facts> {
  if (code.request.scanner === "builtin") return askScanner(code, builtinScanner(code), changedFiles);
  const { withRepoScanner } = await import("./repo-scanner.js");
  return withRepoScanner(code, (scanner, cacheDir) => askScanner(code, scanner, changedFiles, cacheDir));
}

async function askScanner(
  code: Codebase,
  scanner: Scanner,
  changedFiles: ChangedFile[] | null,
  cacheDir?: string,
): Promise<Facts> {
  const { request, project } = code;
  const limits = { maxDepth: NO_LIMIT, maxFiles: NO_LIMIT, maxFileBytes: NO_LIMIT };
  const options: ScanOptions = { repoPath: request.root, cache: cacheDir !== undefined, cacheDir, ...limits };
  const scan = await scanner.scanRepository({ ...options, modes: ["probe", "files", "scan", "entry"] });
  const tests = await scanner.getTestInsightFacts(options);
  const changed = (changedFiles ?? [])
    .filter(({ path }) => !path.startsWith("../"))
    .map(({ status, oldPath, path }) => ({ status, old_path: oldPath, new_path: path }));
  const impact =
    changed.length > 0 && (await scanner.getChangeImpactFacts({ ...options, git: { changedFiles: changed } }));

  if (scan.limits.truncated) {
    code.warn({ code: "scanner_truncated", message: `${scan.tool.name} stopped before it had seen every file.` });
  }
  for (const { code: name, message } of scan.limits.warnings) {
    if (!GIT_WARNING.test(name)) code.warn({ code: "scanner_warning", message: `${scan.tool.name}: ${message}` });
  }

  // A scanner may see files that we ignore, and take data or helpers for tests. Our own discovery decides.
  const kindOf = (path: string): string | undefined => project.byPath.get(path)?.kind;
  const stemMatches = new Map<string, string[]>();
  for (const { test_file, target_file } of tests.test_files) {
    if (kindOf(test_file) === "test" && kindOf(target_file)) append(stemMatches, target_file, test_file);
  }
  return {
    scanner: { name: scan.tool.name, version: scan.tool.version },
    stemMatches,
    modules: scan.modules.map(({ name, path, file_count }) => ({ name, path, file_count })),
    entryPoints: scan.entry_points
      .filter((it) => kindOf(it.path) === "source")
      .map(({ type, path }) => ({ type, path })),
    runMethods: scan.run_methods.map(({ name, command, source, type }) => ({ name, command, source, type })),
    impactedFiles: (impact ? impact.impacted_files : [])
      .filter(({ path, depth }) => kindOf(path) && depth <= request.maxPropagation)
      .map(({ path, via, depth }) => ({ path, via, depth })),
  };
}
