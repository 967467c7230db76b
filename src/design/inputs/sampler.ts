import type { CodeSymbol } from "../../graph/types.js";
import { Trait } from "../../languages/file-index.js";
import { constructorOf } from "../evaluate/construction.js";
import { ANY, type Field, type Parameter, type Type } from "../outline.js";
import type { Program } from "../program.js";
import { isEmptyType, optionsOf, type Resolved } from "../resolve-type.js";
import { type Form, fill, hasMissing, MISSING, OMITTED, type Sample, type Slot, scalarForm } from "./sample.js";
import { clamp, typeByName, typicalNumber, typicalText } from "./scalars.js";

const MAX_DEPTH = 4;
/** Bounds the work on types that branch widely. */
const MAX_PARTS = 600;

/** Makes minimal valid inputs from types, as a test of the file at `home` can write them. */
export class Sampler {
  private budget = MAX_PARTS;
  /** Without it, a Go struct is written field by field, and any other receiver is left blank. */
  prefersConstructors = true;

  constructor(
    readonly program: Program,
    readonly home: string,
  ) {}

  canName(symbol: CodeSymbol): boolean {
    return this.program.dialect.canName(symbol, this.home, this.program);
  }

  /** A sample for the slot, left out if it may be. */
  minimal(slot: Slot, depth = 0): Sample {
    return slot.optional ? fill(slot, OMITTED) : this.typical(slot, slot.type, depth);
  }

  /** A sample of `type`, which is the slot's own or one of its alternatives. */
  typical(slot: Slot, type = slot.type, depth = 0): Sample {
    if (depth === 0) this.budget = MAX_PARTS;
    return fill(slot, this.formOf(slot.name, type, depth));
  }

  argumentsOf(parameters: Parameter[], depth = 0): Sample[] {
    return parameters
      .filter(({ rest }) => rest !== "keywords")
      .map(({ name, type, optional, initial, keywordOnly, rest }) => {
        const slot = { name, type, optional: optional || !!initial, keyword: keywordOnly, rest: !!rest };
        // `go vet` refuses values for which a format has no verb.
        const mayBeFormatted =
          rest && type.kind === "list" && type.element === ANY && this.program.dialect.language === "go";
        const followsDefault = rest && parameters.some((one) => one.initial && !one.keywordOnly);
        return mayBeFormatted || followsDefault ? fill(slot, { kind: "list", parts: [] }) : this.minimal(slot, depth);
      });
  }

  private formOf(name: string, type: Type, depth: number): Form {
    const resolved = this.program.resolve(type);
    const part = (inner: Type, key?: string | number): Sample =>
      this.typical({ name, type: inner, key }, inner, depth + 1);
    this.budget--;
    const [constant] = this.constantsIn(resolved);
    if (constant) return constant;
    switch (resolved.kind) {
      case "any":
        return this.formOf(name, typeByName(name) ?? { kind: "string" }, depth);
      case "boolean":
        return scalarForm(false);
      case "number":
        return scalarForm(typicalNumber(name, resolved), resolved);
      case "string":
        return scalarForm(typicalText(name, resolved));
      case "literal":
        return scalarForm(resolved.value);
      case "union":
        return this.bestOption(name, optionsOf(type, this.program), depth);
      case "enum":
        return this.memberForm(resolved.symbol, resolved.members[0]);
      case "opaque":
        return this.stockForm(resolved.name, depth);
    }
    if (depth > MAX_DEPTH || this.budget < 0) return MISSING;
    switch (resolved.kind) {
      case "list": {
        const item = part(resolved.element);
        const count = resolved.size ?? clamp(hasMissing(item) ? 0 : 1, resolved);
        if (count > 32) return MISSING;
        return { kind: "list", shape: resolved.shape, parts: Array.from({ length: count }, () => copyOf(item)) };
      }
      case "tuple":
        return { kind: "list", shape: "tuple", parts: resolved.items.map((item) => part(item)) };
      case "map":
        return { kind: "dict", shape: resolved.shape, parts: [] };
      case "function":
        return { kind: "function", parts: resolved.results.map((result) => this.resultOf(result, depth)) };
      case "pointer": {
        const to = this.program.resolve(resolved.to);
        if (to.kind === "record") return this.recordForm(to, depth, true);
        return to.kind === "opaque" ? this.stockForm(`*${to.name}`, depth) : MISSING;
      }
      case "record":
        return this.recordForm(resolved, depth, false);
      default:
        return this.instanceForm(resolved.symbol, depth);
    }
  }

  private stockForm(name: string, depth: number): Form {
    const stock = this.program.dialect.stock(name);
    return stock
      ? { kind: "stock", stock, parts: (stock.slots ?? []).map((slot) => this.minimal(slot, depth + 1)) }
      : MISSING;
  }

  private resultOf(type: Type, depth: number): Sample {
    const slot = { name: "result", type };
    return this.program.dialect.zero ? fill(slot, OMITTED) : this.typical(slot, type, depth + 1);
  }

  constantsIn({ kind, symbol }: Resolved): Form[] {
    const constants = kind === "number" || kind === "string" ? this.program.constantsOf(symbol) : [];
    return constants
      .filter((one) => this.canName(one))
      .map((one) => ({ kind: "constant", constant: { symbol: one }, parts: [] }));
  }

