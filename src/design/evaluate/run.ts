import type { CodeSymbol } from "../../graph/types.js";
import type { Location } from "../../report/types/common.js";
import type { Dialect } from "../dialect.js";
import type { Sample, Scenario } from "../inputs/sample.js";
import type { Expr, Handler, Primitive, Stmt } from "../outline.js";
import type { Program } from "../program.js";
import { childrenOf, keyOf, object, UNKNOWN, type Value } from "./values.js";

const MAX_STEPS = 2500;
/** The distance from the focus of a wish that a constructor of an input makes. */
const FAR = 9;

export class Scope {
  readonly variables = new Map<string, Value>();

  constructor(readonly parent?: Scope) {}

  holderOf(name: string): Scope | undefined {
    return this.variables.has(name) ? this : this.parent?.holderOf(name);
  }
}

/** One call in progress. */
export interface Frame {
  path: string;
  scope: Scope;
  functionScope: Scope;
  /** The named function whose code this is. */
  symbol?: CodeSymbol;
  self?: Value;
  /** It is called by the focus, directly or not. */
  isHelper?: boolean;
  resultNames?: string[];
  caught?: Value;
  yielded?: Value[];
  deferred?: (() => void)[];
}

/** Which way a condition went. */
export interface Decision {
  site: Expr;
  symbol: CodeSymbol | undefined;
  outcome: boolean;
  /** A step of one operand would turn it the other way. */
  edge: boolean;
  /** `site` is what a loop runs over, and `outcome` whether that has items. */
  loop?: boolean;
}

/** Something that the inputs do not decide, and that a test must arrange. */
export interface Assumption {
  /** What is assumed once holds wherever this recurs. */
  key: string;
  outcome: boolean;
  /** It differs from what a run assumes unless told otherwise. */
  forced: boolean;
  symbol: CodeSymbol | undefined;
  /** The condition; or the call that fails, with the handler that catches it. */
  site: Expr;
  handler?: Handler;
  /** The call on whose result the condition depends. */
  source?: string;
  /** The inputs do decide it, the other way. */
  overruled?: boolean;
}

/** A change to one input that may turn a condition. */
export type Wish =
  | { value: Value }
  | { length: number }
  | { character: string; at: number }
  | { key: Primitive }
  | { item: Value }
  | { type: string | CodeSymbol }
  | { variety: "present" | "empty" | "other" | "otherType" };

/** An error on its way up. */
export class Thrown {
  constructor(
    readonly value: Value,
    readonly at: Location,
    /** The statement that throws it. Without one the language itself objects, as to a member of null. */
    readonly statement?: Stmt,
  ) {}
}

/** The run cannot go on: the code is beyond the outline, or takes too long. */
export class Lost {}

/** A helper is left unfinished. */
export class Abandoned {}

/** What an evaluation gives; undefined if it fails or is lost. */
export function attempt(evaluation: () => Value): Value | undefined {
  try {
    return evaluation();
  } catch (error) {
    if (error instanceof Lost || error instanceof Thrown) return undefined;
    throw error;
  }
}

/** The state of evaluating one call on concrete inputs. Nothing of the project is ever executed. */
export class Run {
  readonly dialect: Dialect;
  readonly decisions: Decision[] = [];
  readonly assumptions: Assumption[] = [];
  readonly wishes: { sample: Sample; wish: Wish; distance: number; site: Expr | undefined }[] = [];
  /** The first code whose result or effect is unknown. While there is none, the run is what the real code does. */
  doubt: (Location & { text: string }) | undefined;
  /** The last return of each named function. */
  readonly returns = new Map<CodeSymbol | undefined, Stmt>();
  readonly entered = new Set<CodeSymbol>();
  /** Handlers that the current code runs under, and those that have run. */
  guards: { handler: Handler; frame: Frame }[] = [];
  readonly handled: { handler: Handler; symbol: CodeSymbol | undefined }[] = [];
  /** The containers that the call has changed. */
  readonly changed = new Set<unknown>();
  /** The inputs are being built, and the call has not begun. */
  isPreparing = false;
  wasPreparedBlindly = false;
  /** Code was skipped on an assumption, and what it would have done is not marked as unknown. */
  hasLostTrack = false;
  /** Top-level caches, which each run starts empty. */
  readonly caches = new Map<CodeSymbol, Value>();
  /** The function whose cases are sought, and the depth at which it was last entered. */
  focus: CodeSymbol | undefined;
  focusDepth = 1;
  /** Where the evaluation is. */
  path = "";
  site: Expr | undefined;
  depth = 0;
  steps = 0;
  preparationSteps = 0;
  /** How often something has been assumed. */
  assumed = 0;
  private readonly escaped = new Set<unknown>();

