import { describe, expect, it } from "vitest";
import { casesOf, designOf, lines, reportFor } from "./designing.js";

describe("cases from conditions", () => {
  it("gives both sides of a limit, also through arithmetic and constants", async () => {
    const source = `const MAX = 100;
export function f(qty: number) {
  if (qty * 4 + 20 > MAX) throw new RangeError(\`\${qty} is too many\`);
  return qty;
}`;
    expect(await casesOf("a.ts", source)).toEqual([
      "2: qty = 3 -> returns 3",
      "3: qty = 20 -> returns 20",
      '3: qty = 21 -> throws RangeError("21 is too many")',
    ]);
  });

  it("finds input that passes one guard after another", async () => {
    const source = `export function f(a: number, b: number, role: "guest" | "admin", code: string) {
  if (a <= 0 || b <= 0 || a > 50 || b > 50) throw new Error("range");
  if (role === "guest") throw new Error("role");
  if (!code.startsWith("X")) throw new Error("code");
  return a + b;
}`;
    expect((await casesOf("a.ts", source))[0]).toBe('1: a = 3, b = 3, role = "admin", code = "Xabc" -> returns 6');
  });

  it("steps by a fraction for a float", async () => {
    expect(await casesOf("a.py", "def f(rate: float):\n    if rate > 10.5:\n        raise ValueError\n")).toEqual([
      "1: rate = 10.0 -> is accepted",
      "2: rate = 10.5 -> is accepted",
      "2: rate = 10.51 -> raises ValueError",
    ]);
  });

  it("writes a Decimal as one", async () => {
    const source =
      "from decimal import Decimal\n\ndef f(amount: Decimal):\n    if amount <= 0:\n        raise ValueError\n    return amount\n";
    expect((await casesOf("a.py", source)).slice(1)).toEqual([
      '4: amount = decimal.Decimal("0.01") -> returns decimal.Decimal("0.01")',
      '4: amount = decimal.Decimal("0") -> raises ValueError',
    ]);
  });

  it("varies lengths, and keeps a long text short", async () => {
    const source =
      'package m\n\nimport "errors"\n\nfunc f(name string) error {\n\tif len(name) > 64 {\n\t\treturn errors.New("long")\n\t}\n\treturn nil\n}\n';
    expect(await casesOf("a.go", source)).toEqual([
      '5: name = "abc" -> is accepted',
      "6: name of 64 characters -> is accepted",
      '6: name of 65 characters -> returns the error "long"',
    ]);
  });

  it("gives no value that the type cannot hold", async () => {
    const source = "package m\n\nfunc f(n uint8) bool {\n\treturn n >= 0 && n <= 255\n}\n";
    expect((await casesOf("a.go", source)).join()).not.toMatch(/n = (-1|256)/);
  });

  it("tries each member of an enumeration, and a default", async () => {
    const source =
      'export enum Size { S, M }\nexport function f(size: Size, unit = "cm") { return [10, 20][size] + unit; }';
    expect(await casesOf("a.ts", source)).toEqual([
      '2: size = Size.S -> returns "10cm"',
      '2: size = Size.M -> returns "20cm"',
      '2: unit = "abc" -> returns "10abc"',
    ]);
  });

  it("tries a loop with and without items", async () => {
    const source =
      "def f(rows):\n    total = 0\n    for row in rows:\n        total += row['price'] * 2\n    return total\n";
    expect(await casesOf("a.py", source)).toEqual([
      '1: rows = [{"price": 20}] -> returns 40',
      "3: rows = [] -> returns 0",
    ]);
  });

  it("enters a handler by input where it can, and names the failing call where it cannot", async () => {
    expect(
      await casesOf(
        "a.js",
        "export function f(text) {\n  try { return JSON.parse(text); }\n  catch { return null; }\n}",
      ),
    ).toEqual(['1: text = "12" -> returns 12', '3: text = "abc" -> returns null']);
    const source =
      'import yaml\n\ndef f(text):\n    try:\n        return yaml.safe_load(text)\n    except yaml.YAMLError:\n        raise ValueError("bad")\n';
    expect(await casesOf("a.py", source)).toEqual([
      '3: text = "abc" -> ? returns the value of yaml.safe_load(text)',
      '7: yaml.safe_load(text) fails -> raises ValueError("bad")',
    ]);
  });

  it("makes opening a file fail through a folder that is not there", async () => {
    const source =
      'import fs from "node:fs";\nexport function f(path) {\n  try { return fs.readFileSync(path); }\n  catch (error) { return error.code; }\n}';
    expect(await casesOf("a.js", source)).toContain('4: path = "no-such-folder/abc" -> returns "ENOENT"');
  });

  it("names a condition that no input decides", async () => {
    const source =
      'import { isOpen } from "hours";\nexport function f() {\n  if (!isOpen()) throw new Error("closed");\n  return 1;\n}';
    expect(await casesOf("a.ts", source)).toEqual([
      "2: no arguments -> ? returns 1",
      '3: isOpen() is false -> throws Error("closed")',
    ]);
  });

  it("combines many alternatives in pairs", async () => {
    const source = `type Tier = "a" | "b" | "c";
export function f(x: Tier, y: Tier, z: Tier, w: boolean) { return x + y + z + w; }`;
    const rows = (await casesOf("a.ts", source)).map((line) => /returns "(.*)"/.exec(line)[1]);
    expect(rows.length).toBeLessThan(14);
    expect(new Set(rows.map((row) => row[0] + row[2])).size).toBe(9);
    expect(new Set(rows.map((row) => row.slice(2))).size).toBe(6);
  });
});

