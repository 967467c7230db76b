import { type Expr, type Stmt, visitExprs } from "../outline.js";
import type { Secrets } from "../secrets.js";

const squeezed = (name: string): string => name.replace(/[^a-z]/gi, "").toLowerCase();
/** Node takes a while to load HTTP, which a project without routes does not need. */
const statusTexts = (): Record<string, string | undefined> => process.getBuiltinModule("node:http").STATUS_CODES;
let statusByText: Map<string, number> | undefined;

function statusWithText(name: string): number | undefined {
  statusByText ??= new Map(Object.entries(statusTexts()).map(([code, text = ""]) => [squeezed(text), Number(code)]));
  return statusByText.get(squeezed(name));
}

/** Calls that take a status, wherever it stands among their arguments. */
const TAKES_STATUS =
  /^(?:status|sendStatus|code|throw|abort|createError|\w*(?:HTTP|Http|Api|API)\w*(?:Exception|Error)|WriteHeader|Error|Redirect|redirect|(?:Abort\w*|Indented|Pure)?(?:JSON|Status)|String|XML|HTML|Data|json|text|html|body|make_response|\w*Response)$/;
/** Calls and errors that stand for one status. */
const MEANS: [RegExp, number][] = [
  [/^(?:Http404|notFound|NotFound|HttpResponseNotFound)$/, 404],
  [/^(?:PermissionDenied|HttpResponseForbidden)$/, 403],
  [/^HttpResponseBadRequest$/, 400],
  [/^HttpResponseNotAllowed$/, 405],
  [/^(?:redirect|HttpResponseRedirect)$/, 302],
  [/^RedirectResponse$/, 307],
];
const SENDS =
  /^(?:res|response|reply|c|w)\.(?:json|send|end|text|html|render|Write)$|^json\.NewEncoder\(w\)\.Encode$|^fmt\.Fprint/;
const RESPONDS = /^(?:jsonify|render|render_template|JsonResponse|HttpResponse|JSONResponse|Response)$/;

/** `404`, `http.StatusNotFound`, `HttpStatus.NOT_FOUND` or `status.HTTP_404_NOT_FOUND`. */
export function statusNamed(name: string): number | undefined {
  return Number(/^(?:HTTP_)?(\d{3})(?:_|$)/.exec(name)?.[1]) || statusWithText(name.replace(/^Status/, ""));
}

function statusIn(expr: Expr): number | undefined {
  if (expr.kind === "literal")
    return typeof expr.value === "number" && expr.value in statusTexts() ? expr.value : undefined;
  return expr.kind === "member" && /status/i.test(expr.text) ? statusNamed(expr.name) : undefined;
}

/** The status that one statement sets or sends, if it says so itself. `isPlain` is a reply that names none. */
export function answerOf(stmt: Stmt): { status: number; isPlain: boolean } | undefined {
  if (stmt.kind !== "expression" && stmt.kind !== "return" && stmt.kind !== "throw") return undefined;
  const { value } = stmt;
  if (!value) return undefined;
  const stated = (status: number | undefined): { status: number; isPlain: boolean } | undefined =>
    status === undefined ? undefined : { status, isPlain: false };
  if (value.kind === "assign" && /\.status(?:Code|_code)?$/.test(value.target.text))
    return stated(statusIn(value.value));
  if (value.kind === "list" && value.shape === "tuple" && value.items.length > 1)
    return stated(statusIn(value.items[1].value));
  let status: number | undefined;
  let isPlain = false;
  for (const expr of outsideFunctions(value)) {
    const callee = expr.kind === "call" ? expr.callee : stmt.kind === "throw" && expr === value ? expr : undefined;
    const name = callee && "name" in callee ? callee.name : "";
    const args = expr.kind === "call" && TAKES_STATUS.test(name) ? expr.args : [];
    const given = args.filter((arg) => arg.name === undefined || arg.name.startsWith("status"));
    status ??= given.map((arg) => statusIn(arg.value)).find(Boolean);
    status ??= MEANS.find(([pattern]) => pattern.test(name))?.[1];
    status ??= name.endsWith("Exception") ? statusWithText(name.slice(0, -9)) : undefined;
    const mayHide = given.some((arg) => arg.name !== undefined) || /^(?:status|code)$/.test(name);
    // A status that is worked out is not known.
    if (status === undefined && mayHide) return undefined;
    isPlain ||= callee !== undefined && (SENDS.test(callee.text) || (RESPONDS.test(name) && stmt.kind === "return"));
  }
  return stated(status) ?? (isPlain ? { status: 200, isPlain } : undefined);
}

function outsideFunctions(root: Expr): Expr[] {
  const all: Expr[] = [];
  const enclosed = new Set<Expr>();
  visitExprs(root, (expr) => {
    if (expr.kind === "function") visitExprs(expr.outline, (inner) => enclosed.add(inner));
    if (!enclosed.has(expr)) all.push(expr);
  });
  return all;
}

/** One status that a handler states, with the condition nearest around it. */
export interface StatedAnswer {
  stmt: Stmt;
  status: number;
  isPlain: boolean;
  line: number;
  condition: string | undefined;
}

export function lineOf(stmt: Stmt): number {
  return "line" in stmt ? stmt.line : stmt.kind === "expression" ? stmt.value.line : 0;
}

export function statedAnswers(body: Stmt[], secrets: Secrets, condition?: string): StatedAnswer[] {
  const within = (inner: Stmt[], nearest?: string): StatedAnswer[] => statedAnswers(inner, secrets, nearest);
  return body.flatMap((stmt, at): StatedAnswer[] => {
    if (stmt.kind === "if") {
      const test = `\`${secrets.scrub(stmt.test.text)}\``;
      const failing = /^err\w* != nil$/.test(stmt.test.text) ? calleeIn(body[at - 1]) : undefined;
      return [
        ...within(stmt.yes, failing ? `\`${failing}\` fails` : `${test} holds`),
        ...within(stmt.no, `${test} does not hold`),
      ];
    }
    if (stmt.kind === "switch")
      return stmt.arms.flatMap((arm) =>
        within(arm.body, arm.tests[0] ? `\`${secrets.scrub(arm.tests[0].text)}\` holds` : condition),
      );
    if (stmt.kind === "try")
      return [
        ...within([...stmt.body, ...stmt.otherwise], condition),
        ...stmt.handlers.flatMap(({ body: handling, line }) => within(handling, `the code before line ${line} fails`)),
      ];
    if ("body" in stmt) return within(stmt.body, condition);
    const answer = answerOf(stmt);
    return answer ? [{ stmt, ...answer, line: lineOf(stmt), condition }] : [];
  });
}

/** The function whose results a statement keeps. */
function calleeIn(stmt: Stmt | undefined): string | undefined {
  const value = stmt?.kind === "expression" && stmt.value.kind === "assign" ? stmt.value.value : undefined;
  return value?.kind === "call" ? value.callee.text : undefined;
}
