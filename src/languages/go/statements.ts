import { type ExprId, NOTHING, OPAQUE, Op, RefFlag, UNKNOWN, Use } from "../file-index.js";
import type { SyntaxNode } from "../syntax-node.js";
import { evaluate, used } from "./expressions.js";
import { earlyExitOf, noteSet, walkArm, walkIfSet } from "./guards.js";
import { declareType, typeValue, zeroValue } from "./types.js";
import type { Walk } from "./walk.js";

const FAILURE_CHECK = /^\w*err\w* != nil$/i;
const MAX_EARLY_EXITS = 8;
const NEW_ERROR =
  /^(?:&?(?:\w+\.)?\w+\{|(?:\w+\.)?(?:Errorf|Error|New\w*Err\w*|new\w*Err\w*|Wrapf?)\(|errors\.New\(|(?:\w+\.)?[eE]rr[A-Z]\w*$)/;

export function walkStatement(w: Walk, node: SyntaxNode): void {
  const { b, scope } = w;
  const { children } = node;
  switch (node.type) {
    case "short_var_declaration":
    case "assignment_statement":
    case "receive_statement":
      walkAssignment(w, node);
      return;
    case "var_declaration":
    case "const_declaration":
      for (const spec of specsOf(node)) declareLocals(w, spec);
      return;
    case "type_declaration":
      for (const spec of children) declareType(w, spec);
      return;
    case "return_statement":
      walkReturn(w, children[0]?.children ?? [], node.line);
      return;
    case "statement_list":
      walkList(w, children, 0);
      return;
    case "labeled_statement":
    case "for_clause":
    case "ERROR":
      for (const child of children) walkStatement(w, child);
      return;
    case "range_clause": {
      const collection = used(w, node.child("right") as SyntaxNode, Use.Value);
      const names = node.child("left")?.children ?? [];
      // The first name gets a key, an index, or what a channel or an iterator gives.
      names.forEach((name, at) => {
        if (!node.text.includes(":=")) noteSet(w, evaluate(w, name), name.line);
        w.scope.bind(name.text, b.local(name.text, b.expr(Op.Element, collection, at === 0 ? 1 : 0)));
      });
      return;
    }
    case "block":
    case "for_statement": {
      w.pushScope();
      const position = node.type === "block" ? b.position() : b.enterBranch(1, 0);
      for (const child of children) walkStatement(w, child);
      b.leave(position);
      break;
    }
    case "if_statement":
    case "expression_switch_statement":
    case "type_switch_statement":
    case "select_statement":
      w.pushScope();
      walkChoice(w, node);
      break;
    case "expression_statement":
    case "go_statement":
    case "defer_statement":
      used(w, children[0], Use.Read);
      break;
    case "inc_statement":
    case "dec_statement":
      noteSet(w, used(w, children[0], Use.Read), node.line);
      break;
    default:
      used(w, node, Use.Read);
  }
  w.scope = scope;
}

function walkList(w: Walk, statements: SyntaxNode[], start: number, depth = 0): void {
  for (let at = start; at < statements.length; at++) {
    walkStatement(w, statements[at]);
    const condition = depth < MAX_EARLY_EXITS ? earlyExitOf(statements[at]) : undefined;
    // A `goto` may lead past the check.
    if (condition && !statements.some(({ type }) => type === "labeled_statement")) {
      walkIfSet(w, condition, false, () => walkList(w, statements, at + 1, depth + 1));
      return;
    }
  }
}

export function specsOf(declaration: SyntaxNode): SyntaxNode[] {
  return declaration.children.flatMap((child) => (child.type.endsWith("_list") ? child.children : [child]));
}

/** One value for each of `count` names. Several names for one expression take a call's results, or a value and `ok`. */
export function spread(w: Walk, count: number, values: ExprId[], nodes: SyntaxNode[]): ExprId[] {
  if (values.length !== 1 || count === 1) return values;
  const isCall = nodes[0].type === "call_expression" || nodes[0].type === "type_conversion_expression";
  return Array.from({ length: count }, (_, at) =>
    isCall ? w.b.expr(Op.Item, values[0], at) : at === 0 ? values[0] : NOTHING,
  );
}

function declareLocals(w: Walk, spec: SyntaxNode): void {
  const names = spec.childrenOf("name").filter((name) => name.type === "identifier");
  const nodes = spec.child("value")?.children ?? [];
  const typeNode = spec.child("type");
  const type = typeNode ? zeroValue(w, typeNode) : UNKNOWN;
  const values = spread(
    w,
    names.length,
    nodes.map((node) => used(w, node, Use.Value)),
    nodes,
  );
  names.forEach(({ text }, at) => {
    w.b.assignLocal(w.scope.bind(text, w.b.typedLocal(text, type)), values[at] ?? NOTHING);
  });
}

/** In `init`, setting a variable of the file is as good as its initialiser. */
function walkAssignment(w: Walk, node: SyntaxNode): void {
  const { b } = w;
  const targets = node.child("left")?.children ?? [];
  const name =
    b.current.symbol === "init" && node.type === "assignment_statement" && targets.length === 1 ? targets[0].text : "";
  const variable = w.scope.find(name) === undefined ? b.topLevelBindings(name)?.[0] : undefined;
  const isVariable =
    variable !== undefined &&
    b.opOf(variable) === Op.Definition &&
    b.definitions[b.first(variable)].kind === "variable";
  const position = isVariable ? b.enter(b.first(variable), RefFlag.AtLoad) : b.position();
  assign(w, node, targets);
  b.leave(position);
}

function assign(w: Walk, node: SyntaxNode, targets: SyntaxNode[]): void {
  const { b } = w;
  const right = node.child("right") as SyntaxNode;
  const nodes = right.type === "expression_list" ? right.children : [right];
  const values = spread(
    w,
    targets.length,
    nodes.map((one) => evaluate(w, one)),
    nodes,
  );
  const declares = node.type === "receive_statement" ? node.text.includes(":=") : node.type !== "assignment_statement";
  if (targets.length === 0) b.use(values[0], Use.Read, node.line);
  targets.forEach((target, at) => {
    const value = values[at] ?? UNKNOWN;
    const written = nodes.length === targets.length ? nodes[at] : undefined;
    if (target.type === "selector_expression") {
      const member = evaluate(w, target);
      b.use(value, Use.Store, node.line, member);
      // The field may be a library's.
      if (b.opOf(value) === Op.Composite && b.first(value) !== OPAQUE) b.note(member, Use.Assign, node.line, value);
      noteSet(w, member, node.line, written);
      // A variable of another package.
      if (w.scope.find(target.children[0].text) === undefined) b.use(member, Use.Read, node.line);
      return;
    }
    b.use(value, Use.Value, node.line);
    const name = target.text;
    const held = target.type === "identifier" ? (declares ? w.scope.own(name) : w.scope.find(name)) : undefined;
    // A variable keeps its type, but each `err` is of interest for the call that it came from.
    if (held !== undefined && b.opOf(held) === Op.Local && !(declares && /^err/.test(name))) b.assignLocal(held, value);
    else if (declares) w.scope.bind(name, b.local(name, value));
    else noteSet(w, used(w, target, Use.Read), node.line, written);
  });
}

function walkReturn(w: Walk, nodes: SyntaxNode[], line: number): void {
  const { b } = w;
  const { flags } = b;
  const raises = w.returnsError && NEW_ERROR.test(nodes.at(-1)?.text ?? "");
  if (raises && flags & RefFlag.Conditional) b.flags |= RefFlag.OnFailure;
  const values = nodes.map((node) => used(w, node, Use.Return));
  if (raises) b.note(values[values.length - 1], Use.Raise, line);
  if (values.length === 1) w.returned = b.either(w.returned, values[0]);
  b.flags = flags;
}

/** The labels of a `case`, or the operands of one in a `select`, are evaluated whether or not it is taken. */
function isHead({ field }: SyntaxNode): boolean {
  return field === "value" || field === "communication";
}

/** An `if`, `switch` or `select`: its head, then each arm as a branch. */
function walkChoice(w: Walk, node: SyntaxNode): void {
  const { b } = w;
  const alias = node.child("alias")?.text;
  let subject = UNKNOWN;
  for (const [at, child] of node.children.entries()) {
    if (child.field === "initializer") walkStatement(w, child);
    else if (child.field === "condition" || child.field === "value") subject = used(w, child, Use.Read);
    else if (child.type === "if_statement") walkStatement(w, child);
    else if (child.field !== "alias") {
      const isFailure = child.field === "consequence" && FAILURE_CHECK.test(node.child("condition")?.text ?? "");
      const isLast = child.field === "alternative" || child.type === "default_case";
      const outer = w.pushScope();
      const position = b.enterBranch(isLast ? 0 : 1, RefFlag.Conditional | (isFailure ? RefFlag.OnFailure : 0));
      const types = child
        .childrenOf("type")
        .filter((type) => type.type !== ",")
        .map((type) => typeValue(w, type));
      if (alias) w.scope.bind(alias, b.local(alias, types.length === 1 ? types[0] : subject));
      for (const head of child.children.filter(isHead)) walkStatement(w, head);
      walkArm(w, node, at, () => {
        for (const part of child.children) if (part.field !== "type" && !isHead(part)) walkStatement(w, part);
      });
      b.leave(position);
      w.scope = outer;
    }
  }
}
