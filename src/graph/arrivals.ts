import { type Adjacency, type Edges, Field, Mark } from "./edges.js";
import { IntList } from "./int-list.js";
import { Kind } from "./model.js";
import { Search, type Start, TESTS_PER_SEARCH } from "./search.js";

export enum Grade {
  Direct,
  Indirect,
  Possible,
}

/** Tests that come to a node in the same way: bit `n` of `tests` is test `firstTest + n`. */
export interface Arrival {
  grade: Grade;
  distance: number;
  firstTest: number;
  tests: number;
}

/** The graph, ready to be searched in both directions. */
export interface Network {
  edges: Edges;
  outgoing: Adjacency;
  incoming: Adjacency;
  /** A node without edges. */
  nowhere: number;
}

export function networkOf(edges: Edges): Network {
  const nowhere = edges.addNode();
  return { edges, nowhere, outgoing: edges.by(Field.From), incoming: edges.by(Field.To) };
}

const ENTRY_SIZE = 4;

/** Which tests come to each symbol, and how. A test is searched from only once something that it may reach is asked about. */
export class Arrivals {
  private readonly log = new IntList();
  private readonly lastEntry: Int32Array;
  private readonly isAskedAbout: Uint8Array;
  private readonly isTransparent: Uint8Array;
  private readonly isSymbol: Uint8Array;
  private readonly waiting = new Map<number, number>();
  private readonly sure: Search;
  private readonly other: Search;
  private via: Int32Array | undefined;

  constructor(
    private readonly network: Network,
    private readonly starts: Start[],
  ) {
    const { edges, outgoing } = network;
    this.lastEntry = new Int32Array(edges.nodeCount);
    this.isAskedAbout = new Uint8Array(edges.nodeCount);
    this.isTransparent = new Uint8Array(edges.nodeCount);
    this.isSymbol = new Uint8Array(edges.nodeCount);
    edges.owners.forEach((def, node) => {
      const isDefinition = def?.node === node;
      this.isTransparent[node] = Number(!isDefinition || def.unit.isTest || def.kind === Kind.Variable);
      this.isSymbol[node] = Number(isDefinition && (def.definition.symbol !== null || def.kind === Kind.TopLevel));
    });
    this.sure = new Search(edges, outgoing);
    this.other = new Search(edges, outgoing);
    starts.forEach(({ root }, test) => {
      this.waiting.set(root, test - (test % TESTS_PER_SEARCH));
    });
    this.log.extend(ENTRY_SIZE);
  }

  /** A test that comes directly has an indirect arrival too. */
  at(node: number): Arrival[] {
    this.prepare(node);
    const arrivals: Arrival[] = [];
    const { data } = this.log;
    for (let at = this.lastEntry[node]; at > 0; at = data[at]) {
      arrivals.push({
        grade: data[at + 1] & 3,
        distance: data[at + 1] >> 2,
        firstTest: data[at + 2],
        tests: data[at + 3],
      });
    }
    return arrivals;
  }

  /** The best way in which one test comes to the node, if it does. */
  gradeOf(node: number, test: number): Grade | undefined {
    const bit = test % TESTS_PER_SEARCH;
    const own = this.at(node).filter(({ firstTest, tests }) => firstTest === test - bit && tests & (1 << bit));
    return own.length === 0 ? undefined : Math.min(...own.map(({ grade }) => grade));
  }

  /** Walks back to the tests that may reach the node. No node is walked twice, over all questions. */
  private prepare(node: number): void {
    const { isAskedAbout, waiting } = this;
    if (isAskedAbout[node] || waiting.size === 0) return;
    const { starts, edges } = this.network.incoming;
    const { data } = this.network.edges.list;
    isAskedAbout[node] = 1;
    for (const pending = [node]; pending.length > 0;) {
      const next = pending.pop() as number;
      const firstTest = waiting.get(next);
      if (firstTest !== undefined) this.searchFrom(firstTest);
      for (let at = starts[next]; at < starts[next + 1]; at++) {
        const from = data[edges[at] + Field.From];
        if (isAskedAbout[from] || data[edges[at] + Field.Info] & Mark.Mirror) continue;
        isAskedAbout[from] = 1;
        pending.push(from);
      }
    }
  }

  private searchFrom(firstTest: number): void {
    const { sure, other } = this;
    const starts = this.starts.slice(firstTest, firstTest + TESTS_PER_SEARCH);
    for (const { root } of starts) this.waiting.delete(root);
    const recorder =
      (grade: Grade) =>
      (node: number, all: number, distance: number): undefined => {
        if (this.isSymbol[node] === 0) return;
        const tests = grade === Grade.Possible ? all & ~sure.testsAt(node) : all;
        if (tests === 0) return;
        const at = this.log.extend(ENTRY_SIZE);
        const { data } = this.log;
        data[at] = this.lastEntry[node];
        data[at + 1] = (distance << 2) | grade;
        data[at + 2] = firstTest;
        data[at + 3] = tests;
        this.lastEntry[node] = at;
      };
    sure.run(starts, { avoid: Mark.Guess, arrive: recorder(Grade.Indirect) });
    other.run(starts, {
      avoid: Mark.Guess | Mark.Mirror,
      arrive: recorder(Grade.Direct),
      through: this.isTransparent,
      gates: sure,
    });
    other.run(starts, { avoid: 0, arrive: recorder(Grade.Possible) });
  }

  /** The edges of the shortest way from a test to a node that it comes to with this grade, in order. */
  wayTo(node: number, test: number, grade: Grade): number[] {
    this.via ??= new Int32Array(this.network.edges.nodeCount);
    const { via } = this;
    const start = [this.starts[test]];
    const arrive = (at: number): boolean => at === node;
    const { data } = this.network.edges.list;
    if (grade === Grade.Direct) {
      this.sure.run(start, { avoid: Mark.Guess, arrive: () => false });
      this.other.run(start, {
        avoid: Mark.Guess | Mark.Mirror,
        arrive,
        via,
        through: this.isTransparent,
        gates: this.sure,
      });
    } else {
      this.other.run(start, { avoid: grade === Grade.Possible ? 0 : Mark.Guess, arrive, via });
    }
    const way: number[] = [];
    for (let edge = via[node]; edge > 0; edge = via[data[edge + Field.From]]) way.push(edge);
    return way.reverse();
  }
}
