import type { Expr, Primitive, Stmt } from "../outline.js";
import { answerOf, lineOf } from "./answers.js";
import { Reader, type Setting } from "./reader.js";
import { type Attempt, type Field, type Sent, sentOf } from "./request.js";

const MAX_ATTEMPTS = 80;
const MAX_CHANGES = 3;
/** They answer 404 themselves when they find nothing. */
const FINDS_OR_REFUSES = /\b\w+_or_404\(/;

/** One request, and what the handler answers to it. */
export interface Outcome {
  sent: Sent;
  status: number;
  stmt: Stmt;
  line: number;
  /** The calls on the way there, of which nothing is known. */
  calls: Expr[];
}

/** Prepares a reader, as the framework would prepare the handler's parameters. */
export type Prepare = (reader: Reader) => void;

/** Follows a handler for one request, until it answers or until a condition cannot be decided. */
class Trial {
  answer: Omit<Outcome, "sent"> | undefined;

  constructor(
    readonly reader: Reader,
    private readonly plainStatus: number | undefined,
  ) {}

  /** Gives whether the handler goes on after these. */
  run(body: Stmt[]): boolean {
    return body.every((stmt) => this.step(stmt) && !this.reader.isBroken);
  }

  private step(stmt: Stmt): boolean {
    const { reader } = this;
    if (stmt.kind === "block" || stmt.kind === "try") return this.run(stmt.body);
    if (stmt.kind === "defer") return true;
    if (stmt.kind === "if") {
      const holds = reader.truthOf(stmt.test);
      return holds !== undefined && !reader.isBroken && this.run(holds ? stmt.yes : stmt.no);
    }
    if (stmt.kind !== "expression" && stmt.kind !== "return" && stmt.kind !== "throw") return false;
    const before = [...reader.calls];
    if (stmt.value) reader.read(stmt.value);
    if (stmt.value && FINDS_OR_REFUSES.test(stmt.value.text)) {
      if (reader.lookUp(stmt.value)) this.answer = { status: 404, stmt, line: lineOf(stmt), calls: before };
      return false;
    }
    const stated = answerOf(stmt);
    const givesData =
      stmt.kind === "return" && stmt.value !== undefined && stmt.value.kind !== "call" && stmt.value.kind !== "await";
    const status =
      stated && !stated.isPlain
        ? stated.status
        : stated
          ? (this.plainStatus ?? 200)
          : givesData
            ? this.plainStatus
            : undefined;
    if (status === undefined) return stmt.kind === "expression";
    // A refusal is made of constants; a reply may be made of anything.
    if (!reader.isBroken)
      this.answer = { status, stmt, line: lineOf(stmt), calls: status < 400 ? reader.calls : before };
    return false;
  }
}

/**
 * Tries the typical request, and then the variations that the handler's conditions suggest, the smallest first.
 * `plainStatus` is that of a returned value, in frameworks that send what is returned.
 */
export function explore(
  body: Stmt[],
  setting: Setting,
  prepare: Prepare,
  plainStatus: number | undefined,
): { typical: Sent; outcomes: Outcome[] } {
  const outcomes = new Map<Stmt, Outcome>();
  const attempts = new Map<string, Attempt>([["[]", { changes: new Map() }]]);
  let typical: Sent | undefined;
  for (const attempt of attempts.values()) {
    const trial = new Trial(new Reader(setting, attempt), plainStatus);
    const { reader } = trial;
    prepare(reader);
    if (!reader.isBroken) trial.run(body);
    const sent: Sent = {
      ...sentOf(setting.method, setting.path, reader.values),
      isForm: reader.body.has("form"),
      isMalformed: attempt.isMalformed,
    };
    if (reader.body.size > 0) sent.body ??= {};
    if (reader.body.has("tested") && Object.keys(sent.body ?? {}).length === 0) trial.answer = undefined;
    typical ??= sent;
    if (trial.answer && !outcomes.has(trial.answer.stmt)) outcomes.set(trial.answer.stmt, { ...trial.answer, sent });
    if (reader.body.has("decoded")) attempts.set("malformed", { changes: new Map(), isMalformed: true });
    for (const [field, value] of attempt.changes.size < MAX_CHANGES ? reader.alternatives : []) {
      const changes = new Map<Field, Primitive>([...attempt.changes, [field, value]]);
      const key = JSON.stringify([...changes].sort());
      if (attempts.size < MAX_ATTEMPTS && !attempts.has(key)) attempts.set(key, { changes });
    }
  }
  return { typical: typical as Sent, outcomes: [...outcomes.values()] };
}
