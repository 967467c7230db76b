import type { Node, Program } from "oxc-parser";
import type { Outliner } from "../../../design/dialect.js";
import { at, type Declaration, type FunctionOutline } from "../../../design/outline.js";
import { type Definition, Trait } from "../../file-index.js";
import { dottedName, type FunctionNode, isFunction, keyName } from "../walk.js";
import { outlineClass, outlineEnum, outlineFunction } from "./declarations.js";
import { readExpression } from "./expressions.js";
import type { Source } from "./source.js";
import { bindTypeParameters, namedType, readMembers, readType } from "./types.js";
import { schemaType } from "./zod.js";

const TRANSPARENT = /^(?:TS(?:As|Satisfies|NonNull)Expression|TSTypeAssertion)$/;

const MINIFIED_LINE_LENGTH = 2000;

/** The nodes that lie within a definition's lines and no function there, each with its ancestors, outermost first. */
function nodesAt({ line, endLine, name }: Definition, program: Program, source: Source): Node[][] {
  const found: Node[][] = [];
  const isMinified = source.text.length > MINIFIED_LINE_LENGTH * source.lineAt(program.end - 1);
  const visit = (node: Node, above: Node[]): void => {
    // There every statement is on the definition's line.
    if (isMinified && node.type.endsWith("Declaration") && !source.text.slice(node.start, node.end).includes(name))
      return;
    const [first, last] = [source.lineAt(node.start), source.lineAt(node.end - 1)];
    if (last < line || first > endLine) return;
    const chain = TRANSPARENT.test(node.type) ? above : [...above, node];
    const isWithin = first >= line && last <= endLine;
    if (isWithin && chain !== above) found.push(chain);
    // What starts below the first line is part of the definition, unless decorators or a wrapper come first.
    if (isWithin && (isFunction(node) || (first > line && !/Call|Method|Property|Variable|Assignment/.test(node.type))))
      return;
    if (isWithin && /^TS(?:Interface|TypeAlias)/.test(node.type)) return;
    for (const child of Object.values(node).flat())
      if (typeof child?.type === "string" && "start" in child) visit(child, chain);
  };
  for (const node of program.body) visit(node, []);
  return found;
}

function nameOf(node: Node | undefined): string | undefined {
  if (!node) return undefined;
  if ("key" in node) return keyName(node.key, "computed" in node && node.computed);
  if (node.type === "AssignmentExpression") return dottedName(node.left)?.split(".").at(-1);
  return "id" in node && node.id?.type === "Identifier" ? node.id.name : undefined;
}

export function scriptOutliner(program: Program, source: Source): Outliner {
  return ({ definition }) => {
    const chains = nodesAt(definition, program, source);
    const isNamed = (chain: Node[]): boolean => chain.slice(-2).some((node) => nameOf(node) === definition.name);
    const pick = (test: (node: Node) => boolean): Node[] | undefined => {
      const fitting = chains.filter((chain) => test(chain.at(-1) as Node));
      return fitting.find(isNamed) ?? fitting[0];
    };
    source.typeVariables.clear();
    if (definition.kind === "function") {
      const chain = pick((node) => isFunction(node) && !!node.body);
      return chain && outlineMember(chain, definition, source);
    }
    const kinds =
      definition.kind === "variable"
        ? /^(?:VariableDeclarator|TSEnumDeclaration)$/
        : /^(?:Class[DE]|TS(?:Interface|TypeAlias)D)/;
    const chain = pick((node) => kinds.test(node.type));
    if (chain) return outlineOther(chain, source);
    return definition.kind === "variable"
      ? { kind: "variable", value: at({ line: definition.line, text: "" }, { kind: "unknown" }) }
      : undefined;
  };
}

function outlineMember(chain: Node[], { traits, name, decorators }: Definition, source: Source): FunctionOutline {
  const node = chain.at(-1) as FunctionNode;
  const holder = chain.at(-2);
  for (const outer of chain) if (outer.type.startsWith("Class")) bindTypeParameters(outer, source);
  const outline = outlineFunction(node, source);
  if (traits & Trait.Member) outline.self = "this";
  const isOldClass =
    outline.self && !(traits & Trait.Member) && /^[A-Z]/.test(name) && /\bthis\.\w+ =/.test(source.place(node).text);
  // `Class.helper = function () {}` belongs to the class, unlike what is put on its prototype.
  const isOnOwner = holder?.type === "AssignmentExpression" && !/\.prototype\./.test(dottedName(holder.left) ?? "");
  if (traits & Trait.Constructor || isOldClass) outline.role = "constructor";
  else if (traits & Trait.Getter) outline.role = "getter";
  else if (traits & Trait.Setter) outline.role = "setter";
  else if (traits & Trait.Static || isOnOwner) outline.role = "static";
  outline.isField = holder?.type === "PropertyDefinition";
  outline.wrapped = holder?.type === "CallExpression" || holder?.type === "NewExpression" || decorators !== undefined;
  return outline;
}

function outlineOther(chain: Node[], source: Source): Declaration | undefined {
  const node = chain.at(-1) as Node;
  switch (node.type) {
    case "ClassDeclaration":
    case "ClassExpression":
      return outlineClass(node, source);
    case "TSEnumDeclaration":
      return outlineEnum(node, source);
    case "TSTypeAliasDeclaration":
      return {
        kind: "type",
        parameters: bindTypeParameters(node, source),
        type: readType(node.typeAnnotation, source),
      };
    case "TSInterfaceDeclaration": {
      const parameters = bindTypeParameters(node, source);
      const bases = (node.extends ?? []).map(({ expression, typeArguments }) =>
        namedType(expression, typeArguments?.params.map((one) => readType(one, source)) ?? [], source),
      );
      return { kind: "type", parameters, type: readMembers(node.body.body, bases, source) };
    }
    case "VariableDeclarator": {
      const name = nameOf(node);
      const holder = chain.at(-2);
      const isFixed =
        (holder?.type === "VariableDeclaration" && holder.kind === "const") || !isAssignedAgain(name, source.text);
      const value =
        node.init && name && isFixed ? readExpression(node.init, source) : at(source.place(node), { kind: "unknown" });
      return { kind: "variable", value, type: schemaType(value, source.path) };
    }
    default:
      return undefined;
  }
}

function isAssignedAgain(name: string | undefined, text: string): boolean {
  const word = name?.replaceAll("$", "\\$");
  const assignment = new RegExp(
    `(?<![\\w$.])${word}\\s*(?:[-+*/|&?]{0,2}=(?![=>])|\\+\\+|--)|(?:\\+\\+|--)${word}\\b`,
    "g",
  );
  return (text.match(assignment)?.length ?? 0) > 1;
}
