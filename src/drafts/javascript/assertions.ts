import type { Check, Names } from "../../design/notation.js";
import type { Site } from "../types.js";

export interface Failure {
  /** A function that makes the call. */
  action: string;
  /** The call, if it gives a promise. */
  promise: string | undefined;
  errorClass: string | undefined;
  /** As a literal. */
  message: string | undefined;
  /** What is thrown is the message itself. */
  isText?: boolean;
}

/** One assertion library. */
export interface Assertions {
  check(check: Check): string;
  fails(failure: Failure): string[];
}

/** One assertion for the class and one for the message, as far as they are known and say something. */
function onceEach(
  { action, promise, errorClass }: Failure,
  message: string | undefined,
  write: (...args: string[]) => string,
): string[] {
  const wanted = [errorClass === "Error" && message ? undefined : errorClass, message].filter(
    (one) => one !== undefined,
  );
  if (wanted.length < 2) return [write(promise ?? action, ...wanted)];
  return [`const call = ${promise ?? action};`, ...wanted.map((one) => write("call", one))];
}

function expectStyle(expect: () => string): Assertions {
  return {
    check({ actual, is, expected }) {
      const matcher =
        expected === "undefined"
          ? "toBeUndefined()"
          : `${is === "instance" ? "toBeInstanceOf" : is === "equal" ? "toBe" : "toEqual"}(${expected})`;
      return `${expect()}(${actual}).${matcher};`;
    },
    fails: (failure) =>
      onceEach(failure, failure.message, (subject, wanted = "") =>
        failure.promise
          ? `await ${expect()}(${subject}).rejects.toThrow(${wanted});`
          : `${expect()}(${subject}).toThrow(${wanted});`,
      ),
  };
}

function nodeStyle(assert: () => string): Assertions {
  return {
    check({ actual, is, expected }) {
      if (is === "instance") return `${assert()}.ok(${actual} instanceof ${expected});`;
      return `${assert()}.${is === "equal" ? "strictEqual" : "deepStrictEqual"}(${actual}, ${expected});`;
    },
    fails: (failure) =>
      onceEach(
        failure,
        failure.message &&
          (failure.isText ? `(thrown) => thrown === ${failure.message}` : `{ message: ${failure.message} }`),
        (...args) =>
          failure.promise
            ? `await ${assert()}.rejects(${args.join(", ")});`
            : `${assert()}.throws(${args.join(", ")});`,
      ),
  };
}

/** Chai has no word for a rejected promise without a plugin, so Node's is used. */
function chaiStyle(names: Names, usesAssert: boolean, node: Assertions): Assertions {
  const chai = (): string => names.external("chai", usesAssert ? "assert" : "expect");
  return {
    check({ actual, is, expected }) {
      if (usesAssert)
        return `${chai()}.${is === "instance" ? "instanceOf" : is === "equal" ? "strictEqual" : "deepEqual"}(${actual}, ${expected});`;
      return `${chai()}(${actual}).to.${is === "instance" ? "be.instanceOf" : is === "equal" ? "equal" : "deep.equal"}(${expected});`;
    },
    fails(failure) {
      const wanted = [failure.errorClass ?? [], failure.message ?? []].flat();
      if (failure.promise) return node.fails(failure);
      return [
        usesAssert
          ? `${chai()}.throws(${[failure.action, ...wanted].join(", ")});`
          : `${chai()}(${failure.action}).to.throw(${wanted.join(", ")});`,
      ];
    },
  };
}

/** The library that the nearest test uses, or else the runner's own. `fromRunner` names a function of the runner. */
export function assertionsFor({ setup, style }: Site, names: Names, fromRunner: (name: string) => string): Assertions {
  const module = /["']((?:node:)?assert(?:\/strict)?)["']/.exec(style.text)?.[1];
  const node = nodeStyle(() => names.external(module ?? "node:assert", "default"));
  const usesExpect = /\bexpect\(/.test(style.text.replaceAll(".expect(", ""));
  if (/["']chai["']/.test(style.text)) return chaiStyle(names, !usesExpect && /\bassert\./.test(style.text), node);
  const hasExpect = setup.name === "vitest" || setup.name === "jest" || setup.name === "playwright";
  return hasExpect && (usesExpect || !module) ? expectStyle(() => fromRunner("expect")) : node;
}
