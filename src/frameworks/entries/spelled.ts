import { type Def, Kind, type Unit } from "../../graph/model.js";
import { siteAt } from "../../graph/site.js";
import { type ExprId, HOLE, Op, REF_SIZE, RefField, USE_MASK, type Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";

/** The texts and member names that one definition's own code spells out. */
export interface Spelled {
  owner: Def;
  /** With a `HOLE` for each part that is put in at run time. */
  texts: Set<string>;
  members: Set<string>;
}

const ONE_OPERAND = new Set([Op.Local, Op.Member, Op.Named, Op.Sequence, Op.Record, Op.Element, Op.Item]);
const TWO_OPERANDS = new Set([Op.Index, Op.Either, Op.List, Op.Collection, Op.Composite]);

/** Frameworks find code by names in texts. A text whose place cannot be told counts for all of its file. */
export function spelledIn({ references }: Wiring, unit: Unit): Spelled[] {
  const byOwner = new Map<Def, Spelled & { seen: Set<ExprId> }>();
  const of = (owner: Def): Spelled & { seen: Set<ExprId> } =>
    byOwner.getOrInsertComputed(owner, () => ({ owner, texts: new Set(), members: new Set(), seen: new Set() }));
  const placed = new Set<string>();
  const visit = (into: Spelled & { seen: Set<ExprId> }, root: ExprId): void => {
    // A call has a reference of its own, so it is entered only from there.
    for (
      const pending = unit.op(root) === Op.Call ? [unit.first(root), unit.second(root)] : [root];
      pending.length > 0;
    ) {
      const expr = pending.pop() as ExprId;
      if (into.seen.has(expr)) continue;
      into.seen.add(expr);
      const op = unit.op(expr);
      if (op === Op.Text || op === Op.Concat) into.texts.add(patternOf(unit, expr, placed, pending));
      if (op === Op.Member) into.members.add(unit.label(expr));
      if (ONE_OPERAND.has(op) || TWO_OPERANDS.has(op)) pending.push(unit.first(expr));
      if (TWO_OPERANDS.has(op)) pending.push(unit.second(expr));
    }
  };
  const { refs } = unit.index;
  const isTakenOver = references.takenOver.get(unit);
  const ignored = {
    ...of(unit.defs[0]),
    texts: new Set<string>(),
    members: new Set<string>(),
    seen: new Set<ExprId>(),
  };
  for (let at = 0; at < refs.length; at += REF_SIZE) {
    const owner = unit.defs[refs[at + RefField.Owner]];
    const expr = refs[at + RefField.Expr];
    const site = { ...siteAt(owner.node, owner), line: refs[at + RefField.Line] };
    visit(isTakenOver?.(site, expr, (refs[at + RefField.Use] & USE_MASK) as Use) ? ignored : of(owner), expr);
  }
  for (const def of unit.defs) {
    const defaults = (def.definition.parameters ?? []).flatMap(({ initial }) => initial ?? []);
    for (const expr of [def.definition.value, ...defaults]) if (unit.op(expr) !== Op.Call) visit(of(def), expr);
  }
  const loose = [...unit.texts].filter((text) => !placed.has(text) && /^[\w./-]+$/.test(text));
  for (const def of loose.length > 0 ? unit.defs : []) {
    if (def.kind === Kind.Function) for (const text of loose) of(def).texts.add(text);
  }
  return [...byOwner.values()];
}

/** The parts of a concatenation that are not written out are left in `pending`. */
function patternOf(unit: Unit, whole: ExprId, placed: Set<string>, pending: ExprId[]): string {
  let pattern = "";
  for (const parts = [whole]; parts.length > 0;) {
    const part = parts.pop() as ExprId;
    if (unit.op(part) === Op.Concat) parts.push(unit.second(part), unit.first(part));
    else if (unit.op(part) === Op.Text) {
      const text = unit.index.strings[unit.first(part)];
      placed.add(text);
      pattern += text;
    } else {
      pending.push(part);
      pattern += HOLE;
    }
  }
  return pattern;
}
