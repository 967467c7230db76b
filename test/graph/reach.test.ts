import * as fc from "fast-check";
import { expect, test } from "vitest";
import { analyzeFiles, manifests } from "../helpers/reach.js";

const SIZE = 12;
const range = (count) => Array.from({ length: count }, (_, at) => at);
const picks = (maxLength) => fc.uniqueArray(fc.nat(SIZE - 1), { maxLength });
// More tests than one search takes at a time.
const programs = fc.record({
  calls: fc.array(picks(2), { minLength: SIZE, maxLength: SIZE }),
  tests: fc.array(picks(2), { minLength: 1, maxLength: 70, size: "max" }),
});

const writers = {
  javascript: {
    source: (id, callees) => [
      `f${id}.js`,
      `${imports(callees.filter((one) => one !== id))}export function f${id}() { ${calls(callees)} }\n`,
    ],
    test: (id, callees) => [`t${id}.test.js`, `${imports(callees)}test("works", () => { ${calls(callees)} });\n`],
  },
  python: {
    source: (id, callees) => [`f${id}.py`, python(`f${id}`, callees)],
    test: (id, callees) => [`test_t${id}.py`, python("test_it", callees)],
  },
  go: {
    source: (id, callees) => [`f${id}.go`, `package shop\n\nfunc f${id}() { ${calls(callees)} }\n`],
    test: (id, callees) => [
      `t${id}_test.go`,
      `package shop\n\nimport "testing"\n\nfunc Test${id}(t *testing.T) { ${calls(callees)} }\n`,
    ],
  },
};
const calls = (callees) => callees.map((id) => `f${id}();`).join(" ");
const imports = (callees) => callees.map((id) => `import { f${id} } from "./f${id}.js";\n`).join("");
const python = (name, callees) =>
  `${callees.map((id) => `import f${id} as m${id}\n`).join("")}def ${name}(): ${callees.map((id) => `m${id}.f${id}(); `).join("")}pass\n`;

/** The fewest calls from a test to each function. */
function stepsFrom(first, callees) {
  const steps = new Map(first.map((id) => [id, 1]));
  for (const [id, count] of steps) for (const next of callees[id]) if (!steps.has(next)) steps.set(next, count + 1);
  return steps;
}

test.each(Object.keys(writers))(
  "in %s, reach, order and chains agree with a plain search of random call graphs",
  async (language) => {
    const write = writers[language];
    const property = fc.property(programs, async ({ calls: callees, tests }) => {
      const testFiles = tests.map((first, id) => write.test(id, first));
      const sources = callees.map((list, id) => write.source(id, list));
      const { targets } = await analyzeFiles({
        ...manifests[language],
        ...Object.fromEntries([...sources, ...testFiles]),
      });
      const steps = new Map(tests.map((first, id) => [testFiles[id][0], stepsFrom(first, callees)]));
      for (const id of range(SIZE)) {
        const target = targets.find(({ symbol }) => symbol === `f${id}`);
        const expected = [...steps].filter(([, reached]) => reached.has(id));
        const counts = target.tests.map(({ path }) => steps.get(path).get(id));
        expect(target.tests.map(({ path }) => path).sort()).toEqual(expected.map(([path]) => path).sort());
        expect(target.test_count).toBe(expected.length);
        expect(counts).toEqual(counts.toSorted((a, b) => a - b));
        expect(target.tests.map(({ reach }) => reach)).toEqual(
          counts.map((count) => (count === 1 ? "direct" : "indirect")),
        );
        expect(target.tests[0]?.chain.length).toBe(counts[0] && counts[0] + 1);
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 8 });
  },
);

test("a chain gives the line of each step, and marks the guess", async () => {
  const source = "export class Disk {\n  save() {}\n}\nexport function keep(store) {\n  store.save();\n}\n";
  const spec = 'import { Disk, keep } from "./lib.js";\ntest("keeps", () => {\n  keep(new Disk());\n});\n';
  const { targets } = await analyzeFiles({ ...manifests.javascript, "lib.js": source, "lib.test.js": spec });
  expect(targets.find(({ symbol }) => symbol === "Disk.save").tests[0].chain).toEqual([
    { path: "lib.test.js", symbol: "test(keeps)", line: 3 },
    { path: "lib.js", symbol: "keep", line: 5 },
    { path: "lib.js", symbol: "Disk.save", line: 2, guessed: true },
  ]);
});

test("cycles of imports, bases, aliases and returns come to an end", async () => {
  const files = {
    ...manifests.javascript,
    ...manifests.python,
    "a.ts":
      'import { B, b } from "./b"; export { x } from "./b"; export class A extends B { m() { return this.m().n(); } } export const a = b;',
    "b.ts":
      'import { A, a } from "./a"; export { x } from "./a"; export class B extends A { n() {} } export const b = a; type T = T[];',
    "a.test.ts": 'import { A, a, x } from "./a"; test("works", () => new A().m(a.z(), x()));',
    "loop/__init__.py": "from loop import ghost\ndef __getattr__(name): pass\n",
    "test_loop.py": "from loop import ghost\ndef test_it(): ghost()\n",
  };
  const { targets } = await analyzeFiles(files);
  expect(targets.filter(({ symbol, reach }) => symbol && reach === "none")).toEqual([]);
});
