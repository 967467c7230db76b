import { CommanderError } from "commander";
import { OutputError, TestInsightError } from "../errors.js";
import { printable } from "../report/view/printable.js";

// A failed write is dealt with in its callback. Unheard, the event would end the process with a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

/** Resolves once the text is flushed: to false if the reader has gone, as `head` does when it has enough. */
export function print(text: string, stream: NodeJS.WriteStream = process.stdout): Promise<boolean> {
  return new Promise((resolve, reject) => {
    stream.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve(true);
      else if (stream === process.stderr || /^(EPIPE|EOF|ERR_STREAM_DESTROYED)$/.test(error.code ?? "")) resolve(false);
      else {
        const message = `Cannot write to standard output: ${error.message}. Check where it is redirected to.`;
        reject(new OutputError("write_failed", message));
      }
    });
  });
}

/** Prints lines that may quote the repository or the user's input. */
export async function printNote(lines: string[], stream: NodeJS.WriteStream): Promise<void> {
  if (lines.length === 0) return;
  const { redactText } = await import("../report/redact.js");
  await print(lines.map((line) => `${printable(redactText(line))}\n`).join(""), stream);
}

/** Prints one message without a stack trace, and gives the exit code. */
export async function printError(error: unknown): Promise<2 | 3> {
  const [message, exitCode] = describe(error);
  // A CI runner obeys a line that starts with `::`, even after spaces.
  const [first, ...rest] = message.split(/\r?\n/);
  await printNote(
    [`test-insight: ${first}`, ...rest.map((line) => `  ${line.replace(/^\s*(?=::)/, "> ")}`)],
    process.stderr,
  );
  return exitCode;
}

function describe(error: unknown): [message: string, exitCode: 2 | 3] {
  if (error instanceof TestInsightError) return [error.message, error.exitCode];
  if (error instanceof CommanderError) {
    return [`${error.message.replace(/^error: /, "")}\nRun test-insight --help for the flags.`, 2];
  }
  if (process.env.TEST_INSIGHT_DEBUG && error instanceof Error) return [error.stack ?? error.message, 3];
  const cure = "This is a fault of test-insight. Run it again with TEST_INSIGHT_DEBUG=1, and report what that prints.";
  return [`Internal error: ${error instanceof Error ? error.message : String(error)}\n${cure}`, 3];
}
