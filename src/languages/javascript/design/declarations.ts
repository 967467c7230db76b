import type { Class, Node, TSEnumDeclaration } from "oxc-parser";
import {
  at,
  type ClassOutline,
  type Expr,
  type Field,
  type FunctionOutline,
  literal,
  type Parameter,
  type Stmt,
} from "../../../design/outline.js";
import { type FunctionNode, isFunction, keyName, unwrap } from "../walk.js";
import { readExpression } from "./expressions.js";
import type { Source } from "./source.js";
import { readBlock } from "./statements.js";
import { annotationOf, bindTypeParameters } from "./types.js";

export function outlineFunction(node: FunctionNode, source: Source): FunctionOutline {
  bindTypeParameters(node, source);
  const line = source.lineAt(node.start);
  const declared = node.params.filter((one) => one.type !== "Identifier" || one.name !== "this");
  const parameters = declared.map((one, position) => readParameter(one, position, source));
  let body: Stmt[] = [{ kind: "unknown", line }];
  if (node.body?.type === "BlockStatement") body = readBlock(node.body.body, source);
  else if (node.body) body = [{ kind: "return", line, value: readExpression(node.body, source) }];

  const properties = parameters.filter((_, position) => declared[position].type === "TSParameterProperty");
  const isSuperCall = (one: Stmt): boolean =>
    one.kind === "expression" && one.value.kind === "call" && one.value.callee.kind === "super";
  if (properties.length > 0)
    body.splice(body.findIndex(isSuperCall) + 1, 0, ...properties.map(({ name }) => storeProperty(name, line)));
  const self = node.type === "ArrowFunctionExpression" ? undefined : "this";
  return { kind: "function", line, parameters, results: [], body, self, async: node.async, generator: node.generator };
}

function storeProperty(name: string, line: number): Stmt {
  const place = { line, text: name };
  const target = at(place, { kind: "member", object: at(place, { kind: "name", name: "this" }), name });
  return { kind: "expression", value: at(place, { kind: "assign", target, value: at(place, { kind: "name", name }) }) };
}

function readParameter(outer: Node, position: number, source: Source): Parameter {
  const node = outer.type === "TSParameterProperty" ? outer.parameter : outer;
  const target = node.type === "AssignmentPattern" ? node.left : node.type === "RestElement" ? node.argument : node;
  return {
    name: target.type === "Identifier" ? target.name : position === 0 ? "input" : "options",
    type: annotationOf(node.type === "RestElement" ? node : target, source),
    optional: (target as { optional?: boolean }).optional,
    initial: node.type === "AssignmentPattern" ? readExpression(node.right, source) : undefined,
    rest: node.type === "RestElement" ? "positional" : undefined,
    pattern: target.type === "Identifier" ? undefined : readExpression(target, source),
  };
}

export function outlineClass(node: Class, source: Source): ClassOutline {
  bindTypeParameters(node, source);
  const fields: Field[] = [];
  const statics: Field[] = [];
  for (const member of node.body.body) {
    if (member.type === "MethodDefinition" && member.kind === "constructor") {
      for (const one of member.value.params) {
        if (one.type !== "TSParameterProperty") continue;
        const { name, type } = readParameter(one, 0, source);
        fields.push({ name, type, private: (one.accessibility ?? "public") !== "public" });
      }
    }
    if (member.type !== "PropertyDefinition" || (member.value && isFunction(unwrap(member.value)))) continue;
    const name = keyName(member.key, member.computed);
    if (name === undefined) continue;
    const initial = member.value ? readExpression(member.value, source) : undefined;
    const isPrivate = (member.accessibility ?? "public") !== "public";
    (member.static ? statics : fields).push({ name, type: annotationOf(member, source), initial, private: isPrivate });
  }
  const bases = node.superClass ? [readExpression(node.superClass, source)] : [];
  return { kind: "class", bases, fields, statics, model: node.abstract ? "abstract" : undefined };
}

export function outlineEnum(node: TSEnumDeclaration, source: Source): ClassOutline {
  let next: number | undefined = 0;
  const statics = node.body.members.map((member): Field => {
    const place = source.place(member);
    const counted: Expr = next === undefined ? at(place, { kind: "unknown" }) : literal(place, next);
    const initial = member.initializer ? readExpression(member.initializer, source) : counted;
    next = initial.kind === "literal" && typeof initial.value === "number" ? initial.value + 1 : undefined;
    return { name: keyName(member.id, false) ?? "", type: { kind: "any" }, initial };
  });
  return { kind: "class", bases: [], fields: [], statics, model: "enum" };
}
