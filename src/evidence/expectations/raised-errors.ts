import { words } from "../../collections.js";
import type { Term } from "../../graph/term.js";
import type { CodeSymbol, Graph } from "../../graph/types.js";
import { HOLE, Op, Use } from "../../languages/file-index.js";
import { errorNameOf, messageIn } from "./terms.js";

/** What tells one error from another. Either part may be unknown. */
export interface ErrorShape {
  /** Its class, or its Go sentinel. */
  type?: string;
  /** With a `HOLE` for each part that is computed. */
  message?: string;
}

interface MadeError extends ErrorShape {
  /** What makes it, as the code names it. */
  maker: string;
  /** It only adds words to an error that a callee returned. */
  wraps?: boolean;
}

export interface RaisedError extends MadeError {
  line: number;
  /** A function within the symbol raises it, perhaps long after the symbol has returned. */
  isNested: boolean;
}

const GO_MAKERS = words("New Newf Errorf Error Wrap Wrapf");
const GO_VERB = /%[-+# \d.[\]]*[a-zA-Z]/g;

function fromGo(value: Term): MadeError | undefined {
  const parts = value.items.map((item) => (item.op === Op.Named ? item.inner : item));
  const wraps = parts.some(({ name }) => /^err\d?$|Err$/.test(name));
  const named = value.isCall ? parts.find(({ name }) => /^[eE]rr[A-Z]/.test(name))?.name : errorNameOf(value);
  const format = value.isCall ? messageIn(parts) : undefined;
  const maker = named ?? (GO_MAKERS.has(value.inner.name) ? "error" : value.inner.name);
  // A fresh error is no sentinel, unless it holds one.
  const type = maker === "error" && !format?.includes("%w") ? maker : named;
  return maker === "" ? undefined : { maker, wraps, type, message: format?.replace(GO_VERB, HOLE) };
}

function fromException(thrown: Term): MadeError | undefined {
  // As in `const error = new Error(); error.status = 400; throw error`. Any other variable holds what was caught.
  const value = thrown.op === Op.Local ? thrown.inner : thrown;
  const maker = value.isCall ? value.inner.name : "";
  const type = errorNameOf(value);
  if (maker === "" || (value !== thrown && type === undefined)) return undefined;
  return { maker, type, message: type === undefined ? undefined : messageIn(value.items) };
}

/** The errors that it makes and throws or returns. One that it merely passes on is not among them. */
export function errorsRaisedBy(graph: Graph, symbol: CodeSymbol): RaisedError[] {
  return graph.mentionsOf(symbol, Use.Raise).flatMap(({ owner, term, line }) => {
    const error = symbol.file.language === "go" ? fromGo(term) : fromException(term);
    return error ? [{ ...error, line, isNested: owner !== owner.outermost }] : [];
  });
}
