import type { ArrowFunctionExpression, Function as FunctionNode, Node } from "oxc-parser";
import { parentOf } from "../../../project/paths.js";
import { callKnown, makeRegex } from "./calls.js";
import { either, isPlain, Maybe, UNKNOWN } from "./values.js";

/** Names to their values, each worked out when it is first needed. */
export type Scope = Map<string, () => Promise<unknown>>;

export interface ModuleContext {
  /** The file, as an absolute path from the analysed folder. */
  file: string;
  /** The exports of another module, or `UNKNOWN`. */
  load(specifier: string): Promise<unknown>;
  /** Counts down the expressions that may still be read, which ends recursion and blow-up alike. */
  budget: { steps: number };
}

class Closure {
  constructor(
    readonly node: ArrowFunctionExpression | FunctionNode,
    readonly scope: Scope,
    readonly evaluator: Evaluator,
  ) {}
}

const MAX_LENGTH = 5000;

/** Works out the constant parts of a config's expressions. It reads the syntax tree and runs nothing. */
export class Evaluator {
  constructor(private readonly context: ModuleContext) {}

  /** Adds the variables and functions that a block declares. */
  declare(statements: Node[], scope: Scope): void {
    for (const statement of statements) {
      const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
      if (node?.type === "FunctionDeclaration" && node.id) scope.set(node.id.name, () => this.evaluate(node, scope));
      if (node?.type !== "VariableDeclaration") continue;
      for (const { id, init } of node.declarations) this.bind(id, () => this.evaluate(init, scope), scope);
    }
  }

  async evaluate(node: Node | null | undefined, scope: Scope): Promise<unknown> {
    if (!node || this.context.budget.steps-- <= 0) return UNKNOWN;
    // Yielding keeps a long chain of operators off the call stack.
    await null;
    const value = await this.valueOf(node, scope);
    return (typeof value === "string" || Array.isArray(value)) && value.length > MAX_LENGTH ? UNKNOWN : value;
  }

  /** A config may be a function that returns it. */
  async settle(value: unknown): Promise<unknown> {
    return value instanceof Closure ? value.evaluator.apply(value, []) : value;
  }

  private async valueOf(node: Node, scope: Scope): Promise<unknown> {
    const read = (inner: Node | null | undefined): Promise<unknown> => this.evaluate(inner, scope);
    switch (node.type) {
      case "Literal":
        return "regex" in node ? (makeRegex(node.regex.pattern, node.regex.flags) ?? UNKNOWN) : node.value;
      case "Identifier":
        return scope.get(node.name)?.() ?? this.globalValue(node.name);
      case "MetaProperty":
        return { url: this.context.file, filename: this.context.file, dirname: this.dir };
      case "TemplateLiteral": {
        const parts = await this.listOf(node.expressions, scope);
        if (parts.some((part) => typeof part !== "string")) return UNKNOWN;
        return node.quasis.map((quasi, at) => `${quasi.value.cooked}${parts[at] ?? ""}`).join("");
      }
      case "BinaryExpression": {
        const [left, right] = [await read(node.left), await read(node.right)];
        return node.operator === "+" && typeof left === "string" && typeof right === "string" ? left + right : UNKNOWN;
      }
      case "ArrayExpression":
        return this.listOf(node.elements, scope);
      case "ObjectExpression":
        return this.tableOf(node.properties, scope);
      case "MemberExpression":
        return memberOf(await read(node.object), await this.keyOf(node.property, node.computed, scope));
      case "ConditionalExpression":
        return either(await read(node.consequent), await read(node.alternate));
      case "LogicalExpression":
        return either(await read(node.right), node.operator === "&&" ? undefined : await read(node.left));
      case "CallExpression":
      case "NewExpression":
        return this.call(node.callee, await this.listOf(node.arguments, scope), scope);
      case "ArrowFunctionExpression":
      case "FunctionExpression":
      case "FunctionDeclaration":
        return new Closure(node, scope, this);
      case "AwaitExpression":
        return read(node.argument);
      case "ChainExpression":
      case "TSAsExpression":
      case "TSSatisfiesExpression":
      case "TSNonNullExpression":
        return read(node.expression);
      default:
        return UNKNOWN;
    }
  }

  private get dir(): string {
    return parentOf(this.context.file) || "/";
  }

  private globalValue(name: string): unknown {
    if (name === "__dirname") return this.dir;
    if (name === "__filename") return this.context.file;
    return name === "undefined" ? undefined : UNKNOWN;
  }

