import type { CodeSymbol } from "../../graph/types.js";
import { Run, type Wish } from "../evaluate/run.js";
import { isNothing, keyOf, type Value } from "../evaluate/values.js";
import { ANY, type Primitive, type Type } from "../outline.js";
import { isEmptyType, optionsOf, type Resolved } from "../resolve-type.js";
import { type Form, fill, hasMissing, OMITTED, type Sample, scalarForm, signatureOf } from "./sample.js";
import { copyOf, type Sampler } from "./sampler.js";
import { clamp } from "./scalars.js";
import { inputValue } from "./value-of.js";

const MAX_ITEMS = 12;
const MAX_TEXT = 300;
const MAX_CHOICES = 8;

/** What a check of a value's type may ask for. */
const TYPES: Record<string, Type> = {
  string: { kind: "string" },
  number: { kind: "number" },
  float: { kind: "number", float: true },
  boolean: { kind: "boolean" },
  list: { kind: "list", element: ANY },
  tuple: { kind: "list", element: ANY, shape: "tuple" },
  map: { kind: "map", key: ANY, value: ANY },
  function: { kind: "function", parameters: [], results: [] },
};

/** The sample as the wish would have it, if its type allows that. */
export function vary(sample: Sample, wish: Wish, sampler: Sampler): Sample | undefined {
  const variation = new Variation(sample, sampler);
  let form: Form | undefined;
  if ("value" in wish) form = variation.holding(wish.value);
  else if ("length" in wish) form = variation.sized(wish.length);
  else if ("character" in wish) form = variation.withCharacter(wish.character, wish.at);
  else if ("key" in wish) form = variation.withKey(wish.key);
  else if ("item" in wish) form = variation.withItem(wish.item);
  else if ("type" in wish) form = variation.ofType(wish.type);
  else form = variation[wish.variety]();
  const varied = form && fill(sample, form);
  return varied && signatureOf(varied) !== signatureOf(sample) ? varied : undefined;
}

/** Each alternative that the sample's declared type names: members of a union or enumeration, and being left out. */
export function choicesFor(sample: Sample, sampler: Sampler): Sample[] {
  const choices = optionsOf(sample.type, sampler.program).flatMap((option): Form[] => {
    const resolved = sampler.program.resolve(option);
    const constants = sampler.constantsIn(resolved);
    if (constants.length > 0) return constants;
    if (resolved.kind === "boolean") return [scalarForm(false), scalarForm(true)];
    if (resolved.kind === "enum") return resolved.members.map((member) => sampler.memberForm(resolved.symbol, member));
    const isLeftOut = sample.optional && isEmptyType(option);
    return isLeftOut || (resolved.kind === "any" && option !== sample.type) ? [] : [sampler.typical(sample, option)];
  });
  const all = [...(sample.optional ? [OMITTED] : []), ...choices].map((form) => fill(sample, form));
  const distinct = new Map(all.filter((one) => !hasMissing(one)).map((one) => [signatureOf(one), one]));
  return [...distinct.values()].slice(0, MAX_CHOICES);
}

class Variation {
  private readonly options: { type: Type; resolved: Resolved }[];
  private readonly isGo: boolean;

  constructor(
    private readonly sample: Sample,
    private readonly sampler: Sampler,
  ) {
    const { program } = sampler;
    this.options = optionsOf(sample.type, program).map((type) => ({ type, resolved: program.resolve(type) }));
    this.isGo = program.dialect.language === "go";
  }

  private option<K extends Resolved["kind"]>(kind: K): Extract<Resolved, { kind: K }> | undefined {
    return this.options.find(({ resolved }) => resolved.kind === kind)?.resolved as Extract<Resolved, { kind: K }>;
  }

  private scalar(value: Primitive): Form | undefined {
    const named = this.sampler
      .constantsIn(this.sampler.program.resolve(this.sample.type))
      .find((form) => keyOf(inputValue(fill(this.sample, form), new Run(this.sampler.program))) === value);
    if (named) return named;
    for (const { resolved } of this.options) {
      if (resolved.kind === "any" || (resolved.kind === "literal" && resolved.value === value))
        return scalarForm(value);
      if (resolved.kind !== typeof value) continue;
      if (resolved.kind === "string" && clamp((value as string).length, resolved) !== (value as string).length)
        continue;
      if (resolved.kind !== "number") return scalarForm(value);
      const takesFractions =
        resolved.float || (this.sampler.program.dialect.language === "javascript" && !resolved.name);
      const fits = Number.isSafeInteger(value) || (takesFractions && Math.abs(value as number) < 1e15);
      if (fits && clamp(value as number, resolved) === value) return scalarForm(value, resolved);
    }
    return undefined;
  }

  private nothing(): Form | undefined {
    const { sample, options } = this;
    if (sample.rest) return { kind: "list", parts: [] };
    if (this.isGo) {
      const { kind } = options[0].resolved;
      return sample.optional || !/^(?:number|string|boolean|record)$/.test(kind) ? OMITTED : undefined;
    }
    const empty = options.find(({ type }) => isEmptyType(type))?.resolved;
    if (empty?.kind === "literal" && (empty.value === null || !sample.optional)) return scalarForm(empty.value);
    if (sample.optional) return OMITTED;
    return this.option("any") && scalarForm(this.sampler.program.dialect.nothing);
  }