  memberForm(symbol: CodeSymbol, member: string | undefined): Form {
    return member && this.canName(symbol) ? { kind: "constant", constant: { symbol, member }, parts: [] } : MISSING;
  }

  /** The first alternative that we can make in full; an empty one only failing that. */
  private bestOption(name: string, options: Type[], depth: number): Form {
    const ordered = options.toSorted((a, b) => Number(isEmptyType(a)) - Number(isEmptyType(b)));
    let fallback: Form | undefined;
    for (const option of ordered) {
      if (fallback && option.kind === "any") break;
      const form = this.formOf(name, option, depth);
      if (form.kind !== "missing" && !form.parts.some(hasMissing)) return form;
      fallback ??= form;
    }
    return fallback ?? MISSING;
  }

  private recordForm(record: Resolved & { kind: "record" }, depth: number, isPointer: boolean): Form {
    const { symbol, keyed } = record;
    const { program } = this;
    const isStruct = program.dialect.language === "go" && !keyed;
    if (isStruct && (!symbol || !this.canName(symbol))) return MISSING;
    const maker = isStruct && symbol && this.prefersConstructors && this.goConstructor(symbol, isPointer);
    const made = maker && this.madeBy(maker, depth);
    if (made && !made.parts.some(hasMissing)) return made;
    const isOwn = !symbol || program.filesAround(symbol.file.path).includes(this.home);
    const fields = record.fields.filter(({ name }) => !isStruct || (name !== "_" && (isOwn || /^\p{Lu}/u.test(name))));
    const parts = fields.map((field) =>
      isStruct ? this.structField(field, depth, fields.length) : this.minimal(field, depth + 1),
    );
    return { kind: "record", symbol, keyed, parts };
  }

  /** A struct's fields start at zero, but for the plain ones of a small struct. */
  private structField({ name, type }: Field, depth: number, count: number): Sample {
    const { kind } = this.program.resolve(type);
    const isSet = kind === "record" ? depth < 2 : count <= 4 && (kind === "string" || kind === "number");
    const slot = { name, type, optional: true };
    const sample = isSet ? this.typical(slot, type, depth + 1) : undefined;
    return sample && !hasMissing(sample) ? sample : fill(slot, OMITTED);
  }

  private goConstructor(symbol: CodeSymbol, isPointer: boolean): CodeSymbol | undefined {
    const { program } = this;
    const name = (symbol.name as string).replace(/^./, (first) => first.toUpperCase());
    return [`New${name}`, `new${name}`, "New"]
      .map((candidate) => program.lookup(symbol.file.path, [candidate]))
      .find((maker) => {
        const outline = maker && this.canName(maker) ? program.functionOf(maker) : undefined;
        if (outline?.results.length !== 1 || outline.typeArguments) return false;
        const [result] = outline.results;
        const made = result.kind === "pointer" ? result.to : result;
        return (result.kind === "pointer") === isPointer && program.resolve(made).symbol === symbol;
      });
  }

  madeBy(maker: CodeSymbol, depth: number): Form {
    return { kind: "made", maker, parts: this.argumentsOf(this.program.parametersOf(maker), depth + 1) };
  }

  instanceForm(symbol: CodeSymbol, depth = 0): Form {
    const { program } = this;
    const { classes, outside } = program.lineageOf(symbol);
    const { method, fields } = constructorOf(symbol, program);
    const isHidden = method && method.definition.traits & Trait.Private;
    const isForeign = !method && !fields && outside.some((base) => program.dialect.errorLineage(base).length === 0);
    const isAbstract = classes[0]?.outline.model === "abstract";
    if (this.canName(symbol) && !isHidden && !isAbstract && !isForeign) return this.madeBy(symbol, depth);
    const heir = program.heirsOf(symbol).find((one) => this.canName(one));
    return heir && depth < MAX_DEPTH ? this.instanceForm(heir, depth + 1) : MISSING;
  }

  /** The object on which to call a method, if it needs one. */
  receiverOf(method: CodeSymbol): Sample | undefined {
    const { program } = this;
    const outline = program.functionOf(method);
    const owner = program.ownerOf(method);
    if (!outline?.self || outline.role === "static" || outline.role === "constructor") return undefined;
    const name = (owner?.definition.name ?? "subject").replace(/^_*[A-Z]*/, (start) =>
      start.toLowerCase().replaceAll("_", ""),
    );
    if (outline.receiver) return this.typical({ name, type: outline.receiver });
    if (!owner || program.declarationOf(owner)?.kind === "variable") return undefined;
    this.budget = MAX_PARTS;
    const [own] = program.lineageOf(owner).classes;
    const mayBeBlank =
      own &&
      !own.outline.model &&
      !outline.isField &&
      this.canName(owner) &&
      !["__new__", "__del__"].some((hook) => program.methodOf(owner, hook));
    const form: Form =
      !this.prefersConstructors && mayBeBlank ? { kind: "blank", symbol: owner, parts: [] } : this.instanceForm(owner);
    return fill({ name, type: { kind: "opaque", name: "" } }, form);
  }
}

/** Wishes name a sample by its identity, so no sample may stand in two places. */
export function copyOf(sample: Sample): Sample {
  return { ...sample, parts: sample.parts.map(copyOf) };
}
