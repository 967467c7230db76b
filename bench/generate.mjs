// Projects of any size, and files of shapes that make analysers hang or crash.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

export function writeProject(root, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  }
}

const range = (count, make) => Array.from({ length: count }, (_, at) => make(at));

const MANIFESTS = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }',
  "pyproject.toml": '[project]\nname = "sample"\n\n[tool.pytest.ini_options]\npythonpath = ["."]\n',
  "go.mod": "module example.com/sample\n\ngo 1.22\n",
};

/** In each language, module `n` with a function and a class, which uses module `m`; and the test of module `n`. */
const WRITERS = [
  {
    source: (n, m) => [
      `js/p${n >> 5}/m${n}.js`,
      `${n > 0 ? `import { step${m} } from "../p${m >> 5}/m${m}.js";` : ""}
export function step${n}(value) {
  if (value < 0) throw new RangeError("negative");
  return ${n > 0 ? `step${m}` : ""}(new Box${n}().size(value));
}
export class Box${n} {
  size(value) { return value + ${n}; }
  unused(other) { return other.size(1); }
}\n`,
    ],
    test: (n) => [
      `js/p${n >> 5}/m${n}.test.js`,
      `import test from "node:test";\nimport { step${n} } from "./m${n}.js";\ntest("steps", () => step${n}(1));\n`,
    ],
  },
  {
    source: (n, m) => [
      `py/p${n >> 5}/m${n}.py`,
      `${n > 0 ? `from py.p${m >> 5}.m${m} import step${m}` : ""}
def step${n}(value):
    if value < 0:
        raise ValueError("negative")
    return ${n > 0 ? `step${m}` : ""}(Box${n}().size(value))
class Box${n}:
    def size(self, value):
        return value + ${n}
    def unused(self, other):
        return other.size(1)\n`,
    ],
    test: (n) => [
      `py/p${n >> 5}/test_m${n}.py`,
      `from py.p${n >> 5}.m${n} import step${n}\ndef test_step():\n    assert step${n}(1)\n`,
    ],
  },
  {
    source: (n, m) => [
      `go/p${n >> 5}/m${n}.go`,
      `package p${n >> 5}
${n >> 5 === m >> 5 ? "" : `import . "example.com/sample/go/p${m >> 5}"`}
func Step${n}(value int) int { return ${n > 0 ? `Step${m}` : ""}(Box${n}{}.Size(value)) }
type Box${n} struct{}
func (Box${n}) Size(value int) int { return value + ${n} }
func (Box${n}) Unused(other interface{ Size(int) int }) int { return other.Size(1) }\n`,
    ],
    test: (n) => [
      `go/p${n >> 5}/m${n}_test.go`,
      `package p${n >> 5}\nimport "testing"\nfunc TestStep${n}(t *testing.T) { t.Log(Step${n}(1)) }\n`,
    ],
  },
];

/** About `count` files in three languages, one in five a test. Every test reaches the first module of its language. */
export function projectOf(count) {
  const modules = range(Math.round(count / 3.75), (n) =>
    WRITERS.flatMap(({ source, test }) => [source(n, n >> 1), ...(n % 4 === 0 ? [test(n)] : [])]),
  );
  return { ...MANIFESTS, ...Object.fromEntries(modules.flat()) };
}

const lines = (count, make) => range(count, make).join("\n");
const nested = (open, core, close, depth = 10_000) => open.repeat(depth) + core + close.repeat(depth);

/** Each of these defines `f0`, which one test per language calls. */
const shape = (js, py, go, more) => ({
  ...MANIFESTS,
  "a.js": js,
  "a.py": `${py}\n`,
  "a.go": `package a\n${go}\n`,
  "a.test.js": 'import test from "node:test";\nimport { f0 } from "./a.js";\ntest("f", () => f0(1));\n',
  "test_a.py": "from a import f0\ndef test_f():\n    assert f0(1)\n",
  "a_test.go": 'package a\nimport "testing"\nfunc TestF(t *testing.T) { t.Log(f0(1)) }\n',
  ...more,
});

const returning = (value) =>
  shape(
    `export function f0(x) { return ${value}; }`,
    `def f0(x):\n    return ${value}`,
    `func f0(x int) int { return ${value} }`,
  );

const ring = (count, make) => Object.fromEntries(range(count, (n) => make(n, (n + 1) % count)).flat());

export const HOSTILE_SHAPES = {
  "a minified bundle": () => ({
    ...returning("x"),
    "a.js": range(20_000, (n) => `export function f${n}(a){return a>${n}?f${n >> 1}(a-1):a.b(e=>[e,{c:a}])}`).join(""),
  }),
  "a chain of 10,000 calls": () =>
    shape(
      lines(10_000, (n) => `export function f${n}(x) { return f${n + 1}(x); }`),
      lines(10_000, (n) => `def f${n}(x):\n    return f${n + 1}(x)`),
      lines(10_000, (n) => `func f${n}(x int) int { return f${n + 1}(x) }`),
    ),
  "a chain of 10,000 methods": () => returning(`x${".next()".repeat(10_000)}`),
  "10,000 nested brackets": () => returning(nested("(", "x", ")")),
  "10,000 nested calls": () => returning(nested("f0(", "x", ")")),
  "50,000 terms": () => returning(`x${" + x".repeat(50_000)}`),
  "an import cycle of 2,000 files": () =>
    shape(
      'export { f0 } from "./m0.js";',
      "from m0 import f0",
      "func f0(x int) int { return x }",
      ring(2000, (n, next) => [
        [`m${n}.js`, `import { f${next} } from "./m${next}.js";\nexport const f${n} = (x) => f${next}(x);\n`],
        [`m${n}.py`, `import m${next}\ndef f${n}(x):\n    return m${next}.f${next}(x)\n`],
      ]),
    ),
  "a cycle of 2,000 barrels": () =>
    shape(
      'export * from "./m1.js";',
      "from m1 import *",
      "func f0(x int) int { return x }",
      ring(2000, (n, next) => [
        [`m${n}.js`, `export * from "./m${next}.js";\nexport const f${n} = (x) => x;\n`],
        [`m${n}.py`, `from m${next} import *\ndef f${n}(x):\n    return x\n`],
      ]),
    ),
};
