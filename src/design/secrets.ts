import { isSecretName, REDACTED, redactText } from "../report/redact.js";
import { childrenOf, type Value } from "./evaluate/values.js";

const SHORTEST_SECRET = 4;
const SHORTEST_TOKEN = 12;
const QUOTED = /(["'`])(?:(?!\1)[^\\\n]|\\.){4,}\1/g;

/** The literal by which a value is looked up, as in `form["password"]` or `form.get("password")`. */
const KEY = /(?<=[\w)\]]\[|\.[gG]et\()(["'])[\w-]+\1(?=[\])])/g;

/** Keeps secrets out of evaluation, so that no input or result, however derived, can show one. */
export class Secrets {
  private readonly found = new Set<string>();
  private readonly names = new Map<string, boolean>();
  private readonly texts = new Map<string, boolean>();

  isSecretName(name: string): boolean {
    return this.names.getOrInsertComputed(name, isSecretName);
  }

  /** A literal that is a secret by its looks becomes unknown. */
  literal(text: string): Value | undefined {
    if (text.length < SHORTEST_TOKEN || !this.texts.getOrInsertComputed(text, () => redactText(text) !== text))
      return undefined;
    this.found.add(text);
    return { kind: "unknown", secret: text };
  }

  /** The value as it may be known under this name. */
  bound(name: string, value: Value): Value {
    if (value.from || !this.isSecretName(name) || !this.collect(value, 0)) return value;
    return { kind: "unknown", secret: value.kind === "scalar" ? value.value : undefined };
  }

  private collect(value: Value, depth: number): boolean {
    if (value.from || depth > 3) return false;
    if (value.kind !== "scalar") return childrenOf(value).filter((child) => this.collect(child, depth + 1)).length > 0;
    const isSecret = typeof value.value === "string" || typeof value.value === "number";
    if (!isSecret || String(value.value).length < SHORTEST_SECRET) return false;
    this.found.add(String(value.value));
    return true;
  }

  /** Source text without the secrets found so far, nor any literal that stands beside a secret-like name. */
  scrub(source: string): string {
    if (!/["'`]|\d{4}/.test(source)) return source;
    const outside = source.replace(QUOTED, "");
    const keys: string[] = source.match(KEY)?.filter((key) => this.isSecretName(key.slice(1, -1))) ?? [];
    const isNear = keys.length > 0 || (outside.match(/[A-Za-z_]\w*/g) ?? []).some((name) => this.isSecretName(name));
    const hidden = source.replace(QUOTED, (literal, quote: string) =>
      (isNear && !keys.includes(literal)) || this.found.has(literal.slice(1, -1)) ? quote + REDACTED + quote : literal,
    );
    return redactText(hidden.replace(/\b\d{4,}\b/g, (digits) => (this.found.has(digits) ? REDACTED : digits)));
  }
}
