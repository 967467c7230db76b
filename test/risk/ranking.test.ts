import { expect, test } from "vitest";
import { factorsOf, gapsOf, runOn, runOnChange, targetOf, vitestManifest } from "../evidence/helpers.js";

const fn = (name, body) => `export function ${name}(a) {\n  ${body.replaceAll("; ", ";\n  ")}\n}\n`;
const plain = "const b = a + 1; const c = b * 2; return c;";
const branchy = [1, 2, 3, 4].map((n) => `if (a === ${n}) return ${n};`).join(" ");
const guarded = 'if (!a) throw new Error("nobody"); if (!a.admin) throw new Error("not allowed");';
const testOf = (imports, body) =>
  `import { expect, test } from "vitest";\n${imports}\ntest("t", () => {\n  ${body}\n});\n`;
const symbolsIn = (report) => report.summary.ranking.map((id) => id.split(":")[1]);

test.each([
  ["src/a.js", "shift", plain, "P2", ["no_test"]],
  ["src/a.js", "size", "return a.size;", "P2", ["no_test", "trivial"]],
  ["src/a.js", "pick", branchy, "P2", ["no_test", "complexity"]],
  ["src/a.js", "refund", plain, "P1", ["money", "no_test"]],
  ["src/a.js", "formatPrice", plain, "P2", ["money", "no_test"]],
  ["src/auth/a.js", "pick", branchy, "P1", ["security", "no_test", "complexity"]],
  ["src/a.js", "authorizeRefund", guarded, "P0", ["security", "money", "no_test", "guards"]],
  ["examples/a.js", "authorizeRefund", guarded, "P2", ["security", "money", "no_test", "guards", "auxiliary"]],
  ["src/a.js", "send", `fetch(a); ${branchy}`, "P1", ["external_call", "no_test", "complexity"]],
  ["src/a.js", "store", `fs.writeFileSync(a, ""); ${plain}`, "P2", ["data_write", "no_test"]],
  ["src/a.js", "seal", `jwt.sign(a); ${plain}`, "P1", ["security", "no_test"]],
])("untested %s:%s", async (path, name, body, priority, factors) => {
  const imports = 'import fs from "node:fs";\nimport jwt from "jsonwebtoken";\n';
  const report = await runOn({ "package.json": vitestManifest, "src/main.js": "", [path]: imports + fn(name, body) });
  expect([targetOf(report, name).priority, factorsOf(report, name)]).toEqual([priority, factors]);
});

test("wide use raises the impact, and a cycle of calls the likelihood", async () => {
  const user = `import { core } from "./core.js";\n${fn("use", "return core(a);")}`;
  const report = await runOn({
    "package.json": vitestManifest,
    "core.js": `import { use } from "./0.js";\n${fn("core", "const b = a - 1; return a ? use(b) : 0;")}`,
    ...Object.fromEntries([0, 1, 2, 3, 4].map((n) => [`${n}.js`, user])),
  });
  expect(factorsOf(report, "core")).toEqual(["dependents", "no_test", "dependency_cycle"]);
});

test("a sure gap ranks before a doubt, and both before an example", async () => {
  const report = await runOn({
    "package.json": vitestManifest,
    "a.js": `export class Box {\n  open(a) {\n    ${branchy}\n  }\n}\n${fn("size", "return a.size;")}`,
    "a.test.js": testOf(
      'import { Box } from "./a.js";\nimport { wrap } from "wrapper";',
      "expect(wrap(new Box()).open(1)).toBe(1);",
    ),
    "examples/b.js": fn("show", branchy),
  });
  expect(gapsOf(report)).toEqual(["Box.open weak_test_association", "show no_test_found", "size no_test_found"]);
  expect(symbolsIn(report)).toEqual(["size", "Box.open", "show"]);
});

test("what a change edits ranks before the gaps that it only impacts", async () => {
  const check = (value) => testOf('import { shift } from "./a.js";', `expect(shift(1)).toBe(${value});`);
  const files = {
    "package.json": vitestManifest,
    "a.js": fn("shift", plain) + fn("refund", `shift(a); ${branchy}`),
    "a.test.js": check(4),
  };
  const edit = { "a.js": files["a.js"].replace("* 2", "* 3") };
  expect(gapsOf(await runOnChange(files, edit))).toEqual(["refund no_test_found", "shift changed_without_test_change"]);
  const report = await runOnChange(files, { ...edit, "a.test.js": check(6) });
  expect(gapsOf(report)).toEqual(["refund no_test_found"]);
  expect(symbolsIn(report)).toEqual(["shift", "refund"]);
});

test("grades follow how near a test comes", async () => {
  const report = await runOn({
    "package.json": vitestManifest,
    "a.js": fn("called", plain) + fn("beside", plain),
    "a.test.js": testOf('import { called } from "./a.js";', "expect(called(1)).toBe(4);"),
    "b.js": fn("namesake", plain),
    "b.test.js": testOf("", "expect(1).toBe(1);"),
    "c.js": fn("alone", plain),
  });
  const grades = Object.fromEntries(report.targets.map((target) => [target.symbol, target.evidence_level]));
  expect(grades).toEqual({ called: "B", beside: "C", namesake: "D", alone: "E" });
});

test("a method that is left to subclasses ranks below a getter", async () => {
  const source =
    "class Box:\n    def open(self):\n        raise NotImplementedError\n\n    def size(self):\n        return 1\n";
  expect(symbolsIn(await runOn({ "box.py": source }))).toEqual(["Box.size", "Box.open"]);
});

test("code that is not analysed is undecided, and says why", async () => {
  const { gaps } = await runOn({ "src/Box.java": "class Box {}\n", "src/a.js": "export function ( {{{\n" });
  expect(gaps.map(({ gap_type, detail }) => `${gap_type}: ${detail.split(",")[0]}`).sort()).toEqual([
    "unscannable: Its file could not be parsed",
    "unscannable: Java and Kotlin are found but not analysed",
  ]);
});

test("a library's pure helpers are no external call, and a class's name does not make every method sensitive", async () => {
  const report = await runOn({
    "auth.py": `import urllib.request
class BasicAuth:
    def split(self, text):
        return urllib.request.parse_http_list(text)
    def send(self, url):
        return urllib.request.urlopen(url)
`,
  });
  expect(["split", "send"].map((name) => targetOf(report, `BasicAuth.${name}`).risk.impact)).toEqual([3, 5]);
});
