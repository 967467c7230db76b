import { createReadStream } from "node:fs";
import path from "node:path";
import { InputError } from "../errors.js";
import { lineLocator } from "../languages/lines.js";
import { isInside, relativeTo } from "../request/paths.js";

const CHUNK_BYTES = 2 ** 18;
const MAX_LINE_LENGTH = 2 ** 20;
/** JSON is parsed in one piece, which takes several times its size in memory. */
const MAX_JSON_MB = 256;

const ROLES = {
  coverage: {
    title: "coverage report",
    cure: "Give a complete lcov, Istanbul JSON, Cobertura or Go cover profile, as the tool wrote it.",
  },
  results: { title: "results file", cure: "Give a complete JUnit XML file, as the test runner wrote it." },
  baseline: { title: "baseline", cure: "Give the test-insight.json of an earlier run." },
};

/** A report that another run wrote. It is read once, as a stream, so that its size is no limit. */
export class ReportFile {
  /** What to call it, without a path of this machine. */
  readonly name: string;
  /** Its start, by which its format is known. */
  head = "";
  private readonly rest: AsyncGenerator<string>;

  private constructor(
    readonly file: string,
    private readonly role: keyof typeof ROLES,
    { root, signal }: { root: string; signal?: AbortSignal },
  ) {
    this.name = isInside(root, file) ? relativeTo(root, file) || "." : path.basename(file);
    this.rest = this.decode(signal);
  }

  /** Opens `file` for `read`, and closes it whatever happens. */
  static async with<T>(
    file: string,
    role: keyof typeof ROLES,
    request: { root: string; signal?: AbortSignal },
    read: (report: ReportFile) => Promise<T>,
  ): Promise<T> {
    const report = new ReportFile(file, role, request);
    try {
      report.head = (await report.rest.next()).value ?? "";
      if (report.head.includes("\0")) throw report.fault("it is not UTF-8 text (UTF-16, or compressed)");
      if (report.head.trim() === "") throw report.fault("it is empty");
      return await read(report);
    } finally {
      await report.rest.return(undefined);
    }
  }

  fault(cause: string, place?: string): InputError {
    const { title, cure } = ROLES[this.role];
    const where = place === undefined ? this.name : `${this.name} at ${place}`;
    return new InputError(`invalid_${this.role}`, `Cannot read the ${title} ${where}: ${cause}. ${cure}`);
  }

  async *chunks(): AsyncGenerator<string> {
    yield this.head;
    yield* this.rest;
  }

  /** Visits each line that is not blank, trimmed. */
  async eachLine(visit: (line: string, number: number) => void): Promise<void> {
    let number = 0;
    const take = (line: string): void => {
      number++;
      const trimmed = line.trim();
      if (trimmed !== "") visit(trimmed, number);
    };
    let unfinished = "";
    for await (const chunk of this.chunks()) {
      // A CR at the very end may be half of a CRLF.
      const lines = (unfinished + chunk).split(/\r?\n|\r(?!$)/);
      unfinished = lines.pop() ?? "";
      lines.forEach(take);
      if (unfinished.length > MAX_LINE_LENGTH) throw this.fault("the line is longer than 1 MB", `line ${number + 1}`);
    }
    take(unfinished);
  }

  async json(): Promise<unknown> {
    let text = "";
    for await (const chunk of this.chunks()) {
      text += chunk;
      if (text.length > MAX_JSON_MB * 2 ** 20)
        throw this.fault(`it is larger than ${MAX_JSON_MB} MB, the limit for JSON`);
    }
    try {
      return JSON.parse(text);
    } catch {
      throw this.fault("it is not valid JSON", await placeOfJsonFault(text));
    }
  }

  private async *decode(signal: AbortSignal | undefined): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    try {
      for await (const bytes of createReadStream(this.file, { highWaterMark: CHUNK_BYTES, signal })) {
        yield decoder.decode(bytes, { stream: true });
      }
    } catch (error) {
      signal?.throwIfAborted();
      const { code = "" } = error as NodeJS.ErrnoException;
      const causes: Record<string, string> = { ENOENT: "it does not exist", EISDIR: "it is a folder" };
      throw this.fault(causes[code] ?? `the system refuses it (${code})`);
    }
  }
}

/** `JSON.parse` does not say where every fault is. */
async function placeOfJsonFault(text: string): Promise<string | undefined> {
  const { visit } = await import("jsonc-parser");
  let place: string | undefined;
  const onError = (_code: number, offset: number): never => {
    place = `line ${lineLocator(text)(offset)}, column ${offset - text.lastIndexOf("\n", offset - 1)}`;
    throw new SyntaxError(place);
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Thrown above, to stop at the first fault.
  }
  return place;
}
