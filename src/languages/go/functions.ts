import { type ExprId, NOTHING, Op, Trait, UNKNOWN, Use } from "../file-index.js";
import type { SyntaxNode } from "../syntax-node.js";
import { walkStatement } from "./statements.js";
import { baseName, bindTypeParameters, resultValue, typeValue, zeroValue } from "./types.js";
import { visibility, type Walk } from "./walk.js";

/** The standard library recovers from a panic in these. */
const RECOVERED = /^(?:ServeHTTP|String|GoString|Error|Format)$/;
const SKIP_CALL = /^\w+\.Skip(?:f|Now)?\(/;

/** A declaration, a method or a literal. `symbol` names a literal that no function encloses. */
export function defineFunction(w: Walk, node: SyntaxNode, symbol: string | null = null, at = node): ExprId {
  const { b, atTopLevel, returnsError, returned } = w;
  const receiver = node.child("receiver")?.children[0];
  const receiverType = receiver?.child("type");
  const name = node.child("name")?.text ?? symbol?.slice(symbol.lastIndexOf(".") + 1) ?? "";
  const body = node.child("body");
  const firstStatement = body?.children[0]?.children[0];
  const traits =
    visibility(name) |
    (receiver ? Trait.Member : 0) |
    (body ? 0 : Trait.Abstract) |
    (receiver && firstStatement && !RECOVERED.test(name) && node.source.text.startsWith('panic("', firstStatement.start)
      ? Trait.Fails
      : 0) |
    (firstStatement?.type === "expression_statement" && SKIP_CALL.test(firstStatement.text) ? Trait.Skips : 0);
  const owner = receiverType && baseName(receiverType);
  const id = w.define("function", name, symbol ?? (owner ? `${owner}.${name}` : name || "func"), at, traits);
  const definition = b.definitions[id];
  definition.bodyLine = (firstStatement ?? node).line;
  if (owner) definition.receiver = owner;

  const outer = w.pushScope();
  const position = b.enter(id);
  w.atTopLevel = false;
  bindTypeParameters(w, node);
  if (receiver && receiverType && owner) bindReceiver(w, receiver, receiverType, owner);
  for (const declaration of node.child("parameters")?.children ?? []) {
    const element = typeValue(w, declaration.child("type"));
    const type = declaration.type === "variadic_parameter_declaration" ? b.collection(element) : element;
    for (const one of declaration.childrenOf("name")) w.scope.bind(one.text, b.addParameter({ name: one.text, type }));
    if (!declaration.child("name")) b.addParameter({ name: "_", type });
  }
  const result = node.child("result");
  for (const declaration of result?.type === "parameter_list" ? result.children : []) {
    for (const one of declaration.childrenOf("name"))
      w.scope.bind(one.text, b.typedLocal(one.text, zeroValue(w, declaration.child("type") as SyntaxNode)));
  }
  w.returnsError = /\berror\s*,?\s*\)?$/.test(result?.text ?? "");
  w.returned = NOTHING;
  if (body) walkStatement(w, body);
  definition.value = b.declaredOr(resultValue(w, result), b.either(UNKNOWN, w.returned));

  b.leave(position);
  w.scope = outer;
  w.atTopLevel = atTopLevel;
  w.returnsError = returnsError;
  w.returned = returned;
  return b.exprOf(id);
}

function bindReceiver(w: Walk, receiver: SyntaxNode, type: SyntaxNode, owner: string): void {
  const { b } = w;
  for (const parameter of /\[(.*)\]/s.exec(type.text)?.[1].split(",") ?? []) w.scope.bind(parameter.trim(), UNKNOWN);
  const name = receiver.child("name")?.text;
  b.use(w.name(owner), Use.Type, type.line);
  if (name) w.scope.bind(name, b.typedLocal(name, b.instance(w.name(owner), true)));
}

export function declareFunction(w: Walk, node: SyntaxNode): void {
  w.isInTest =
    node.source.text.startsWith("func Test", node.start) && node.child("parameters")?.text === "(t *testing.T)";
  const value = defineFunction(w, node);
  w.isInTest = false;
  const { name, receiver } = w.b.definitions[w.b.first(value)];
  if (receiver) return;
  if (name === "init") w.b.call(Op.Call, value, [], node.line);
  else w.publish(name, value);
}
