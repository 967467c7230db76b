import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_TIME_LIMIT_MS, PROFILES, type Profile } from "../runner/types.js";
import { type AnalysisFlags, addAnalysisFlags } from "./flags.js";

export interface RunFlags extends AnalysisFlags {
  yes?: boolean;
  profile?: Profile;
  /** In seconds. */
  timeLimit?: number;
  skipCoverage?: boolean;
  pin?: boolean;
}

const MAX_SECONDS = 86_400;

const EPILOGUE = `
Examples:
  test-insight run --mode change --format text    the tests that your uncommitted edits need
  test-insight run --base main --yes              in CI: go or no-go for this branch
  test-insight run --target src/tax.ts --pin      regression tests from what the code does today

Exit codes:
  0  go
  1  no-go
  2  the commands were not confirmed, or an input is invalid
  3  an output cannot be written, or test-insight itself failed`;

function seconds(value: string): number {
  if (/^[1-9]\d*$/.test(value) && Number(value) <= MAX_SECONDS) return Number(value);
  throw new InvalidArgumentError(`It must be a whole number of seconds, from 1 to ${MAX_SECONDS}.`);
}

export function addRunCommand(program: Command): void {
  const command = program.command("run").description("run the selected tests, and recommend go or no-go");
  const profile = "smoke runs the must tests, regression (default) also the should tests, release all";
  addAnalysisFlags(command)
    .optionsGroup("Running:")
    .option("--yes", "run the commands without asking")
    .addOption(new Option("--profile <profile>", profile).choices(PROFILES))
    .option("--time-limit <seconds>", `for all commands together (default: ${DEFAULT_TIME_LIMIT_MS / 1000})`, seconds)
    .option("--skip-coverage", "do not collect coverage")
    .option("--pin", "generate drafts, and expect in them the values that the code gives today")
    .addHelpText("after", EPILOGUE)
    .action(async (repo: string, flags: RunFlags) => {
      // Flags before the word `run` are the main command's, and would be lost without a word.
      const misplaced = program.options.find((one) => program.getOptionValueSource(one.attributeName()) === "cli");
      if (misplaced) command.error(`${misplaced.long} must come after the word run.`);
      await (await import("./run-command.js")).runCommand(repo, flags);
    });
}
