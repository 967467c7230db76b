import { existsSync } from "node:fs";
import path from "node:path";
import { InputError } from "../errors.js";
import { faultsOf } from "./checks.js";
import { findConfig, readConfig } from "./config.js";
import { chooseMode } from "./mode.js";
import {
  DEFAULT_DRAFTS_DIR,
  defaultCacheDir,
  findGitTop,
  isInside,
  pathInRoot,
  realPath,
  relativeTo,
  resolveRoot,
} from "./paths.js";
import type { Settings } from "./settings.js";
import { optionsShape } from "./shapes.js";
import type { AnalyzeOptions, ChangeInput, Request } from "./types.js";

const OLDEST_NODE = 26;
const MAX_PROPAGATION = 3;
const REPORT_NAMES = [
  "TEST-PLAN.md",
  "test-insight.json",
  "test-insight.html",
  "test-insight.sarif",
  "test-matrix.json",
];

/** Validates the options, reads the config file, and fills in every default. */
export async function resolveRequest(options: AnalyzeOptions): Promise<Request> {
  // npm only warns of `engines`, and a plugin's host may run on an older Node.
  if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE)
    throw new InputError("node_too_old", `It needs Node ${OLDEST_NODE} or later, and this is ${process.version}.`);
  const faults = faultsOf(optionsShape, options);
  if (faults) throw new InputError("invalid_option", `Invalid options: ${faults}`);

  const root = resolveRoot(options.repoPath);
  const change = changeInput(options);
  const targets = [...new Set(options.targets?.map((target) => normalizeTarget(root, target)))];
  const mode = chooseMode(options.mode, { targets: targets.length > 0, change: change !== null });
  if (mode === "change" && !change) {
    const cure = "The library runs no Git: pass diffText, statusText or changedFiles.";
    throw new InputError("missing_change", `Mode change needs a change. ${cure}`);
  }

  const configFile = findConfig(root, options.config);
  const config = configFile ? await readConfig(root, configFile) : {};
  const setting = <Key extends keyof Settings>(key: Key): Settings[Key] => options[key] ?? config[key];
  const locate = (file: string): string => realPath(path.resolve(root, file));
  const coverage = [...new Set(setting("coverage")?.map(locate))];
  const results = [...new Set(setting("results")?.map(locate))];
  const baselineName = setting("baseline");
  const baseline = baselineName === undefined ? null : locate(baselineName);
  const ownFiles = [...(options.ownPaths ?? []).map(locate), ...coverage, ...results, ...(baseline ? [baseline] : [])];
  const ownPaths = ownFiles.filter((file) => isInside(root, file)).map((file) => relativeTo(root, file));

  return {
    root,
    mode,
    targets,
    change,
    gitPrefix: gitPrefixOf(root, options.gitPrefix),
    base: options.base ?? null,
    head: options.head ?? null,
    ownPaths: [...new Set([...REPORT_NAMES, ...ownPaths])],
    configPath:
      configFile && relativeTo(root, path.join(realPath(path.dirname(configFile)), path.basename(configFile))),
    includeDirs: includedFolders(root, setting("includeDirs") ?? []),
    excludeDirs: (setting("excludeDirs") ?? []).map((folder) => pathInRoot(root, folder, "excluded folder")),
    testPatterns: {
      tests: options.testPatterns?.tests ?? config.testPatterns?.tests ?? [],
      support: options.testPatterns?.support ?? config.testPatterns?.support ?? [],
    },
    maxTargets: setting("maxTargets") ?? 50,
    maxTests: setting("maxTests") ?? 10,
    maxPropagation: Math.min(setting("maxPropagation") ?? MAX_PROPAGATION, MAX_PROPAGATION),
    perfBudgetMs: setting("perfBudgetMs") ?? 60_000,
    coverage,
    results,
    baseline,
    thresholds: {
      lines: options.thresholds?.lines ?? config.thresholds?.lines ?? 80,
      branches: options.thresholds?.branches ?? config.thresholds?.branches ?? 50,
    },
    riskRules: setting("riskRules") ?? [],
    waivers: setting("waivers") ?? [],
    externalRisks: (options.externalRisks ?? []).map((risk) => ({
      ...risk,
      path: pathInRoot(root, risk.path, "external risk's path"),
    })),
    failOn: setting("failOn") ?? null,
    lang: setting("lang") ?? "en",
    scanner: setting("scanner") ?? "builtin",
    generateDrafts: options.generateDrafts ?? false,
    draftsDir: relativeTo(root, path.resolve(root, options.draftsDir ?? DEFAULT_DRAFTS_DIR)) || ".",
    cacheDir: setting("cache") === false ? null : path.resolve(root, options.cacheDir ?? defaultCacheDir()),
    signal: options.signal,
    onProgress: options.onProgress ?? (() => {}),
  };
}

/** Presence decides, not content: an empty list or text is a change of nothing. */
function changeInput({ changedFiles, statusText, diffText }: AnalyzeOptions): ChangeInput | null {
  if (changedFiles !== undefined) {
    const files = changedFiles.map((file) => (typeof file === "string" ? { new_path: file } : file));
    return { channel: "changedFiles", files };
  }
  if (statusText !== undefined) return { channel: "statusText", text: statusText };
  return diffText === undefined ? null : { channel: "diffText", text: diffText };
}

function normalizeTarget(root: string, target: string): string {
  // A symbol may hold colons and slashes (`GET /orders/:id`), and a Windows path starts with a drive and a colon.
  const colon = target.indexOf(":", /^[a-z]:[\\/]/i.test(target) ? 2 : 0);
  if (colon < 0) return pathInRoot(root, target, "target");
  return pathInRoot(root, target.slice(0, colon), "target") + target.slice(colon);
}

function includedFolders(root: string, typed: string[]): string[] {
  const folders = typed.map((folder) => pathInRoot(root, folder, "included folder"));
  const missing = folders.find((folder) => !existsSync(path.join(root, folder)));
  if (missing !== undefined) {
    const cure = "Give one folder at a time, relative to the analysed folder.";
    throw new InputError("path_not_found", `The included folder ${missing} does not exist. ${cure}`);
  }
  return folders.includes(".") ? [] : folders;
}

function gitPrefixOf(root: string, given: string | undefined): string {
  const folder = (given ?? relativeTo(findGitTop(root) ?? root, root)).replace(/\/$/, "");
  return folder && `${folder}/`;
}
