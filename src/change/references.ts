import { words } from "../collections.js";
import {
  EXPR_SIZE,
  type ExprId,
  type FileIndex,
  type Import,
  NOTHING,
  Op,
  REF_SIZE,
  RefField,
  USE_MASK,
  Use,
} from "../languages/file-index.js";

/** What a reference is built from, as far as one file shows it. */
export type Mention =
  { kind: "import"; imported: Import } | { kind: "definition" | "global" | "member" | "text"; name: string };

export interface Reference {
  /** The nearest enclosing definition that has a symbol; 0 for top-level code. */
  owner: number;
  expr: ExprId;
  use: Use;
  flags: number;
  line: number;
}

export function* referencesIn({ refs, definitions }: FileIndex): Generator<Reference> {
  for (let at = 0; at < refs.length; at += REF_SIZE) {
    let owner = refs[at + RefField.Owner];
    while (owner > 0 && definitions[owner].symbol === null) owner = definitions[owner].parent;
    const use = refs[at + RefField.Use];
    yield {
      owner,
      expr: refs[at + RefField.Expr],
      use: use & USE_MASK,
      flags: use & ~USE_MASK,
      line: refs[at + RefField.Line],
    };
  }
}

const TWO_EXPRESSIONS = new Set([
  Op.Index,
  Op.Call,
  Op.New,
  Op.Either,
  Op.List,
  Op.Collection,
  Op.Concat,
  Op.Returning,
  Op.Composite,
]);
const ONE_EXPRESSION = new Set([
  Op.Member,
  Op.Instance,
  Op.Subclass,
  Op.Named,
  Op.Sequence,
  Op.Record,
  Op.Element,
  Op.Item,
  Op.Shape,
]);

/** The names and texts in an expression. A local variable ends the walk: what it was given has references of its own. */
export function* mentionsIn(index: FileIndex, root: ExprId): Generator<Mention> {
  const { exprs, strings } = index;
  const pending = new Set([root]);
  for (const expr of pending) {
    if (expr <= NOTHING) continue;
    const at = expr * EXPR_SIZE;
    const [op, first, second] = [exprs[at] as Op, exprs[at + 1], exprs[at + 2]];
    if (op === Op.Import) yield { kind: "import", imported: index.imports[first] };
    else if (op === Op.Definition) yield { kind: "definition", name: index.definitions[first].name };
    else if (op === Op.Global) yield { kind: "global", name: strings[first] };
    else if (op === Op.Text) yield { kind: "text", name: strings[first] };
    else if (op === Op.Member) yield { kind: "member", name: strings[second] };
    if (ONE_EXPRESSION.has(op) || TWO_EXPRESSIONS.has(op)) pending.add(first);
    if (TWO_EXPRESSIONS.has(op)) pending.add(second);
  }
}

interface Mentioned {
  mention: Mention;
  owners: Set<number>;
}

const mentioned = new WeakMap<FileIndex, Mentioned[]>();

/** The definitions, by number, whose code or declaration has such a mention. */
export function ownersMentioning(index: FileIndex, matches: (mention: Mention) => boolean): Set<number> {
  const all = mentioned.get(index) ?? distinctMentions(index);
  mentioned.set(index, all);
  return new Set(all.filter(({ mention }) => matches(mention)).flatMap(({ owners }) => [...owners]));
}

function distinctMentions(index: FileIndex): Mentioned[] {
  const found = new Map<Import | string, Mentioned>();
  const visit = (owner: number, expr: ExprId): void => {
    for (const mention of mentionsIn(index, expr)) {
      const key = mention.kind === "import" ? mention.imported : `${mention.kind} ${mention.name}`;
      found.getOrInsertComputed(key, () => ({ mention, owners: new Set<number>() })).owners.add(owner);
    }
  };
  // An import statement is no use of what it binds.
  for (const { owner, expr, use } of referencesIn(index)) if (use !== Use.Load || owner > 0) visit(owner, expr);
  index.definitions.forEach(({ symbol, value, parameters = [], bases = [], decorators = [] }, owner) => {
    if (symbol === null) return;
    const signature = parameters.flatMap(({ type, initial }) => [type, initial ?? NOTHING]);
    for (const expr of [value, ...signature, ...bases, ...decorators]) visit(owner, expr);
  });
  return [...found.values()];
}

export const nameOf = (mention: Mention): string => (mention.kind === "import" ? mention.imported.name : mention.name);

/** Each name that a file takes from a module: by importing it, or as a member of the module. */
export function* namesTaken({ imports, exprs, strings }: FileIndex): Generator<[from: Import, name: string]> {
  for (const imported of imports) if (imported.name !== "*" && !imported.guessed) yield [imported, imported.name];
  for (let at = 0; at < exprs.length; at += EXPR_SIZE) {
    const object = exprs[at + 1] * EXPR_SIZE;
    if (exprs[at] !== Op.Member || exprs[object] !== Op.Import) continue;
    const imported = imports[exprs[object + 1]];
    // In Python the name that is imported may itself be a module.
    const from = imported.name === "*" ? imported : { ...imported, specifier: imported.name };
    yield [from, strings[exprs[at + 2]]];
  }
}

/** The names that a file calls and does not bind. */
export function* calledGlobals({ exprs, strings }: FileIndex): Generator<string> {
  for (let at = 0; at < exprs.length; at += EXPR_SIZE) {
    const callee = exprs[at + 1] * EXPR_SIZE;
    if (exprs[at] === Op.Call && exprs[callee] === Op.Global) yield strings[exprs[callee + 1]];
  }
}

const LISTERS = words("keys entries getOwnPropertyNames dir vars getmembers expect");

/** Whether a file passes a whole module to something that looks at all its names. */
export function listsModule(index: FileIndex): boolean {
  const { refs, exprs, imports } = index;
  for (let at = 0; at < refs.length; at += REF_SIZE) {
    const argument = refs[at + RefField.Expr] * EXPR_SIZE;
    if ((refs[at + RefField.Use] & USE_MASK) !== Use.Argument || exprs[argument] !== Op.Import) continue;
    const [callee] = mentionsIn(index, exprs[refs[at + RefField.Extra] * EXPR_SIZE + 1]);
    if (imports[exprs[argument + 1]].name === "*" && callee && LISTERS.has(nameOf(callee))) return true;
  }
  return false;
}
