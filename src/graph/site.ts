import { type ExprId, RefFlag } from "../languages/file-index.js";
import { Mark } from "./edges.js";
import type { Def } from "./model.js";

/** The place from which something is referred to. */
export interface Site {
  from: number;
  /** The definition whose code it is in. */
  owner: Def;
  line: number;
  /** The weight and marks of the edges that leave it. */
  info: number;
  /** For a call in a language that checks it: how many arguments it has. */
  argumentCount?: number;
  /** A member is passed on without its object. */
  isDetached?: boolean;
}

/** How far one step counts. The nearest test is the one most likely to run a function, so doubt adds distance. */
export const Weight = { Step: 2, Conditional: 3, OnFailure: 12, Guess: 2, Blind: 2, Hook: 4, Load: 8 };

/** The weight and marks of an edge that rests on a name alone. */
export const BLIND = Mark.Guess | Mark.Blind | (Weight.Guess + Weight.Blind);

export function weightOf(flags: number): number {
  return (
    Weight.Step +
    (flags & RefFlag.Conditional ? Weight.Conditional : 0) +
    (flags & RefFlag.OnFailure ? Weight.OnFailure : 0)
  );
}

export function guessed(site: Site): Site {
  const { from, owner, line, info, argumentCount, isDetached } = site;
  if (info & Mark.Kept) return site;
  return { from, owner, line, info: (info + Weight.Guess) | Mark.Guess | Mark.Kept, argumentCount, isDetached };
}

/** The site at which a `Member` or `Index` is passed on, marked if that parts a method from its object. */
export function detached(site: Site, member: ExprId): Site {
  const { from, owner, line, info } = site;
  const isDetached = owner.unit.semantics.binders !== undefined && !owner.unit.bound.has(member);
  return isDetached ? { from, owner, line, info, argumentCount: undefined, isDetached } : site;
}

/** A node that stands for no code leads on from here. */
export function siteAt(from: number, owner: Def, info = 0): Site {
  return { from, owner, line: owner.definition.line, info };
}
