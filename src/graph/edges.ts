import { IntList } from "./int-list.js";
import type { Def } from "./model.js";

export const NO_NODE = -1;

export enum Field {
  From,
  To,
  /** A node that the same test must reach too, or `NO_NODE`. */
  Needs,
  /** The weight, with `Mark`s above it. */
  Info,
  Line,
}

export const EDGE_SIZE = 5;
export const WEIGHT_MASK = 0xff;

export enum Mark {
  /** What it leads to can run, but nothing shows that it does. */
  Guess = 0x100,
  /** It rests on a name alone, not on a resolved reference. */
  Blind = 0x200,
  /** It stands for loading a file, or for other bookkeeping, and not for a reference in the code. */
  Silent = 0x400,
  /** The twin of the edge before it, from the node that it needs, so that either can arrive last. */
  Mirror = 0x800,
  /** The guess is that what has been kept or handed on is called later. */
  Kept = 0x1000,
  /** A call that sets a variable when its file is loaded. What it keeps waits until that variable is used. */
  OnLoad = 0x2000,
}

/** The edges that leave or enter each node. */
export interface Adjacency {
  /** A node's edges are at `starts[node]` up to `starts[node + 1]`. */
  starts: Int32Array;
  /** Positions in the edges' data. */
  edges: Int32Array;
}

/** The graph itself. Its first nodes are definitions; the rest stand for facts such as "this class is created". */
export class Edges {
  readonly list = new IntList();
  /** The definition whose code a node stands for. */
  readonly owners: (Def | undefined)[];
  private readonly lastInto = new IntList();

  constructor(definitions: Def[]) {
    this.owners = definitions;
    this.lastInto.extend(definitions.length);
    // Position 0 is left empty, so that it can mean "none".
    this.list.extend(EDGE_SIZE);
  }

  get nodeCount(): number {
    return this.owners.length;
  }

  addNode(owner?: Def): number {
    this.lastInto.extend(1);
    return this.owners.push(owner) - 1;
  }

  add(from: number, to: number, info = 0, line = 0, needs = NO_NODE): void {
    if (from === to || to === NO_NODE) return;
    const last = this.lastInto.data[to];
    const { data } = this.list;
    const isRepeat =
      last > 0 &&
      data[last + Field.From] === from &&
      data[last + Field.Needs] === needs &&
      (data[last + Field.Info] & ~WEIGHT_MASK) === (info & ~WEIGHT_MASK);
    if (isRepeat && data[last + Field.Info] <= info) return;
    this.lastInto.data[to] = this.write(from, to, needs, info, line);
    if (needs !== NO_NODE) this.write(needs, to, from, info | Mark.Mirror, line);
  }

  private write(from: number, to: number, needs: number, info: number, line: number): number {
    const at = this.list.extend(EDGE_SIZE);
    const { data } = this.list;
    data[at + Field.From] = from;
    data[at + Field.To] = to;
    data[at + Field.Needs] = needs;
    data[at + Field.Info] = info;
    data[at + Field.Line] = line;
    return at;
  }

  /** Groups the edges by where they start or end. */
  by(end: Field.From | Field.To): Adjacency {
    const { data, length } = this.list;
    const starts = new Int32Array(this.nodeCount + 2);
    for (let at = EDGE_SIZE; at < length; at += EDGE_SIZE) starts[data[at + end] + 2]++;
    for (let node = 2; node < starts.length; node++) starts[node] += starts[node - 1];
    const edges = new Int32Array(length / EDGE_SIZE);
    for (let at = EDGE_SIZE; at < length; at += EDGE_SIZE) edges[starts[data[at + end] + 1]++] = at;
    return { starts, edges };
  }
}
