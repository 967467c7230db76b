/** A failure that the user can cure. Its message names the cause and the cure. */
export abstract class TestInsightError extends Error {
  abstract readonly exitCode: 2 | 3;

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** An option, path, patch, report or config file is invalid. */
export class InputError extends TestInsightError {
  override readonly name = "InputError";
  readonly exitCode = 2;
}

/** An output cannot be written. */
export class OutputError extends TestInsightError {
  override readonly name = "OutputError";
  readonly exitCode = 3;
}

/** The chosen scanner is missing, or speaks a schema that we do not. */
export class ScannerError extends TestInsightError {
  override readonly name = "ScannerError";
  readonly exitCode = 3;
}
