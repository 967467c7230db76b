import type { ExprId } from "./file-index.js";

/** The names that a block or function binds. */
export class Scope {
  private names: Map<string, ExprId> | undefined;

  constructor(readonly parent: Scope | null) {}

  bind(name: string, expr: ExprId): ExprId {
    this.names ??= new Map();
    this.names.set(name, expr);
    return expr;
  }

  own(name: string): ExprId | undefined {
    return this.names?.get(name);
  }

  ownValues(): ExprId[] {
    return [...(this.names?.values() ?? [])];
  }

  find(name: string): ExprId | undefined {
    for (let scope: Scope | null = this; scope; scope = scope.parent) {
      const found = scope.names?.get(name);
      if (found !== undefined) return found;
    }
    return undefined;
  }
}
