import { words } from "../../../collections.js";
import type {
  ClassOutline,
  Declaration,
  Expr,
  Field,
  FunctionOutline,
  Parameter,
  Stmt,
} from "../../../design/outline.js";
import { type Excerpt, part } from "../../excerpt.js";
import type { SyntaxNode } from "../../syntax-node.js";
import { readExpression } from "./expressions.js";
import { readBlock } from "./statements.js";
import { constrained, readType } from "./types.js";

/** Decorators after which a call still runs the body with the same arguments, and gives its result. */
const TRANSPARENT = words(`staticmethod classmethod property cached_property setter abstractmethod override final
  lru_cache cache no_type_check dataclass define frozen total_ordering unique`);

function lastName(node: SyntaxNode): string {
  return (/^@?\s*([\w.]*)/.exec(node.text) as string[])[1].split(".").at(-1) as string;
}

function readParameters(node: SyntaxNode, source: Excerpt): Parameter[] {
  const parameters: Parameter[] = [];
  let keywordOnly = false;
  for (const one of node.child("parameters")?.children ?? []) {
    const { text } = one.type.endsWith("parameter") ? one.children[0] : one;
    const rest = text.startsWith("**") ? "keywords" : text.startsWith("*") ? "positional" : undefined;
    const [declared, value] = [readType(one.child("type"), source), one.child("value")];
    const type = rest === "positional" ? { kind: "list" as const, element: declared } : declared;
    const initial = value && readExpression(value, source);
    if (!one.type.endsWith("_separator"))
      parameters.push({ name: text.replace(/^\*+/, ""), type, initial, rest, keywordOnly });
    keywordOnly ||= rest !== undefined;
  }
  return parameters;
}

export function outlineFunction(node: SyntaxNode, source: Excerpt): FunctionOutline {
  const { outerNames } = source;
  const line = source.line(node);
  source.outerNames = new Set();
  const code = part(node, "body");
  const body: Stmt[] =
    node.type === "lambda" ? [{ kind: "return", line, value: readExpression(code, source) }] : readBlock(code, source);
  source.outerNames = outerNames;
  const yields = (one: SyntaxNode): boolean =>
    one.type === "yield" || (!/^(?:lambda|function_definition)$/.test(one.type) && one.children.some(yields));
  const generator = code.text.includes("yield") && yields(code);
  return {
    kind: "function",
    line,
    parameters: readParameters(node, source),
    results: [],
    body,
    generator,
    async: node.text.startsWith("async"),
  };
}

export function outlineStatement(outer: SyntaxNode, isMember: boolean, source: Excerpt): Declaration | undefined {
  const node = outer.child("definition") ?? (outer.type === "expression_statement" ? outer.children[0] : outer);
  const decorators = outer.children.filter(({ type }) => type === "decorator").map(lastName);
  if (node.type === "class_definition") return outlineClass(node, decorators, source);
  const value = node.child("right");
  if (value?.type === "lambda") return outlineFunction(value, source);
  if (value && /^(?:assignment|type_alias_statement)$/.test(node.type)) {
    return { kind: "variable", value: readExpression(value, source), type: readType(value, source) };
  }
  if (node.type !== "function_definition") return undefined;
  const outline = outlineFunction(node, source);
  outline.wrapped = !decorators.every((name) => TRANSPARENT.has(name));
  if (!isMember) return outline;
  if (!decorators.includes("staticmethod") && !outline.parameters[0]?.rest)
    outline.self = outline.parameters.shift()?.name;
  if (decorators.some((name) => name === "staticmethod" || name === "classmethod")) outline.role = "static";
  else if (decorators.includes("setter")) outline.role = "setter";
  else if (decorators.some((name) => name.endsWith("property"))) outline.role = "getter";
  else if (part(node, "name").text === "__init__") outline.role = "constructor";
  return outline;
}

/** The default that `field(...)` or `Field(...)` gives. */
function defaultOf(value: Expr | undefined): Expr | undefined {
  if (value?.kind !== "call" || !/(?:^|\.)(?:field|Field|ib)$/.test(value.callee.text)) return value;
  const factory = value.args.find(({ name }) => name?.endsWith("factory"))?.value;
  const given = value.args.find(({ name }) => name === undefined || name === "default")?.value;
  return factory ? { ...value, callee: factory, args: [] } : given?.text === "..." ? undefined : given;
}

function modelOf(bases: string[], decorators: string[], node: SyntaxNode): ClassOutline["model"] {
  if (bases.some((base) => /^(?:Int|Str)?(?:Enum|Flag)$|^(?:Text|Integer)Choices$/.test(base))) return "enum";
  if (bases.includes("Protocol") || /@(?:abc\.)?abstractmethod/.test(node.source.text)) return "abstract";
  if (bases.includes("metaclass") || !decorators.every((name) => TRANSPARENT.has(name))) return "foreign";
  if (bases.includes("BaseModel")) return "validated";
  return decorators.some((name) => /^(?:dataclass|define|frozen)$/.test(name)) ? "data" : undefined;
}

function outlineClass(node: SyntaxNode, decorators: string[], source: Excerpt): Declaration {
  const written = node.child("superclasses")?.children ?? [];
  const baseNames = written.map(lastName);
  const fields: Field[] = [];
  const statics: Field[] = [];
  for (const {
    type,
    children: [member],
  } of part(node, "body").children) {
    if (type !== "expression_statement" || member.type !== "assignment") continue;
    const { text: name } = part(member, "left");
    const [annotation, right] = [member.child("type"), member.child("right")];
    const value = right && readExpression(right, source);
    const field = { name, type: constrained(readType(annotation, source), value), initial: defaultOf(value) };
    const isOptional =
      /NotRequired\[/.test(annotation?.text ?? "") || written.some(({ text }) => text === "total=False");
    if (annotation && !annotation.text.includes("ClassVar")) fields.push({ ...field, optional: isOptional });
    if (value && !name.startsWith("__")) statics.push(field);
  }
  if (baseNames.includes("TypedDict"))
    return { kind: "type", parameters: [], type: { kind: "record", fields, keyed: true } };
  const bases = written
    .filter(
      (base, position) =>
        base.type !== "keyword_argument" && !/^(?:Generic|ABC|object|Protocol)$/.test(baseNames[position]),
    )
    .map((base) => readExpression(base.type === "subscript" ? base.children[0] : base, source));
  return { kind: "class", bases, fields, statics, model: modelOf(baseNames, decorators, node) };
}
