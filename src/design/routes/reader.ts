import { type Expr, type Primitive, visitExprs } from "../outline.js";
import { readCall } from "./calls.js";
import { readBinary, readLogical } from "./operators.js";
import { lengthOf, type Reading, type Scalar, scalar, type TypedField, truth } from "./reading.js";
import { type Attempt, type Field, type Part, split, typicalValue, unknownIdFor } from "./request.js";

/** What a handler's language and framework add to its code. */
export interface Setting {
  method: string;
  path: string;
  language: string;
  /** Go: how a field of a struct is sent. `zero` is the expression that makes the struct. */
  fieldOf(zero: Expr, name: string): TypedField | undefined;
}

const PARTS: [RegExp, Part][] = [
  [/^(?:self\.|ctx\.)?req(?:uest)?\.(?:body|json|data|form|POST|get_json\([^()]*\))$/, "body"],
  [/^c\.req\.json\(\)$|^json\.loads\(request\.body\)$/, "body"],
  [
    /^(?:self\.)?(?:req|request|ctx)\.(?:query|args|GET|query_params)$|^\w+\.URL\.Query\(\)$|^c\.req\.query\(\)$/,
    "query",
  ],
  [/^(?:req|request|ctx)\.params$|^c\.req\.param\(\)$/, "path"],
  [/^(?:self\.)?(?:r|req|request|ctx|c\.Request)\.(?:headers|Header|cookies|session)$|^session$/, "header"],
];
const READS_PATH = /^\w+\.(?:params\.\w+|(?:req\.param|PathValue|Param)\("\w+"\))$/;

/** Evaluates what a handler makes of one request, as far as that depends on the request alone. */
export class Reader {
  readonly variables = new Map<string, Reading>();
  /** Go: the expression that made each variable that is still a zero value. */
  readonly zeros = new Map<string, Expr>();
  /** The fields that were read, with the values that they are sent with. */
  readonly values = new Map<Field, Primitive>();
  /** Other values of those fields, which the handler's conditions tell apart. */
  readonly alternatives: [Field, Primitive][] = [];
  /** The calls that were made, and of which nothing is known. */
  readonly calls: Expr[] = [];
  /** How the body is read. `tested` takes it not to be empty. */
  readonly body = new Set<"read" | "form" | "decoded" | "tested">();
  /** Something would throw, which is not followed. */
  isBroken = false;

  constructor(
    readonly setting: Setting,
    readonly attempt: Attempt,
  ) {}

  /** What a lookup gives when it finds nothing. */
  get nothing(): Primitive {
    return this.setting.language === "javascript" ? undefined : null;
  }

  field(
    part: Part,
    name: string,
    missing?: Primitive,
    typical = typicalValue(`${part}.${name}`, this.setting.path),
  ): Scalar {
    const field: Field = `${part}.${name}`;
    const given = this.attempt.changes.has(field) ? this.attempt.changes.get(field) : typical;
    const sent = part === "body" && this.setting.method === "GET" ? undefined : given;
    this.values.set(field, sent);
    if (part === "body" || part === "query") this.alternatives.push([field, undefined]);
    return { value: sent ?? missing ?? (this.setting.language === "go" ? "" : this.nothing), field };
  }

  /** A parameter that the framework fills in, and refuses the request without. */
  parameter(part: Part, name: string, isNumber: boolean): void {
    const { value, field } = this.field(part, name, undefined, isNumber ? "1" : undefined);
    this.isBroken ||= value === null || (isNumber && !/^-?\d+$/.test(String(value)));
    this.variables.set(name, { value: isNumber ? Number(value) : value, field });
  }

  truthOf(expr: Expr): boolean | undefined {
    const reading = this.read(expr);
    if (reading && "part" in reading && this.setting.language === "python") this.body.add("tested");
    return truth(reading);
  }

  read(expr: Expr): Reading {
    const part = PARTS.find(([pattern]) => pattern.test(expr.text))?.[1];
    if (part === "body") this.body.add(/\.(?:form|POST)$/.test(expr.text) ? "form" : "read");
    if (part) return { part };
    if (/^(?:r|req|request)\.[mM]ethod$/.test(expr.text)) return { value: this.setting.method };
    if (/^http\.Method[A-Z]\w+$/.test(expr.text)) return { value: expr.text.slice(11).toUpperCase() };
    switch (expr.kind) {
      case "literal":
        return { value: expr.value };
      case "name":
        return this.variables.get(expr.name);
      case "await":
        return this.read(expr.value);
      case "not": {
        const holds = this.truthOf(expr.operand);
        return holds === undefined ? undefined : { value: !holds };
      }
      case "logical":
        return readLogical(this, expr);
      case "binary":
        return readBinary(this, expr);
      case "member":
        return this.member(this.read(expr.object), expr.name);
      case "index": {
        const [object, key] = [this.read(expr.object), scalar(this.read(expr.key))];
        const found = object && key ? this.member(object, String(key.value)) : this.lookUp(expr.key);
        // Python raises for a key that is not there.
        this.isBroken ||= this.setting.language === "python" && scalar(found)?.value === null;
        return found;
      }
      case "call":
        return readCall(this, expr);
      case "assign":
        if (expr.value.kind === "call" && "name" in expr.value.callee && expr.value.callee.name === "#zero")
          this.zeros.set(expr.target.text, expr.value);
        this.bind(expr.target, this.read(expr.value));
        return undefined;
      case "list":
        return { items: expr.items.map(({ value }) => this.read(value)) };
      case "record":
        for (const { value } of expr.entries) this.read(value);
        return undefined;
      default:
        return undefined;
    }
  }

  member(object: Reading, name: string): Reading {
    if (!object || "items" in object) return undefined;
    if ("value" in object) {
      this.isBroken ||= object.value === null || object.value === undefined;
      return name === "length" ? lengthOf(object) : undefined;
    }
    if (!object.fieldOf) return this.field(object.part, name);
    const declared = object.fieldOf(name);
    const found = declared && this.field("body", declared.name, declared.zero, declared.typical);
    const sent = found?.field && this.values.get(found.field);
    // A value of another type is refused before the handler sees it.
    this.isBroken ||=
      !!declared && typeof sent !== typeof declared.typical && (sent !== undefined || !!object.isValidated);
    return found;
  }

  /** Gives nothing if the expression holds an id that no record has. Else what it finds is not known. */
  lookUp(key: Expr): Reading {
    let result: Reading;
    visitExprs(key, (expr) => {
      const id = scalar(expr.kind === "name" || READS_PATH.test(expr.text) ? this.read(expr) : undefined);
      if (!id?.field?.startsWith("path.")) return;
      const unknownId = unknownIdFor(split(id.field)[1], this.setting.path);
      this.alternatives.push([id.field, unknownId]);
      if (String(id.value) === unknownId) result = { value: this.nothing };
    });
    return result;
  }

  private bind(target: Expr, reading: Reading): void {
    if (target.kind === "name") this.variables.set(target.name, reading);
    else if (target.kind === "assign") {
      const isMissing = scalar(reading) !== undefined && scalar(reading)?.value === undefined;
      this.bind(target.target, isMissing ? this.read(target.value) : reading);
    } else if (target.kind === "list") {
      for (const [at, { value }] of target.items.entries())
        this.bind(value, reading && "items" in reading ? reading.items[at] : undefined);
    } else if (target.kind === "record") {
      for (const { key, value } of target.entries)
        this.bind(value, key?.kind === "literal" ? this.member(reading, String(key.value)) : undefined);
    }
  }
}
