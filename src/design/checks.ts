import type { Value } from "./evaluate/values.js";
import type { Check, Pen } from "./notation.js";

const MAX_CHECKS = 6;
const MAX_DEPTH = 2;
const MAX_LITERAL = 400;

/** What JS and Python differ in when a value is checked. */
export interface Inspector {
  /** The value as a literal, if it holds only plain data. */
  literal(value: Value, pen: Pen): string | undefined;
  length(actual: string): string;
  isPublic(field: string, owner: Value, pen: Pen): boolean;
}

/** A value that can be written is compared as a whole; of any other, its class and its plain parts are. */
export function checksOf(actual: string, value: Value, inspector: Inspector, pen: Pen, depth = 0): Check[] {
  const literal = inspector.literal(value, pen);
  if (literal !== undefined && literal.length <= MAX_LITERAL) {
    return [{ actual, is: value.kind === "scalar" ? "equal" : "alike", expected: literal }].flatMap((check) =>
      pen.isThorough && value.kind === "object" && !value.constant
        ? partChecks(actual, value, inspector, pen, depth)
        : (check as Check),
    );
  }
  const checks = depth < MAX_DEPTH ? partChecks(actual, value, inspector, pen, depth) : [];
  const { dialect } = pen.program;
  if (value.kind === "object" && value.of && depth === 0 && dialect.canName(value.of, pen.home, pen.program)) {
    checks.unshift({ actual, is: "instance", expected: pen.names.symbol(value.of) });
  }
  return pen.isThorough ? checks : checks.slice(0, MAX_CHECKS);
}

function partChecks(actual: string, value: Value, inspector: Inspector, pen: Pen, depth: number): Check[] {
  const inner = (path: string, part: Value): Check[] => checksOf(path, part, inspector, pen, depth + 1);
  if (value.kind === "list" && value.shape !== "iterator") {
    const size: Check = { actual: inspector.length(actual), is: "equal", expected: `${value.items.length}` };
    return [size, ...value.items.slice(0, 2).flatMap((item, position) => inner(`${actual}[${position}]`, item))];
  }
  if (value.kind !== "object" || (value.builtin && !value.of) || depth > MAX_DEPTH) return [];
  const isSet = (part: Value): boolean => part.kind !== "scalar" || part.value != null;
  return [...value.fields]
    .filter(([name, part]) => /^[A-Za-z]\w*$/.test(name) && (pen.isThorough || isSet(part)))
    .filter(([name]) => inspector.isPublic(name, value, pen))
    .flatMap(([name, part]) => inner(`${actual}.${name}`, part));
}
