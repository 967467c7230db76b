const NO_NODES: SyntaxNode[] = [];

export interface Source {
  text: string;
  lineAt(offset: number): number;
}

/** A node of a tree-sitter tree, copied out of WebAssembly, where each look at it would be a costly call. */
export class SyntaxNode {
  /** Its named children, comments aside, and the tokens that have a field name, such as an operator. */
  children: SyntaxNode[] = NO_NODES;
  /** A hash of the keywords and signs among its children, which are not copied. */
  tokens = 0;

  constructor(
    readonly type: string,
    /** Its role in its parent. */
    readonly field: string | null,
    readonly start: number,
    public end: number,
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

  add(child: SyntaxNode): void {
    if (this.children === NO_NODES) this.children = [child];
    else this.children.push(child);
  }

  child(field: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  childrenOf(field: string): SyntaxNode[] {
    return this.children.filter((child) => child.field === field);
  }
}
