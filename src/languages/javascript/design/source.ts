import type { Span } from "oxc-parser";
import type { Place, Type } from "../../../design/outline.js";

/** The file being outlined. */
export class Source {
  /** The type parameters in scope. A later one hides an earlier of its name. */
  readonly typeVariables = new Map<string, Type>();

  constructor(
    readonly path: string,
    readonly text: string,
    readonly lineAt: (offset: number) => number,
  ) {}

  place(node: Span): Place {
    return { line: this.lineAt(node.start), text: this.text.slice(node.start, node.end) };
  }
}
