import { type Adjacency, EDGE_SIZE, type Edges, Field, Mark, NO_NODE, WEIGHT_MASK } from "./edges.js";

/** Where one test starts, and what it has replaced. */
export interface Start {
  root: number;
  blocked: number[];
}

export interface SearchOptions {
  /** The marks of edges not to follow. */
  avoid: number;
  /** Called when tests first arrive at a node, with a bit for each. True ends the search. */
  arrive(node: number, tests: number, distance: number): boolean | undefined;
  /** Only these nodes lead on. */
  through?: Uint8Array;
  /** The search whose results decide what an edge needs; else this one's. */
  gates?: Search;
  /** Receives the edge by which each node was first arrived at. Only for a single test. */
  via?: Int32Array;
}

/** By distance, triples of a node, its tests, and the edge that they come by. */
type Buckets = (number[] | undefined)[];

export const TESTS_PER_SEARCH = 32;

/** A search from up to 32 tests at once, a bit for each, that visits nodes in the order of their distance. */
export class Search {
  private readonly have: Int32Array;
  private readonly fresh: Int32Array;
  private readonly blocked: Int32Array;
  private touched: number[] = [];

  constructor(
    private readonly edges: Edges,
    private readonly outgoing: Adjacency,
  ) {
    this.have = new Int32Array(edges.nodeCount);
    this.fresh = new Int32Array(edges.nodeCount);
    this.blocked = new Int32Array(edges.nodeCount);
  }

  /** The tests that the last search found to reach a node. */
  testsAt(node: number): number {
    return this.have[node];
  }

  run(starts: Start[], options: SearchOptions): void {
    for (const node of this.touched) this.have[node] = 0;
    this.touched = [];
    const buckets: Buckets = [starts.flatMap(({ root }, bit) => [root, 1 << bit, 0])];
    starts.forEach(({ blocked }, bit) => {
      for (const node of blocked) this.blocked[node] |= 1 << bit;
    });
    // What runs only on load comes last, so that it is known what a test reaches without it.
    const onLoad: Buckets = options.avoid & Mark.Guess ? buckets : [];
    if (!this.drain(buckets, onLoad, options))
      this.drain(onLoad, onLoad, { ...options, avoid: options.avoid | Mark.Kept });
    for (const { blocked } of starts) for (const node of blocked) this.blocked[node] = 0;
  }

  /** Says whether the search was ended. */
  private drain(buckets: Buckets, onLoad: Buckets, options: SearchOptions): boolean {
    for (let distance = 0; distance < buckets.length; distance++) {
      // Edges without weight fill the same bucket again.
      for (let bucket = buckets[distance]; bucket; bucket = buckets[distance]) {
        buckets[distance] = undefined;
        if (this.visit(this.gather(bucket, options.via), distance, buckets, onLoad, options)) return true;
      }
    }
    return false;
  }

  /** Merges the tests that come to a node at one distance, so that its edges are followed once for all of them. */
  private gather(bucket: number[], via: Int32Array | undefined): number[] {
    const { have, fresh, blocked } = this;
    const nodes: number[] = [];
    for (let at = 0; at < bucket.length; at += 3) {
      const node = bucket[at];
      const tests = bucket[at + 1] & ~have[node] & ~blocked[node];
      if (tests === 0) continue;
      if (fresh[node] === 0) nodes.push(node);
      if (have[node] === 0) this.touched.push(node);
      fresh[node] |= tests;
      have[node] |= tests;
      if (via) via[node] = bucket[at + 2];
    }
    return nodes;
  }

  private visit(nodes: number[], distance: number, buckets: Buckets, onLoad: Buckets, options: SearchOptions): boolean {
    const { have, fresh } = this;
    const { avoid, through } = options;
    const gates = options.gates?.have ?? have;
    const { data } = this.edges.list;
    const { starts, edges } = this.outgoing;
    let isDone = false;
    for (const node of nodes) {
      const tests = fresh[node];
      fresh[node] = 0;
      isDone ||= options.arrive(node, tests, distance) === true;
      if (isDone || (through && through[node] === 0)) continue;
      for (let at = starts[node]; at < starts[node + 1]; at++) {
        const edge = edges[at];
        const info = data[edge + Field.Info];
        if (info & avoid) continue;
        const to = data[edge + Field.To];
        const needs = data[edge + Field.Needs];
        const passing = tests & ~have[to] & (needs === NO_NODE ? -1 : gates[needs]);
        if (passing === 0) continue;
        const next = distance + (info & WEIGHT_MASK);
        const queue = info & Mark.OnLoad ? onLoad : buckets;
        while (queue.length <= next) queue.push(undefined);
        queue[next] ??= [];
        queue[next].push(to, passing, info & Mark.Mirror ? edge - EDGE_SIZE : edge);
      }
    }
    return isDone;
  }
}
