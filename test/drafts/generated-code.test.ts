import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hasTool } from "../helpers/tools.js";
import { assertingCases, draftedProject, manifest, python, runDrafts } from "./running.js";

// Our evaluator against the real languages: every value that it predicts for random code must be the one they compute.

const operand = fc.oneof(
  fc.constantFrom("a", "b", "size(s)"),
  fc.integer({ min: -9, max: 40 }).map((n) => `(${n})`),
);
const { number } = fc.letrec((tie) => ({
  number: fc.oneof(
    { maxDepth: 2 },
    operand,
    fc.tuple(tie("number"), fc.constantFrom("+", "-", "*"), tie("number")).map((parts) => `(${parts.join(" ")})`),
    fc
      .tuple(tie("number"), fc.constantFrom("/", "%"), fc.constantFrom(2, 3, -4))
      .map((parts) => `(${parts.join(" ")})`),
  ),
}));
const comparison = fc.tuple(
  fc.constantFrom("a", "b", "size(s)", "a + b"),
  fc.constantFrom("<", "<=", ">", ">=", "==", "!="),
  number,
);
const branch = fc.record({ test: comparison.map((parts) => parts.join(" ")), fails: fc.boolean(), value: number });
const functions = await fc.sample(fc.tuple(fc.array(branch, { minLength: 1, maxLength: 3 }), number), {
  seed: 5,
  numRuns: 40,
});

function write({ head, guard, fail, give, end, size }) {
  const texts = functions.map(([branches, last], n) => {
    const guards = branches.map(({ test, fails, value }, at) => guard(test, fails ? fail(at) : give(value)));
    return [head(`F${n}`), ...guards.map((line) => `\t${line}`), `\t${give(last)}`, end].join("\n");
  });
  return texts.join("\n\n").replaceAll("size(s)", size);
}

const languages = [
  [
    "JavaScript",
    true,
    {
      "package.json": manifest("node --test", { type: "module" }),
      "random.js": write({
        head: (name) => `export function ${name}(a, b, s = "ab") {`,
        guard: (test, then) => `if (${test}) ${then}`,
        fail: (at) => `throw new RangeError(\`no \${a} at ${at}\`);`,
        give: (value) => `return ${value};`,
        end: "}",
        size: "s.length",
      }),
    },
  ],
  [
    "Python",
    hasTool(python, "--version"),
    {
      "made_up.py": write({
        head: (name) => `def ${name}(a: int, b: int, s: str):`,
        guard: (test, then) => `if ${test}: ${then}`,
        fail: (at) => `raise ValueError(f"no {a / 2} at ${at}")`,
        give: (value) => `return ${value}`,
        end: "",
        size: "len(s)",
      }),
    },
  ],
  [
    "Go",
    hasTool("go", "version"),
    {
      "go.mod": "module example.com/random\n\ngo 1.21\n",
      "random.go": `package random\n\nimport "fmt"\n\n${write({
        head: (name) => `func ${name}(a, b int, s string) (int, error) {`,
        guard: (test, then) => `if ${test} {\n\t\t${then}\n\t}`,
        fail: (at) => `return 0, fmt.Errorf("no %d at ${at}", a)`,
        give: (value) => `return ${value}, nil`,
        end: "}",
        size: "len(s)",
      })}\n`,
    },
  ],
];

describe.each(languages)("random guards and arithmetic in %s", (_, isAvailable, files) => {
  it.skipIf(!isAvailable)("give the results that the drafts assert", async () => {
    const project = await draftedProject(files);
    expect(project.drafts[0].asserted_targets.length).toBeGreaterThanOrEqual(38);
    const { status, passed, output } = runDrafts(project);
    expect({ status, passed }, output.slice(-3000)).toEqual({ status: 0, passed: assertingCases(project) });
  });
});
