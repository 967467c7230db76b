import { at, type Expr, type ExprForm, type Place, type Type } from "../design/outline.js";
import type { SyntaxNode } from "./syntax-node.js";

/** Some lines of a file, parsed by themselves: a design needs few definitions of what may be a long file. */
export class Excerpt {
  /** The type parameters in scope. */
  readonly typeVariables = new Map<string, Type>();
  /** Python: the names that the current function declares `global` or `nonlocal`. */
  outerNames = new Set<string>();
  /** Go: the place of the current constant in its group. */
  iota: number | undefined;

  constructor(
    readonly path: string,
    /** The line of the file that comes before the first of the excerpt. */
    private readonly offset: number,
  ) {}

  line(node: SyntaxNode): number {
    return node.line + this.offset;
  }

  place(node: SyntaxNode): Place {
    return { line: this.line(node), text: node.text };
  }

  expr(node: SyntaxNode, form: ExprForm): Expr {
    return at(this.place(node), form);
  }
}

/** A child that the grammar always gives. */
export function part(node: SyntaxNode, field: string): SyntaxNode {
  return node.child(field) as SyntaxNode;
}

const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\\": "\\",
  "'": "'",
  '"': '"',
  "\n": "",
  a: "\x07",
  b: "\b",
  f: "\f",
  v: "\v",
};

/** The text of a Python or Go string; undefined if it has an escape on which they differ. */
export function unescaped(body: string): string | undefined {
  let isKnown = true;
  const text = body.replace(
    /\\(?:x([0-7][\da-fA-F])|u([\da-fA-F]{4})|(0[0-7]{2})|([\s\S]))/g,
    (whole, hex, unit, octal, sign) => {
      if (!sign) return String.fromCharCode(octal ? Number.parseInt(octal, 8) : Number.parseInt(hex ?? unit, 16));
      isKnown &&= !/[xUN\d]/.test(sign);
      return ESCAPES[sign] ?? whole;
    },
  );
  return isKnown ? text : undefined;
}

/** A number as Python or Go writes it. */
export function numberForm(text: string, float: boolean): ExprForm {
  const digits = text.replaceAll("_", "");
  const value = /^0\d+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
  return (float ? Number.isFinite(value) : Number.isSafeInteger(value))
    ? { kind: "literal", value, float }
    : { kind: "unknown" };
}
