import { append } from "../collections.js";
import { ExprTable } from "./expr-table.js";
import {
  type Definition,
  type Export,
  type ExprId,
  type FileIndex,
  type Import,
  NOTHING,
  Op,
  type Parameter,
  REF_SIZE,
  RefField,
  RefFlag,
  Trait,
  UNKNOWN,
  USE_MASK,
  Use,
} from "./file-index.js";
import { noteBuiltFlag, noteFlags } from "./flags.js";

/** Where in a file the walk is. Restored when it leaves a definition or a branch. */
export interface Position {
  owner: number;
  flags: number;
  depth: number;
}

const ALIASES = new Set([Op.Global, Op.Import, Op.Member, Op.Instance]);

/** Collects one `FileIndex`. Each language's walker decides what its syntax means; this keeps the books. */
export class IndexBuilder extends ExprTable {
  readonly definitions: Definition[] = [];
  readonly imports: Import[] = [];
  readonly exports: Export[] = [];
  /** The definition whose code is being walked. */
  owner = 0;
  flags = 0;
  private depth = 0;
  private readonly refs: number[] = [];
  private readonly definitionExprs: ExprId[] = [];
  private readonly lastReader: number[] = [];
  private readonly topLevel = new Map<string, ExprId[]>();
  private readonly reassigned: [name: string, value: ExprId][] = [];
  private readonly globals = new Map<string, ExprId>();
  private readonly declaredLocals = new Set<ExprId>();
  private readonly fields = new Map<number, Map<string, ExprId>>();

  constructor(lineCount: number) {
    super();
    this.define("module", "", null, 1, lineCount);
    this.definitions[0].parent = -1;
  }

  get current(): Definition {
    return this.definitions[this.owner];
  }

  define(
    kind: Definition["kind"],
    name: string,
    symbol: string | null,
    line: number,
    endLine: number,
    traits = 0,
  ): number {
    const definition: Definition = {
      kind,
      name,
      symbol,
      parent: this.owner,
      line,
      endLine,
      bodyLine: line,
      traits,
      hash: 0,
      value: NOTHING,
      branches: 0,
      nesting: 0,
    };
    const id = this.definitions.push(definition) - 1;
    this.definitionExprs.push(this.expr(Op.Definition, id));
    return id;
  }

  exprOf(definition: number): ExprId {
    return this.definitionExprs[definition];
  }

  override text(value: string): ExprId {
    noteFlags(this, value);
    return super.text(value);
  }

  override joined(left: ExprId, right: ExprId): ExprId {
    noteBuiltFlag(this, left);
    return super.joined(left, right);
  }

  addImport(entry: Import): ExprId {
    return this.expr(Op.Import, this.imports.push(entry) - 1);
  }

  /** A name that no enclosing function binds. It becomes the file's own binding in `finish`, if there is one. */
  freeName(name: string): ExprId {
    let expr = this.globals.get(name);
    if (expr === undefined) {
      expr = this.global(name);
      this.globals.set(name, expr);
    }
    return expr;
  }

  bindTopLevel(name: string, value: ExprId): void {
    append(this.topLevel, name, value);
  }

  /** Adds to what a variable of the file can hold, wherever that is declared. */
  reassignTopLevel(name: string, value: ExprId): void {
    this.reassigned.push([name, value]);
  }

  /** What the file has bound to this name so far. */
  topLevelBindings(name: string): ExprId[] | undefined {
    return this.topLevel.get(name);
  }

  /** The definition that this binding names, unless it is only another name for what exists elsewhere. */
  ownDefinition(binding: ExprId | undefined): number | undefined {
    if (binding === undefined || this.opOf(binding) !== Op.Definition) return undefined;
    const { kind, value } = this.definitions[this.first(binding)];
    return kind === "variable" && ALIASES.has(this.opOf(value)) ? undefined : this.first(binding);
  }

  /** A local whose declared type says more than what is assigned to it. Other types leave it open. */
  typedLocal(name: string, type: ExprId): ExprId {
    if (!this.isInformative(type)) return this.local(name);
    const local = this.local(name, type);
    this.declaredLocals.add(local);
    return local;
  }

  isDeclared(local: ExprId): boolean {
    return this.declaredLocals.has(local);
  }

  override assignLocal(local: ExprId, value: ExprId): void {
    if (!this.declaredLocals.has(local) || this.isCode(value)) super.assignLocal(local, value);
  }

  /** The local that holds a field of this class. */
  field(owner: number, name: string, type: ExprId = UNKNOWN): ExprId {
    let fields = this.fields.get(owner);
    if (!fields) {
      fields = new Map();
      this.fields.set(owner, fields);
    }
    let local = fields.get(name);
    if (local === undefined) {
      local = this.typedLocal(name, type);
      fields.set(name, local);
    }
    return local;
  }

  /** Adds a parameter to the current function, and gives the local that holds it. */
  addParameter(parameter: Parameter): ExprId {
    const definition = this.current;
    definition.parameters ??= [];
    const position = definition.parameters.push(parameter) - 1;
    const local = this.local(parameter.name, this.expr(Op.Parameter, this.owner, position));
    if (this.isInformative(parameter.type)) this.declaredLocals.add(local);
    return local;
  }

  enter(owner: number, flags = 0): Position {
    const position = this.position();
    if (this.definitions[owner].symbol !== null) this.depth = 0;
    this.owner = owner;
    this.flags = flags;
    return position;
  }

