import { type FlatTree, NODE_SIZE, NodeField } from "./flat-tree.js";

const NO_NODES: SyntaxNode[] = [];

export interface Source {
  text: string;
  lineAt(offset: number): number;
}

/** A grammar's names, by their ids. */
export interface Names {
  types: string[];
  fields: (string | null)[];
}

/** A node of a tree-sitter tree, copied out of WebAssembly, where each look at it would be a costly call. */
export class SyntaxNode {
  constructor(
    readonly type: string,
    /** Its role in its parent. */
    readonly field: string | null,
    readonly start: number,
    readonly end: number,
    /** Its named children, comments aside, and the tokens that have a field name, such as an operator. */
    readonly children: SyntaxNode[],
    /** Where it is in its `FlatTree`. */
    readonly at: number,
    readonly source: Source,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.source.lineAt(this.start);
  }

  get endLine(): number {
    return this.source.lineAt(Math.max(this.start, this.end - 1));
  }

  child(field: string): SyntaxNode | undefined {
    const { children } = this;
    for (let at = 0; at < children.length; at++) if (children[at].field === field) return children[at];
    return undefined;
  }

  childrenOf(field: string): SyntaxNode[] {
    return this.children.filter((child) => child.field === field);
  }
}

/** Gives the root. A node follows its children, so they are the last that were made. */
export function inflate({ nodes }: FlatTree, { types, fields }: Names, source: Source): SyntaxNode {
  const made: SyntaxNode[] = [];
  let height = 0;
  for (let at = 0; at < nodes.length; at += NODE_SIZE) {
    const count = nodes[at + NodeField.ChildCount];
    const children = count === 0 ? NO_NODES : made.slice(height - count, height);
    const type = types[nodes[at + NodeField.Type]];
    const field = fields[nodes[at + NodeField.Field]];
    height -= count;
    made[height++] = new SyntaxNode(
      type,
      field,
      nodes[at + NodeField.Start],
      nodes[at + NodeField.End],
      children,
      at,
      source,
    );
  }
  return made[0];
}

export function commentsOf({ comments }: FlatTree, source: Source): SyntaxNode[] {
  return comments.map(([start, end]) => new SyntaxNode("comment", null, start, end, NO_NODES, -1, source));
}
