import type { Outliner } from "../../../design/dialect.js";
import type { Declaration, FunctionOutline } from "../../../design/outline.js";
import { Excerpt, part } from "../../excerpt.js";
import type { SyntaxNode } from "../../syntax-node.js";
import type { ParsedTree } from "../../tree-sitter.js";
import { readExpression } from "./expressions.js";
import { outlineFunction } from "./statements.js";
import { bindTypeParameters, PREDECLARED, readParameters, readType } from "./types.js";

const DECLARATION = /^(?:func|type|var|const)\b/;

export function fileOutliner(path: string, text: string, parse: (text: string) => ParsedTree): Outliner {
  const lines = text.split("\n");
  const parsed = new Map<number, SyntaxNode | null>();
  return ({ definition: { name, line, endLine } }) => {
    // A member of a group is read with its group, since a constant may repeat the one before it.
    let [start, end] = [line, endLine];
    while (start > 1 && !DECLARATION.test(lines[start - 1])) start--;
    while (start < line && end < lines.length && !lines[end - 1].startsWith(")")) end++;
    const node = parsed.getOrInsertComputed(start, () => {
      const { root, failure } = parse(`${lines.slice(start - 1, end).join("\n")}\n`);
      return failure ? null : (root.children[0] ?? null);
    });
    const source = new Excerpt(path, start - 1);
    if (!node) return undefined;
    if (node.type === "function_declaration" || node.type === "method_declaration") {
      return node.child("name")?.text === name ? outlineDeclared(node, source) : undefined;
    }
    return outlineSpec(node, name, text, source);
  };
}

function outlineDeclared(node: SyntaxNode, source: Excerpt): FunctionOutline {
  const variables = bindTypeParameters(node, source);
  const written = node.child("receiver");
  for (const name of /\[(.*)\]/s.exec(written?.text ?? "")?.[1].split(",") ?? []) {
    source.typeVariables.set(name.trim(), { kind: "variable", name: name.trim(), bound: PREDECLARED.int });
  }
  const [receiver] = readParameters(written, source);
  const typeArguments = variables.length > 0 ? variables : undefined;
  return {
    ...outlineFunction(node, source),
    self: receiver && (receiver.name || "_"),
    receiver: receiver?.type,
    typeArguments,
  };
}

function outlineSpec(group: SyntaxNode, name: string, text: string, source: Excerpt): Declaration | undefined {
  const specs = group.children.flatMap((child) => (child.type.endsWith("_list") ? child.children : child));
  const position = specs.findIndex((one) => one.child("name")?.text === name);
  const spec = specs[position];
  if (!spec || spec.childrenOf("name").length > 1) return undefined;
  if (group.type === "type_declaration") {
    const variables = bindTypeParameters(spec, source);
    const [parameters, bounds] = [variables.map((one) => one.name), variables.map((one) => one.bound)];
    return {
      kind: "type",
      type: readType(part(spec, "type"), source),
      parameters,
      bounds,
      distinct: spec.type === "type_spec",
    };
  }
  const isConstant = group.type === "const_declaration";
  const model = isConstant ? specs.slice(0, position + 1).findLast((one) => one.child("value")) : spec;
  const value = model?.child("value")?.children[0];
  if (!value) return undefined;
  if (value.type === "func_literal") return outlineFunction(value, source);
  if (
    !isConstant &&
    (text.match(new RegExp(`(?<![\\w.])${name} *(?:[-+|]?=(?!=)|\\+\\+)|&${name}\\b`, "g"))?.length ?? 0) > 1
  )
    return undefined;
  const type = model?.child("type");
  source.iota = position;
  return { kind: "variable", value: readExpression(value, source), type: type && readType(type, source) };
}