  constructor(
    readonly program: Program,
    readonly forced: Scenario["forced"] = new Map(),
  ) {
    this.dialect = program.dialect;
  }

  get isSpent(): boolean {
    return this.steps > MAX_STEPS;
  }

  step(cost = 1): void {
    this.steps += cost;
    if (this.isSpent) throw new Lost();
  }

  /**
   * What happened while the inputs were built is no part of the call. A constructor that calls unknown code is taken
   * to succeed if all its arguments are real ones; the fields that come from that code stay unknown.
   */
  startCall(hasRealInputs: boolean): void {
    this.isPreparing = false;
    this.wasPreparedBlindly = this.doubt !== undefined;
    if (hasRealInputs && !this.hasLostTrack) this.doubt = undefined;
    this.assumptions.length = 0;
    this.decisions.length = 0;
    this.handled.length = 0;
    this.entered.clear();
    this.preparationSteps = this.steps;
    this.steps = 0;
    this.changed.clear();
  }

  get location(): Location {
    return { path: this.path, line: this.site?.line ?? 1 };
  }

  /** Gives up certainty, and a value that stands for whatever the current expression gives. */
  unsure(source = this.site?.text): Value {
    this.doubt ??= { ...this.location, text: this.site?.text ?? "" };
    return { kind: "unknown", source };
  }

  crash(errorClass: string): never {
    throw new Thrown(object({ message: UNKNOWN, "#message": UNKNOWN }, errorClass), this.location);
  }

  wish(value: Value | undefined, ...wishes: Wish[]): void {
    if (!value?.from || this.wishes.length > 400) return;
    for (const wish of wishes)
      this.wishes.push({
        sample: value.from.sample,
        wish,
        distance: this.isPreparing ? FAR : Math.abs(this.depth - this.focusDepth),
        site: this.site,
      });
  }

  /** To be called before a container is changed. */
  change(container: Value): void {
    if (this.program.shared.has(keyOf(container) as object)) throw new Lost();
    this.changed.add(keyOf(container));
  }

  hasChanged(value: Value, depth = 0): boolean {
    if (value.kind === "scalar" || depth > 3) return false;
    return this.changed.has(keyOf(value)) || childrenOf(value).some((child) => this.hasChanged(child, depth + 1));
  }

  /** Code that we cannot see gets hold of it, and may change it. Inputs are taken to stay as they are. */
  escape(value: Value, depth = 0): void {
    const isContainer = value.kind === "list" || value.kind === "dict" || value.kind === "object";
    if (!isContainer || value.from || depth > 2) return;
    this.escaped.add(keyOf(value));
    for (const child of childrenOf(value)) this.escape(child, depth + 1);
  }

  /** The value, unless it has escaped. */
  current(value: Value): Value {
    return this.escaped.size > 0 && value.kind !== "scalar" && this.escaped.has(keyOf(value)) ? UNKNOWN : value;
  }

  assume(assumption: Omit<Assumption, "outcome" | "forced">, usual: boolean): boolean {
    this.assumed++;
    const earlier = this.assumptions.find(({ key }) => key === assumption.key);
    if (earlier) return earlier.outcome;
    const outcome = this.forced.get(assumption.handler ?? assumption.site) ?? usual;
    this.assumptions.push({ ...assumption, outcome, forced: outcome !== usual });
    return outcome;
  }
}

export function topFrame(path: string, symbol?: CodeSymbol): Frame {
  const scope = new Scope();
  return { path, scope, functionScope: scope, symbol };
}
