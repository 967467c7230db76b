import { Command, CommanderError } from "commander";
import { packageVersion } from "../package.js";
import { analyzeCommand } from "./analyze-command.js";
import { type AnalysisFlags, addAnalysisFlags } from "./flags.js";
import { addRunCommand } from "./run-flags.js";
import { printError } from "./terminal.js";

const DESCRIPTION =
  "Says which functions no test reaches, which tests a change needs, and what the missing tests should check. " +
  "Reads JS/TS, Python and Go without running the project.";

const EPILOGUE = `
Examples:
  test-insight                                a plan for the whole repository
  test-insight --working-tree --format text   what your uncommitted edits need
  test-insight --base main --format tests     the test files for this branch
  test-insight --base main --fail-on P0       fail on its riskiest gaps
  test-insight --target src/tax.ts --generate-drafts
  test-insight run --base main                run its tests, after asking

Exit codes:
  0  the analysis is complete
  1  a gap fails --fail-on, or there is a warning under --strict
  2  an argument, path, Git revision or input file is invalid
  3  an output cannot be written, or the scanner or test-insight itself failed`;

function createProgram(): Command {
  const program = new Command("test-insight")
    .usage("[repo] [options]\n       test-insight run [repo] [options]")
    .description(DESCRIPTION)
    .exitOverride()
    .enablePositionalOptions()
    .configureOutput({ outputError: () => {} });
  addAnalysisFlags(program)
    .option("--watch", "print the text summary again whenever a file is saved")
    .version(packageVersion, "-v, --version", "show the version")
    .helpOption("-h, --help", "show this help")
    .addHelpText("after", EPILOGUE)
    .action(async (repo: string, flags: AnalysisFlags & { watch?: boolean }) => {
      if (flags.watch) await (await import("./watch.js")).watchCommand(repo, flags);
      else await analyzeCommand(repo, flags);
    });
  addRunCommand(program);
  return program;
}

export async function runProgram(args: string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    process.exitCode = await printError(error);
  }
}
