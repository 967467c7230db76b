import { expect, test } from "vitest";
import { manifests, reachIn } from "../../helpers/reach.js";

// In each of these `hit` really runs.
test.each([
  [
    "an alias of a namespace's member",
    "namespace N { export function go() { hit() } }\nimport go = N.go;\nexport const f = () => go();",
    "lib.f()",
  ],
  [
    "a prototype's method that is copied to a function",
    `function extend(a, b) { for (const k of Object.getOwnPropertyNames(b)) a[k] = b[k] }
class A { go() { hit() } }
export function f() { const instance = () => new A(); extend(instance, A.prototype); return instance }`,
    "lib.f().go()",
  ],
  [
    "a record that is given a prototype",
    `class A { go() { hit() } }
export function f() { const o = {}; Object.setPrototypeOf(o, A.prototype); return o }`,
    "lib.f().go()",
  ],
  [
    "a record with __proto__",
    `class A { go() { hit() } }
export function f() { return { __proto__: A.prototype } }`,
    "lib.f().go()",
  ],
  [
    "an assignment to __proto__",
    `class A { go() { hit() } }
export function f() { const o = () => {}; o.__proto__ = A.prototype; return o }`,
    "lib.f().go()",
  ],
  [
    "the object that a constructor returns",
    `class B { go() { hit() } }
export class A { constructor() { return new B() } go() {} }`,
    "new lib.A().go()",
  ],
  [
    "a setter run by Object.assign",
    "export class A { constructor(o) { Object.assign(this, o) } set x(v) { hit() } }",
    "new lib.A({ x: 1 })",
  ],
  ["a setter run by ++", "export class A { set x(v) { hit() } }", "new lib.A().x++"],
  ["a getter run by +=", "export class A { get x() { return hit() } set x(v) {} }", "new lib.A().x += 1"],
  [
    "members taken by Reflect.get",
    `export class A { get x() { return hit() } go() { hit() } }
export function f(a) { Reflect.get(a, "x"); Reflect.get(a, "go").call(a) }`,
    "lib.f(new lib.A())",
  ],
  ["Symbol.hasInstance", "export class A { static [Symbol.hasInstance]() { return hit() } }", "1 instanceof lib.A"],
  ["a getter of an error", 'export class E extends Error { get name() { hit(); return "E" } }', "String(new lib.E())"],
  ["toLocaleString", 'export class L { toLocaleString() { hit(); return "" } }', "[new lib.L()].toLocaleString()"],
  ["a static field of a local class", "export function f() { class L { static x = hit() } }", "lib.f()"],
  [
    "the base of a local class",
    `function M() { hit(); return Object }
export function f() { class L extends M() {} }`,
    "lib.f()",
  ],
  [
    "a method whose name is passed to another file",
    `import { call } from "./call.ts";
export class A { go() { return hit() } }
export const f = (a: any) => call(a, "go");`,
    "lib.f(new lib.A())",
    { "call.ts": "export const call = (o: any, k: string) => o[k]();\n" },
  ],
  [
    "an object given for a class that it does not extend",
    `class A { go(): void {} }
export class B { go(): void { hit() } }
export function f(a: A) { a.go() }
export const mk = () => new A();`,
    "lib.f(new lib.B()); lib.f(lib.mk())",
  ],
  [
    "an object given for a Map",
    `export class A { get(k: string) { return hit() } }
export function f(a: Map<string, number>) { a.get("") }`,
    "lib.f(new lib.A() as any)",
  ],
  [
    "a field replaced on an unknown object",
    `class C { go() {} }
export class B { go() { hit() } }
export class A { c = new C(); run() { this.c.go() } }
export function install(a: any) { a.c = new B() }`,
    "const a = new lib.A(); a.run(); lib.install(a); a.run()",
  ],
])("JavaScript reaches %s", async (_, source, body, more = {}) => {
  const { none } = await reachIn({
    ...manifests.javascript,
    "lib.ts": `function hit() { return 1 }\nexport function unused() {}\n${source}\n`,
    "lib.test.ts": `import * as lib from "./lib.ts";\ntest("works", () => { ${body} });`,
    ...more,
  });
  expect(none).toBe("unused");
});
