import { append } from "../../../collections.js";
import type { Path } from "./paths.js";

interface Step<T> {
  /** By their text; parameters share the empty one. */
  next: Map<string, Step<T>>;
  /** The addresses that end here, or go on with a wildcard. */
  here: T[];
}

/** Narrows down the addresses that a request can fit, so that it is not compared with all. */
export class AddressIndex<T extends { path: Path }> {
  private readonly root: Step<T> = { next: new Map(), here: [] };
  private readonly byText = new Map<string, T[]>();

  constructor(readonly all: T[]) {
    for (const address of all) {
      let step = this.root;
      for (const segment of address.path) {
        if (segment.kind === "many") break;
        step = step.next.getOrInsertComputed(segment.kind === "text" ? segment.text : "", () => ({
          next: new Map(),
          here: [],
        }));
      }
      step.here.push(address);
      for (const segment of address.path) if (segment.kind === "text") append(this.byText, segment.text, address);
    }
  }

  /** Those that start as a request without wildcards does. */
  along(request: Path): T[] {
    const passed = [this.root];
    let steps = [this.root];
    for (const segment of request) {
      steps = steps.flatMap(({ next }) =>
        segment.kind === "text" ? [segment.text, ""].flatMap((text) => next.get(text) ?? []) : [...next.values()],
      );
      for (const step of steps) passed.push(step);
    }
    return passed.flatMap(({ here }) => here);
  }

  /** Those that may have `count` steps spelled like the request's. Each of them has one of its rarest. */
  sharing(request: Path, count: number): T[] {
    if (count === 0) return this.all;
    const lists = request
      .flatMap((segment) =>
        segment.kind === "text" ? segment.text : segment.kind === "open" && segment.start ? segment.start : [],
      )
      .map((text) => this.byText.get(text) ?? [])
      .sort((a, b) => a.length - b.length);
    return [...new Set(lists.slice(0, lists.length - count + 1).flat())];
  }
}