  /** `decisions` is how many ways through the function this branch adds. */
  enterBranch(decisions = 1, flags: number = RefFlag.Conditional): Position {
    const position = this.position();
    let definition = this.current;
    while (definition.symbol === null && definition.parent >= 0) definition = this.definitions[definition.parent];
    definition.branches += decisions;
    definition.nesting = Math.max(definition.nesting, ++this.depth);
    this.flags |= flags;
    return position;
  }

  position(): Position {
    return { owner: this.owner, flags: this.flags, depth: this.depth };
  }

  leave(position: Position): void {
    this.owner = position.owner;
    this.flags = position.flags;
    this.depth = position.depth;
  }

  /** Records a reference, whatever its expression. */
  note(expr: ExprId, use: Use, line: number, extra = 0): void {
    this.refs.push(this.owner, expr, use | this.flags, line, extra);
  }

  /** Records a use of each part of `expr` that can name code. A call has recorded itself. */
  use(expr: ExprId, use: Use, line: number, extra = 0): void {
    switch (this.opOf(expr)) {
      case Op.Definition:
      case Op.Import:
      case Op.Global:
      case Op.Member:
      case Op.Index:
        if (use === Use.Read || use === Use.Type) {
          const reader = (this.owner << 8) | this.flags | use;
          while (this.lastReader.length <= expr) this.lastReader.push(-1);
          if (this.lastReader[expr] === reader) return;
          this.lastReader[expr] = reader;
        }
        this.note(expr, use, line, extra);
        return;
      case Op.Either:
        this.use(this.first(expr), use, line, extra);
        this.use(this.second(expr), use, line, extra);
        return;
      case Op.Named:
        this.use(this.first(expr), use, line, extra);
        return;
      case Op.Local:
        this.useParameter(expr, use, extra);
        // A module that was only given a name is passed on here.
        if (use === Use.Argument && this.opOf(this.first(expr)) === Op.Import)
          this.note(this.first(expr), Use.Value, line);
        return;
      default:
    }
  }

  /** What these lines would do on load, imports aside, is done by the current definition instead. */
  adoptLoadTimeCode(firstLine: number, lastLine: number): void {
    const { refs } = this;
    for (let at = 0; at < refs.length; at += REF_SIZE) {
      const line = refs[at + RefField.Line];
      if (line < firstLine || line > lastLine || (refs[at + RefField.Use] & USE_MASK) === Use.Load) continue;
      refs[at + RefField.Use] &= ~RefFlag.AtLoad;
      refs[at + RefField.Owner] ||= this.owner;
    }
  }

  private useParameter(local: ExprId, use: Use, member: ExprId): void {
    const parameter = this.parameterIn(local);
    if (parameter) this.markParameter(parameter, use, member);
  }

  private parameterIn(local: ExprId): Parameter | undefined {
    let held = this.first(local);
    while (this.opOf(held) === Op.Either) held = this.first(held);
    return this.opOf(held) === Op.Parameter
      ? this.definitions[this.first(held)].parameters?.[this.second(held)]
      : undefined;
  }

  /** A member is taken by this computed name, which the function's callers may spell. */
  noteMemberKey(key: ExprId): void {
    const parameter = this.opOf(key) === Op.Local ? this.parameterIn(key) : undefined;
    if (parameter) parameter.namesMember = true;
  }

  /** `_member` is what receives it in a `Store`. */
  protected markParameter(parameter: Parameter, use: Use, _member: ExprId): void {
    if (use === Use.Call) parameter.called = true;
    if (use === Use.Argument || use === Use.Store || use === Use.Value) parameter.escapes = true;
  }

  call(op: Op.Call | Op.New, callee: ExprId, args: ExprId[], line: number, endLine = line): ExprId {
    const call = this.expr(op, callee, this.list(args));
    this.note(call, Use.Call, line, endLine);
    if (this.opOf(callee) === Op.Local) this.useParameter(callee, Use.Call, NOTHING);
    else if (this.opOf(callee) === Op.Index) this.noteMemberKey(this.second(callee));
    for (const arg of args) this.use(arg, Use.Argument, line, call);
    return call;
  }

  /** Records `value <operator> number`, with the operands in either order. */
  compare(left: ExprId, operator: string, right: ExprId, line: number): void {
    const isNumber = (expr: ExprId): boolean =>
      this.opOf(expr) === Op.Literal && /^-?[\d.]/.test(this.strings[this.first(expr)]);
    if (isNumber(left) === isNumber(right)) return;
    const mirrored = operator.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<"));
    const parts = isNumber(right) ? [left, this.text(operator), right] : [right, this.text(mirrored), left];
    this.note(this.sequence(parts), Use.Compare, line);
  }

  finish(directives: string[]): FileIndex {
    for (const [owner, fields] of this.fields) {
      this.definitions[owner].value = this.record([...fields].map(([name, local]) => this.named(name, local)));
    }
    for (const [name, value] of this.reassigned) {
      for (const binding of this.topLevel.get(name) ?? []) {
        const definition = this.opOf(binding) === Op.Definition ? this.definitions[this.first(binding)] : undefined;
        if (definition?.kind === "variable") definition.value = this.either(definition.value, value);
      }
    }
    for (const [name, expr] of this.globals) {
      const bindings = this.topLevel.get(name)?.filter((binding) => binding !== expr);
      if (!bindings?.length) continue;
      for (const binding of bindings) {
        if (this.opOf(binding) === Op.Definition) this.definitions[this.first(binding)].traits |= Trait.Mentioned;
      }
      this.redefine(expr, this.anyOf(bindings));
    }
    const { definitions, imports, exports, strings } = this;
    return {
      definitions,
      imports,
      exports,
      strings,
      exprs: new Int32Array(this.exprs),
      refs: new Int32Array(this.refs),
      directives,
    };
  }
}
