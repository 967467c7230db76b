import { type ExprId, Op, Use, ZERO } from "../file-index.js";
import { walkBehind, walkGuarded } from "../flags.js";
import type { SyntaxNode } from "../syntax-node.js";
import { evaluate } from "./expressions.js";
import type { Walk } from "./walk.js";

const TEST_FAILURE = /^t\.(?:Errorf?|Fatalf?|Fail(?:Now)?)$/;

/** Walks an arm of an `if` or a `switch`, behind what it waits for. */
export function walkArm(w: Walk, choice: SyntaxNode, position: number, walk: () => void): void {
  const arm = choice.children[position];
  const condition = choice.type === "if_statement" ? choice.child("condition") : undefined;
  if (w.isInTest && failsTest(arm)) walkGuarded(w.b, [], arm.line, walk);
  else if (!condition)
    walkBehind(
      w.b,
      fallsThrough(choice.children[position - 1]) ? "" : (arm.child("value")?.text ?? ""),
      arm.line,
      walk,
    );
  else if (arm.field === "alternative") walkIfSet(w, condition, false, walk);
  else walkBehind(w.b, condition.text, arm.line, () => walkIfSet(w, condition, true, walk));
}

/** Walks what runs only when the condition has this outcome. */
export function walkIfSet(w: Walk, condition: SyntaxNode, outcome: boolean, walk: () => void): void {
  const states = setWhen(condition, outcome)
    .filter((node) => isOwnState(w, node))
    .map((node) => evaluate(w, node));
  const enter = (at: number): void =>
    at === states.length ? walk() : walkGuarded(w.b, [states[at]], condition.line, () => enter(at + 1));
  enter(0);
}

/** Notes that the code may change a field or a variable of a package, unless it only gives it the zero `value`. */
export function noteSet({ b }: Walk, target: ExprId, line: number, value?: SyntaxNode): void {
  const op = b.opOf(target);
  const isZero = value !== undefined && value.end - value.start <= "false".length && ZERO.test(value.text);
  if (!isZero && (op === Op.Member || op === Op.Global || op === Op.Definition)) b.note(target, Use.Set, line);
}

/** The condition of an `if` that only leaves its block early. What follows runs when it is false. */
export function earlyExitOf(statement: SyntaxNode): SyntaxNode | undefined {
  if (statement.type !== "if_statement" || statement.children.length !== 2) return undefined;
  const last = statement.children[1].children[0]?.children.at(-1);
  return last?.type === "return_statement" || last?.type === "continue_statement" ? statement.children[0] : undefined;
}

/** What cannot be zero when the condition has this outcome. */
function setWhen(node: SyntaxNode, outcome: boolean): SyntaxNode[] {
  const [left, middle, right] = node.children;
  if (node.type === "parenthesized_expression") return setWhen(left, outcome);
  if (node.type === "unary_expression") return left.type === "!" ? setWhen(middle, !outcome) : [];
  if (node.type !== "binary_expression") return outcome ? [node] : [];
  if (middle.type === (outcome ? "&&" : "||")) return [...setWhen(left, outcome), ...setWhen(right, outcome)];
  const isNonZero = outcome ? middle.type === "!=" || middle.type === ">" : middle.type === "==";
  return isNonZero && ZERO.test(right.text) ? [left] : [];
}

/** Decoders and other libraries cannot set a variable of the package, or a field that is not exported. */
function isOwnState(w: Walk, node: SyntaxNode): boolean {
  if (node.type === "identifier") return w.scope.find(node.text) === undefined;
  return node.type === "selector_expression" && /^(?!C\.)[\w.]*\.[a-z]\w*$/.test(node.text);
}

function fallsThrough(arm: SyntaxNode | undefined): boolean {
  return arm?.children.at(-1)?.children.at(-1)?.type === "fallthrough_statement";
}

/** The arm fails the test whenever it is entered, so a passing test runs none of it. */
function failsTest(arm: SyntaxNode): boolean {
  for (const { type, children } of arm.children.at(-1)?.children ?? []) {
    const callee = type === "expression_statement" ? (children[0].children[0]?.text ?? "") : "";
    if (TEST_FAILURE.test(callee)) return true;
    // Any other statement may leave the arm.
    if (!/^(?:expression|assignment)_statement$|_declaration$/.test(type) || /Skip|Exit|panic/.test(callee)) break;
  }
  return false;
}
