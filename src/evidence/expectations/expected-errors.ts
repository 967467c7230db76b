import type { Mention, Term } from "../../graph/term.js";
import type { CodeSymbol, Graph } from "../../graph/types.js";
import { type FileIndex, Op, RefFlag, Use } from "../../languages/file-index.js";
import type { ErrorShape } from "./raised-errors.js";
import type { Stretch } from "./stretches.js";
import { errorNameOf, messageIn, namesAlong } from "./terms.js";

/** Where a test asks for an error: the lines of the code that should fail. */
export interface ExpectedError extends ErrorShape, Stretch {
  /** Go: it asks for a panic, and not for an error value. */
  panics: boolean;
}

const EXPECTS_ERROR =
  /^(toThrow|throws?$|throwsAsync|rejects$|rejected(With)?$|raises|Panics|(Equal)?Errorf?$|Error(Is|As|Contains)|recover$|catch$)|^(assert|expect|should|must|want|check|require|capture|catch)_?\w*(raise|throw|reject|err|fail|panic|exception)/i;
const DENIES = /^(not|(assert|expect|must|check|require)?_?(No|Not|[dD]oesNot|does_not|no_|not_)[A-Z_]\w*)$/;
const SAYS_WHICH = /^(toThrow(Error)?|throws?|rejects|rejectedWith|raises|assertRaises(Regexp?|Message))$/;
const ERROR_COLUMN = /^(err|(want|exp|should|has|is)\w*(Err|Fail)\w*)$/;
const OUTCOME =
  /^([45][0-3]\d|exit_?[cC]ode|returncode|exception|stderr|onError|errorhandler|error|isError|Status(Bad|Un|Forb|Not[FA]|Internal|Method|Conflict|TooMany)\w*)$/;

/** Go's `t.Error` reports a failure. `assert.Error` and `errors.Is` ask for one, and so does reading `err.Error()`. */
function asksInGo({ term, flags }: Mention, names: string[]): boolean {
  const [first, last] = [names[0], names[names.length - 1]];
  if (first === "errors") return /^(Is|As)/.test(last);
  if (last === "Error" && term.args.length === 0) return (flags & RefFlag.OnFailure) === 0;
  if (/^(t|b|f|tb|tt|fmt|http|log)$/.test(first)) return false;
  return (last === "NotNil" && term.args.some(({ name }) => /err/i.test(name))) || EXPECTS_ERROR.test(last);
}

function asksForError(call: Mention, isGo: boolean): boolean {
  const names = namesAlong(call.term);
  if (names.length === 0 || call.term.op === Op.New || call.term.inner.name.startsWith("__")) return false;
  const asks = isGo
    ? asksInGo(call, names)
    : names.some((name) => name !== "Error" && name !== "error" && EXPECTS_ERROR.test(name));
  return asks && !names.some((name) => DENIES.test(name));
}

/** Only the well-known forms say which error; a helper's text may be anything, such as the input. */
function shapeOf(call: Term): ErrorShape {
  const { name } = call.inner;
  const { items } = call;
  if (name === "Is" || name === "ErrorIs") return { type: items.map(errorNameOf).findLast(Boolean) };
  if (name === "assertRaises") return { type: items[0] && errorNameOf(items[0]) };
  if (!SAYS_WHICH.test(name)) return {};
  // Node's assert takes the code first, and a text after that is its own failure message.
  const isNode = name === "rejects" || (name === "throws" && namesAlong(call)[0] !== "expect");
  const wanted = isNode ? items.slice(1, 2) : items.slice(0, 2);
  return { type: wanted[0] && errorNameOf(wanted[0]), message: isNode ? undefined : messageIn(wanted) };
}

/** The first call of a chain: `expect(...)` in `expect(...).rejects.toThrow()`. */
function firstCallOf(call: Term): Term {
  let first = call;
  for (let part = call; part.op === Op.Member || part.isCall; part = part.inner) if (part.isCall) first = part;
  return first;
}

/** A test file looks at a status, an exit code or an error value, which any error on the way may have turned into. */
export function checksOutcome({ strings }: FileIndex): boolean {
  return strings.some((text) => OUTCOME.test(text));
}

/** The errors that one symbol of a test file asks for. */
export function errorsExpectedBy(graph: Graph, holder: CodeSymbol): ExpectedError[] {
  const isGo = holder.file.language === "go";
  const calls = graph.mentionsOf(holder, Use.Call);
  const asking = calls.filter((call) => asksForError(call, isGo));
  const found: [Mention, ErrorShape][] = [
    ...asking.map((call): [Mention, ErrorShape] => [call, shapeOf(call.term)]),
    ...graph.mentionsOf(holder, Use.Catch).map((one): [Mention, ErrorShape] => [one, { type: errorNameOf(one.term) }]),
  ];
  if (isGo) {
    for (const check of graph.mentionsOf(holder, Use.Assert)) found.push([check, {}]);
    // A sentinel that is compared or stands in a table, and a table's column for the error.
    for (const one of [Use.Read, Use.Store, Use.Value, Use.Argument].flatMap((use) => graph.mentionsOf(holder, use))) {
      const { name, op } = one.term;
      if (/^[eE]rr(?!or)[A-Z]/.test(name)) found.push([one, { type: name }]);
      else if (op === Op.Member && ERROR_COLUMN.test(name)) found.push([one, {}]);
    }
  }
  if (found.length === 0) return [];

  const lineOfCall = new Map(calls.map(({ term, line }) => [term.id, line]));
  return found.map(([{ term, line: own, extra }, shape]) => {
    const start = (term.isCall && lineOfCall.get(firstCallOf(term).id)) || own;
    // In Go an error is a value, which any call of the function may have given.
    const { line, endLine } = isGo ? holder.definition : { line: start, endLine: extra };
    return { ...shape, holder, line, endLine, panics: /recover|panic/i.test(term.inner.name) };
  });
}