  holding(value: Value): Form | undefined {
    if (isNothing(value)) return this.nothing();
    const { constant } = value;
    if (constant && this.sampler.canName(constant.symbol)) {
      const owner = constant.member ? constant.symbol : value.of;
      const isOwnType = owner && this.options.some(({ resolved }) => resolved.symbol === owner);
      if (isOwnType || (constant.member && this.option("any"))) return { kind: "constant", constant, parts: [] };
    }
    return value.kind === "scalar" ? this.scalar(value.value) : undefined;
  }

  /** The sample itself, or a typical one if it is left out or empty. */
  private given(): Sample {
    const { sample } = this;
    const isAbsent = sample.kind === "omitted" || (sample.kind === "scalar" && sample.value == null);
    return isAbsent ? this.sampler.typical(sample) : sample;
  }

  sized(length: number): Form | undefined {
    const given = this.given();
    if (!Number.isInteger(length) || length < 0) return undefined;
    if (given.kind === "scalar") return length > MAX_TEXT ? undefined : this.scalar("a".repeat(length));
    if (given.kind === "dict")
      return length === 0 ? { ...given, parts: [] } : length === 1 ? this.withKey() : undefined;
    const type = this.option("list");
    if (given.kind !== "list" || !type || type.size !== undefined || length > MAX_ITEMS) return undefined;
    if (clamp(length, type) !== length || (type.shape === "set" && length > 1)) return undefined;
    const item = given.parts[0] ?? this.sampler.typical({ name: given.name, type: type.element });
    return { ...given, parts: Array.from({ length }, (_, position) => given.parts[position] ?? copyOf(item)) };
  }

  withCharacter(character: string, position: number): Form | undefined {
    const text = this.sample.kind === "scalar" ? this.sample.value : undefined;
    if (typeof text !== "string") return undefined;
    // At either end it is added, which gives `/abc` rather than `/bc`.
    const isAdded = character !== "x" && (position === 0 || position === text.length - 1);
    return this.scalar(
      !isAdded
        ? text.slice(0, position) + character + text.slice(position + 1)
        : position === 0
          ? character + text
          : text + character,
    );
  }

  withKey(wanted?: Primitive): Form | undefined {
    const given = this.given();
    const type = this.option("map");
    if (given.kind !== "dict" || !type || given.parts.length >= 3) return undefined;
    const typical = this.sampler.typical({ name: "key", type: type.key });
    const key =
      wanted === undefined
        ? typical
        : vary(fill(typical, OMITTED), { value: { kind: "scalar", value: wanted } }, this.sampler);
    if (key?.kind !== "scalar" || given.parts.some((part) => part.key === key.value)) return undefined;
    const entry = this.sampler.typical({ name: String(key.value), type: type.value, key: key.value });
    return { ...given, parts: [...given.parts, entry] };
  }

  withItem(item: Value): Form | undefined {
    const given = this.given();
    const type = this.option("list");
    if (given.kind !== "list" || !type || type.size !== undefined) return undefined;
    const part = vary(fill({ name: given.name, type: type.element }, OMITTED), { value: item }, this.sampler);
    return part && { ...given, parts: [part] };
  }

  ofType(wanted: string | CodeSymbol): Form | undefined {
    const { sampler, sample } = this;
    if (typeof wanted !== "string") {
      const family = sampler.program.lineageOf(wanted).classes.map(({ symbol }) => symbol);
      const fits =
        this.option("any") ?? this.options.find(({ resolved }) => family.includes(resolved.symbol as CodeSymbol));
      return fits && family.length > 0 ? sampler.instanceForm(wanted) : undefined;
    }
    const type = TYPES[wanted];
    const declared = this.options.find(({ resolved }) => resolved.kind === type?.kind)?.type;
    const chosen = declared ?? (this.option("any") && type);
    return chosen && sampler.typical(sample, chosen);
  }

  present(): Form | undefined {
    const given = this.given();
    if (given.kind === "list" || given.kind === "dict") return given.parts.length > 0 ? given : this.sized(1);
    if (given.kind !== "scalar" || given.value) return given;
    return this.scalar(typeof given.value === "number" ? 1 : typeof given.value === "string" ? "abc" : true);
  }

  empty(): Form | undefined {
    const { sample } = this;
    if (sample.kind === "scalar" && sample.value) {
      return this.scalar(typeof sample.value === "number" ? 0 : sample.value === true ? false : "") ?? this.nothing();
    }
    const isFalsyWhenEmpty = sample.parts.length > 0 && this.sampler.program.dialect.language === "python";
    return (isFalsyWhenEmpty && this.sized(0)) || this.nothing();
  }

  other(): Form | undefined {
    const { sample } = this;
    const value = sample.kind === "scalar" ? sample.value : undefined;
    const next = typeof value === "number" ? value + 1 : typeof value === "boolean" ? !value : "xyz";
    const isOpen = this.option(typeof next as "string") ?? this.option("any");
    if (isOpen && sample.kind !== "constant") return this.scalar(next);
    const choices = choicesFor(sample, this.sampler);
    return choices[(choices.findIndex((one) => signatureOf(one) === signatureOf(sample)) + 1) % choices.length];
  }

  otherType(): Form | undefined {
    const shapeOf = (one: Sample): string => (one.kind === "scalar" ? typeof one.value : one.kind);
    const declared = choicesFor(this.sample, this.sampler).find((one) => shapeOf(one) !== shapeOf(this.sample));
    return declared ?? (this.option("any") && scalarForm(shapeOf(this.sample) === "number" ? "abc" : 3));
  }
}
