import type { Node } from "oxc-parser";
import { type ExprId, Op, UNKNOWN, Use } from "../file-index.js";
import { evaluate, used } from "./expressions.js";
import { keyName, type Walk } from "./walk.js";

/** Calls `visit` with each name that a pattern declares. */
export function eachName(pattern: Node | null, visit: (name: string) => void): void {
  switch (pattern?.type) {
    case "Identifier":
      visit(pattern.name);
      break;
    case "ObjectPattern":
      for (const property of pattern.properties)
        eachName(property.type === "Property" ? property.value : property, visit);
      break;
    case "ArrayPattern":
      for (const element of pattern.elements) eachName(element, visit);
      break;
    case "AssignmentPattern":
      eachName(pattern.left, visit);
      break;
    case "RestElement":
      eachName(pattern.argument, visit);
      break;
    default:
  }
}

/**
 * Takes `value` apart as the pattern does, and calls `assign` with each leaf and its part.
 * `use` is that of a property which goes straight into a name.
 */
export function destructure(
  w: Walk,
  pattern: Node,
  value: ExprId,
  assign: (leaf: Node, part: ExprId) => void,
  use = Use.Value,
): void {
  const { b } = w;
  switch (pattern.type) {
    case "ObjectPattern":
      for (const property of pattern.properties) {
        if (property.type === "RestElement") {
          b.use(value, Use.Value, w.line(property));
          destructure(w, property.argument, value, assign);
          continue;
        }
        const name = keyName(property.key, property.computed);
        const part =
          name === undefined ? b.expr(Op.Index, value, used(w, property.key, Use.Read)) : b.member(value, name);
        b.use(part, property.value.type === "Identifier" ? use : Use.Value, w.line(property));
        destructure(w, property.value, part, assign);
      }
      break;
    case "ArrayPattern":
      pattern.elements.forEach((element, position) => {
        if (element)
          destructure(w, element, element.type === "RestElement" ? value : b.expr(Op.Item, value, position), assign);
      });
      break;
    case "AssignmentPattern": {
      const position = b.enterBranch(0);
      const fallback = evaluate(w, pattern.right);
      b.use(fallback, Use.Value, w.line(pattern.right));
      b.leave(position);
      destructure(w, pattern.left, b.either(value, fallback), assign);
      break;
    }
    case "RestElement":
      destructure(w, pattern.argument, value, assign);
      break;
    default:
      assign(pattern, value);
  }
}

/** Declares the names of a parameter or a loop variable in the current scope. */
export function bindLocals(w: Walk, pattern: Node, value: ExprId = UNKNOWN): void {
  destructure(w, pattern, value, (leaf, part) => {
    if (leaf.type === "Identifier") w.scope.bind(leaf.name, w.b.local(leaf.name, part));
  });
}
