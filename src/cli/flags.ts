import { type Command, InvalidArgumentError, Option } from "commander";
import { type Format, formats } from "../report/formats.js";
import type { Lang, Mode, Priority } from "../report/types/common.js";
import type { ScannerName } from "../request/settings.js";
import { LANGS, MODES, PRIORITIES, SCANNERS } from "../request/shapes.js";

/** A flag that was not given is undefined, so that the config file can set it. */
export interface AnalysisFlags {
  mode?: Mode;
  target?: string[];
  workingTree?: boolean;
  base?: string;
  head?: string;
  diff?: string;
  includeDirs?: string[];
  excludeDirs?: string[];
  coverage?: string[];
  results?: string[];
  format?: (Format | "both")[];
  output?: string;
  force?: boolean;
  generateDrafts?: boolean;
  lang?: Lang;
  maxTargets?: number;
  maxTests?: number;
  maxPropagation?: number;
  failOn?: Priority;
  baseline?: string;
  strict?: boolean;
  config?: string | false;
  scanner?: ScannerName;
  cacheDir?: string;
  cache?: boolean;
  perfBudgetMs?: number;
}

const FORMAT_NAMES = ["both", ...Object.keys(formats)];

const FORMAT_HELP =
  "as files: both (the default: markdown and json), html, sarif, matrix; on standard output: text, tests, github; " +
  "repeatable";

/** An unset shell variable arrives as an empty value, which must not pass for a default. */
function text(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It is empty.");
  return value;
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, text(value)];
}

function format(value: string, earlier?: string[]): string[] {
  if (FORMAT_NAMES.includes(value)) return repeated(value, earlier);
  throw new InvalidArgumentError(`Allowed choices are ${FORMAT_NAMES.join(", ")}; repeat the flag for several.`);
}

function count(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError("It must be a whole number, 0 or more.");
  return Number(value);
}

function choice(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices);
}

/** Adds `[repo]` and the flags of `AnalysisFlags`. The last help group stays open for the command's own flags. */
export function addAnalysisFlags(command: Command): Command {
  return command
    .argument("[repo]", "the folder to analyse", text, ".")

    .optionsGroup("What to analyse:")
    .addOption(choice("--mode <mode>", "by default change with a change flag, target with --target, else all", MODES))
    .option("--target <path[:symbol]>", "a file, folder, class or function; repeatable", repeated)
    .addOption(
      new Option("--working-tree", "the uncommitted change, untracked files included").conflicts(["base", "head"]),
    )
    .option("--base <ref>", "the change since the merge base with this revision, up to the working tree", text)
    .option("--head <ref>", "end the change at this commit, which must match the files on disk", text)
    .addOption(
      new Option("--diff <file>", "the change in this patch, already applied; - reads standard input")
        .argParser(text)
        .conflicts(["workingTree", "base", "head"]),
    )
    .option("--include-dirs <folder>", "report only on this folder; repeatable", repeated)
    .option("--exclude-dirs <folder>", "leave this folder out; repeatable", repeated)
    .option("--coverage <file>", "an lcov, Istanbul, Cobertura or Go coverage report; repeatable", repeated)
    .option("--results <file>", "test results as JUnit XML; repeatable", repeated)

    .optionsGroup("Output:")
    .option("--format <format>", FORMAT_HELP, format)
    .option("--output <path>", "a file, a folder, or - for standard output (default: the current folder)", text)
    .option("--force", "replace existing reports; a draft is never replaced")
    .option("--generate-drafts", "write test drafts to tests/generated, or to the --output folder")
    .addOption(choice("--lang <lang>", "the language of the plan", LANGS))
    .option("--max-targets <n>", "targets listed, 0 for all (default: 50)", count)
    .option("--max-tests <n>", "tests listed per target, 0 for all (default: 10)", count)
    .option(
      "--max-propagation <n>",
      "list impacted targets up to this far from the change (default and most: 3)",
      count,
    )

    .optionsGroup("Gate:")
    .addOption(choice("--fail-on <priority>", "exit 1 on an unwaived gap of this priority or higher", PRIORITIES))
    .option("--baseline <report.json>", "an earlier report: show the trend, and fail only on new gaps", text)
    .option("--strict", "exit 1 on any warning")

    .optionsGroup("Other:")
    .option("--config <file>", "the config file (default: test-insight.config.json in the repository)", text)
    .option("--no-config", "read no config file")
    .addOption(choice("--scanner <name>", "the source of repository facts", SCANNERS))
    .option("--cache-dir <folder>", "where parsed files are kept (default: in your user's cache folder)", text)
    .option("--no-cache", "neither read nor write the cache")
    .option("--perf-budget-ms <n>", "warn when the analysis takes longer, 0 for never (default: 60000)", count);
}