describe("what is not stated", () => {
  it.each([
    [
      "a variable that is set elsewhere",
      "let n = 1;\nexport function g() { n = 2; }\nexport function f() { return n; }",
    ],
    ["a collection that is filled elsewhere", "export const all = [];\nexport function f() { return all.length; }"],
    [
      "a value that unknown code may change",
      'import { fill } from "x";\nexport function f() { const a = []; fill(a); return a.length; }',
    ],
    ["chance", "export function f() { return Math.random() + 1; }"],
    ["a loop without end", "export function f() { let n = 0; while (true) n++; }"],
    ["a pattern that backtracks without end", 'export function f() { return /^(a+)+$/.test("a".repeat(60) + "!"); }'],
  ])("is left to be confirmed: %s", async (_, source) => {
    expect(await casesOf("a.js", source)).toEqual([expect.stringContaining("-> ? ")]);
  });

  it("shows no secret, in a case or in a draft", async () => {
    const files = {
      "a.js":
        'const PASSWORD = "hunter2-xyz";\nexport function f(given) {\n  if (given !== PASSWORD) throw new Error("no");\n  return PASSWORD;\n}',
    };
    const report = await reportFor(files, "a.js:f", { generateDrafts: true });
    expect(lines(report.designs[0]).join()).toContain('throws Error("no")');
    expect(JSON.stringify(report)).not.toContain("hunter2");
  });
});

describe("objects", () => {
  const cart = `export class Cart {
  #prices: number[] = [];
  add(price: number) { this.#prices.push(price); }
  total() { return this.#prices.reduce((sum, price) => sum + price, 0); }
}
export function pay(cart: Cart) {
  if (cart.total() === 0) throw new Error("empty");
  return cart.total();
}`;

  it("are filled through their own methods", async () => {
    const design = await designOf({ "a.ts": cart }, "a.ts:pay");
    expect(design.data).toMatchObject([{ name: "cart", value: "new Cart(); cart.add(20)" }]);
    expect(lines(design)).toEqual([
      "6: cart = new Cart(); cart.add(20) -> returns 20",
      expect.stringContaining('throws Error("empty")'),
    ]);
  });

  it("are read back through their own methods", async () => {
    expect(lines(await designOf({ "a.ts": cart }, "a.ts:Cart.add"))).toEqual([
      "3: price = 20 -> is accepted, and leaves cart.total() = 20",
    ]);
  });

  it("are left blank for a guard, when their constructor is beyond us", async () => {
    const source = `import { Service, type Context } from "framework";
export class Mailer extends Service {
  constructor(context: Context) { super(context); }
  send(to: string) {
    if (!to.includes("@")) throw new TypeError("no address");
    return this.transport.send(to);
  }
}`;
    const [{ content, asserting_cases }] = (
      await reportFor({ "a.ts": source }, "a.ts:Mailer.send", { generateDrafts: true })
    ).drafts;
    expect(asserting_cases).toBe(1);
    expect(content).toContain("const mailer = Object.create(Mailer.prototype);");
  });

  it("reach a private function through its public caller", async () => {
    const source =
      'function check(n) {\n  if (n > 9) throw new Error("big");\n}\nexport function twice(count) {\n  check(count * 2);\n  return count * 2;\n}';
    const design = await designOf({ "a.js": source }, "a.js:check");
    expect(design.via).toBe("a.js:twice");
    expect(lines(design)).toContain('2: count = 5 -> throws Error("big")');
  });
});

describe("categories", () => {
  it("are skipped where the code gives no reason", async () => {
    const design = await designOf({ "a.js": "export function f(a) { return a; }" }, "a.js:f");
    expect(design.cases).toHaveLength(1);
    expect(design.skipped_categories).toEqual(
      expect.arrayContaining(["transactions", "concurrency", "failing dependencies"]),
    );
  });

  it("name the call that is their reason", async () => {
    const source =
      "import requests\n\ndef f(order, item):\n    order.save()\n    item.save()\n    requests.post(order.url)\n";
    const design = await designOf({ "a.py": source }, "a.py:f");
    expect(lines(design).slice(1)).toEqual([
      "4: the typical input, twice -> ? .save takes effect once, or the second call is refused",
      "6: requests.post fails or times out -> ? reports the failure to its caller",
      "5: .save fails -> ? the write at line 4 is rolled back",
    ]);
    expect(design.skipped_categories).not.toContain("transactions");
  });
});

it("marks the cases that a test has, and leaves them out of the draft", async () => {
  const report = await reportFor(
    {
      "package.json": '{ "devDependencies": { "vitest": "4" } }',
      "a.ts": 'export function f(qty: number) {\n  if (qty <= 0) throw new RangeError("few");\n  return qty;\n}',
      "a.test.ts":
        'import { expect, it } from "vitest";\nimport { f } from "./a";\nit("refuses", () => expect(() => f(0)).toThrow());',
    },
    "a.ts:f",
    { generateDrafts: true },
  );
  const tested = report.designs[0].cases.filter((one) => one.existing_test);
  expect(tested).toMatchObject([{ input: "`qty = 0`", existing_test: { path: "a.test.ts", line: 3 } }]);
  expect(report.drafts[0].content).toContain("f(1)");
  expect(report.drafts[0].content).not.toContain("f(0)");
});
