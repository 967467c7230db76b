import type { GapType } from "../report/types/risk.js";
import { anyString, type Check, count, type Fields, flag, is, listOf, oneOf, record, text } from "./checks.js";
import type { Config, RiskRule, Settings, Waiver } from "./settings.js";
import type { AnalyzeOptions, ChangedFileInput, ExternalRisk } from "./types.js";

export const MODES = ["all", "change", "target"] as const;
export const PRIORITIES = ["P0", "P1", "P2"] as const;
export const LANGS = ["en", "zh"] as const;
export const SCANNERS = ["builtin", "dsh-repo-scanner"] as const;

const GAP_TYPES: GapType[] = [
  "no_test_found",
  "weak_test_association",
  "changed_without_test_change",
  "public_api_untested",
  "error_path_untested",
  "boundary_case_unknown",
  "integration_path_untested",
  "coverage_below_threshold",
  "unscannable",
];

const texts = listOf(text);
const percent = is("a number from 0 to 100", (value) => typeof value === "number" && value >= 0 && value <= 100);
const points = is("a whole number from -4 to 4", (value) => Number.isInteger(value) && Math.abs(Number(value)) <= 4);
const day = is(
  "a date as YYYY-MM-DD",
  // The round trip refuses a day that the month lacks, which Date would move into the next month.
  (value) => typeof value === "string" && new Date(value).toJSON()?.slice(0, 10) === value,
);

const riskRule = record<RiskRule>(
  { path: text, symbol: text, impact: points, likelihood: points, reason: text },
  { needs: [["path", "symbol"], ["impact", "likelihood"], ["reason"]] },
);
const waiver = record<Waiver>(
  { target: text, gap_type: oneOf(GAP_TYPES), reason: text, expires: day },
  { needs: [["target"], ["reason"], ["expires"]] },
);

const settings: Fields<Settings> = {
  includeDirs: texts,
  excludeDirs: texts,
  testPatterns: record({ tests: texts, support: texts }),
  maxTargets: count,
  maxTests: count,
  maxPropagation: count,
  perfBudgetMs: count,
  coverage: texts,
  results: texts,
  baseline: text,
  thresholds: record({ lines: percent, branches: percent }),
  riskRules: listOf(riskRule),
  waivers: listOf(waiver),
  failOn: oneOf(PRIORITIES),
  lang: oneOf(LANGS),
  scanner: oneOf(SCANNERS),
  cache: flag,
};

function refuse(keys: string, reason: string): [string, string][] {
  return keys.split(" ").map((key) => [key, `cannot be set in a config file, ${reason}: pass it as a flag`]);
}

export const configShape: Check = record<Config>(
  { $schema: anyString, ...settings },
  {
    refuses: new Map([
      ...refuse("output format cacheDir draftsDir generateDrafts", "since a repository must not decide what we write"),
      ...refuse("force yes", "since a repository cannot give your consent"),
      ...refuse("mode targets base head strict", "since it belongs to one run"),
    ]),
  },
);

const pathOrNull: Check = (value, name) => (value === null ? [] : text(value, name));
const changedFileRecord = record<ChangedFileInput>(
  { status: text, old_path: pathOrNull, new_path: pathOrNull },
  { needs: [["old_path", "new_path"]] },
);
const changedFile: Check = (value, name) => (typeof value === "string" ? text : changedFileRecord)(value, name);

const externalRisk = record<ExternalRisk>(
  { source: text, path: text, symbol: text, level: oneOf(["high", "medium", "low"]), reason: text },
  { needs: [["source"], ["path"], ["level"], ["reason"]] },
);

export const optionsShape: Check = record<AnalyzeOptions>({
  repoPath: text,
  mode: oneOf(MODES),
  targets: texts,
  changedFiles: listOf(changedFile),
  statusText: anyString,
  diffText: anyString,
  gitPrefix: anyString,
  base: text,
  head: text,
  ownPaths: texts,
  externalRisks: listOf(externalRisk),
  config: is("a path or false", (value) => value === false || (typeof value === "string" && value !== "")),
  generateDrafts: flag,
  draftsDir: text,
  cacheDir: text,
  signal: is("an AbortSignal", (value) => value instanceof AbortSignal),
  onProgress: is("a function", (value) => typeof value === "function"),
  ...settings,
});