  private bind(pattern: Node, compute: () => Promise<unknown>, scope: Scope): void {
    if (pattern.type === "Identifier") {
      let value: unknown = UNKNOWN;
      let started = false;
      scope.set(pattern.name, async () => {
        if (started) return value;
        started = true;
        value = await compute();
        return value;
      });
    } else if (pattern.type === "AssignmentPattern") {
      this.bind(pattern.left, async () => (await compute()) ?? this.evaluate(pattern.right, scope), scope);
    } else if (pattern.type === "ObjectPattern") {
      for (const property of pattern.properties) {
        if (property.type !== "Property") continue;
        const member = async (): Promise<unknown> =>
          memberOf(await compute(), await this.keyOf(property.key, property.computed, scope));
        this.bind(property.value, member, scope);
      }
    }
  }

  private async keyOf(key: Node, computed: boolean, scope: Scope): Promise<unknown> {
    return !computed && key.type === "Identifier" ? key.name : this.evaluate(key, scope);
  }

  private async listOf(nodes: (Node | null)[], scope: Scope): Promise<unknown[]> {
    const items: unknown[] = [];
    for (const node of nodes) {
      if (node?.type === "SpreadElement") items.push(...[await this.evaluate(node.argument, scope)].flat());
      else items.push(await this.evaluate(node, scope));
    }
    return items;
  }

  private async tableOf(properties: Node[], scope: Scope): Promise<unknown> {
    const entries: [string, unknown][] = [];
    for (const property of properties) {
      if (property.type === "SpreadElement") {
        const spread = await this.evaluate(property.argument, scope);
        if (isPlain(spread)) entries.push(...Object.entries(spread));
      } else if (property.type === "Property") {
        const key = await this.keyOf(property.key, property.computed, scope);
        if (typeof key === "string" && !IRRELEVANT.test(key))
          entries.push([key, await this.evaluate(property.value, scope)]);
      }
    }
    return Object.fromEntries(entries);
  }

  private async call(callee: Node, args: unknown[], scope: Scope): Promise<unknown> {
    const isMethod = callee.type === "MemberExpression";
    const name = await this.keyOf(isMethod ? callee.property : callee, isMethod && callee.computed, scope);
    if (name === "require" && typeof args[0] === "string") return this.context.load(args[0]);
    const receiver = isMethod ? await this.evaluate(callee.object, scope) : undefined;
    if (Array.isArray(receiver)) return this.callOnList(receiver, name, args);
    const called = isMethod ? memberOf(receiver, name) : await this.evaluate(callee, scope);
    if (called instanceof Closure) return called.evaluator.apply(called, args);
    const settled: unknown[] = [];
    for (const arg of args) settled.push(await this.settle(arg));
    return typeof name === "string" ? callKnown(name, settled, this.dir) : (settled.find(isPlain) ?? UNKNOWN);
  }

  private async callOnList(list: unknown[], method: unknown, args: unknown[]): Promise<unknown> {
    const [callback] = args;
    if (method === "concat") return list.concat(...args);
    if (method === "filter") return list.map((item) => new Maybe(item));
    if ((method !== "map" && method !== "flatMap") || !(callback instanceof Closure)) return UNKNOWN;
    const mapped: unknown[] = [];
    for (const item of list) {
      const result = await callback.evaluator.apply(callback, [item instanceof Maybe ? item.value : item]);
      mapped.push(item instanceof Maybe ? new Maybe(result) : result);
    }
    return mapped;
  }

  private async apply({ node, scope: outer }: Closure, args: unknown[]): Promise<unknown> {
    const scope: Scope = new Map(outer);
    for (const [at, parameter] of node.params.entries()) this.bind(parameter, async () => args[at], scope);
    if (node.body?.type !== "BlockStatement") return this.evaluate(node.body, scope);
    this.declare(node.body.body, scope);
    const results = await this.listOf(node.body.body.flatMap(returnedBy), scope);
    return results.length > 0 ? results.reduce(either) : UNKNOWN;
  }
}

/** Settings that never bear on tests, and whose imports would be costly to read. */
const IRRELEVANT = /^(plugins|coverage|build|server|reporters?|execArgv|use|webServer)$/;

export function memberOf(owner: unknown, key: unknown): unknown {
  // A URL is held as its path.
  if (typeof owner === "string" && (key === "pathname" || key === "href")) return owner;
  if (!isPlain(owner) || typeof key !== "string") return UNKNOWN;
  return Object.hasOwn(owner, key) ? owner[key] : undefined;
}

/** What a statement may return, on any of its branches. */
function returnedBy(statement: Node | null): Node[] {
  switch (statement?.type) {
    case "ReturnStatement":
      return statement.argument ? [statement.argument] : [];
    case "BlockStatement":
      return statement.body.flatMap(returnedBy);
    case "IfStatement":
      return [statement.consequent, statement.alternate].flatMap(returnedBy);
    case "SwitchStatement":
      return statement.cases.flatMap((branch) => branch.consequent.flatMap(returnedBy));
    default:
      return [];
  }
}
