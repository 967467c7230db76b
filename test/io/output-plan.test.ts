import { expect, it } from "vitest";
import { planOutputs } from "../../src/io/output-plan.js";
import { relativeTo } from "../../src/request/paths.js";
import { makeFolder } from "../helpers/repo.js";

function plan(choice) {
  const cwd = makeFolder({ "repo/a.ts": "", "v1.0/keep": "" });
  const { files, printed, draftsDir } = planOutputs(`${cwd}/repo`, cwd, choice);
  const places = files.map((file) => `${file.format} ${relativeTo(cwd, file.path)}`);
  return [[...places, ...printed].join(", "), relativeTo(cwd, draftsDir)];
}

it.each([
  [{}, "markdown TEST-PLAN.md, json test-insight.json", "repo/tests/generated"],
  [{ output: "out" }, "markdown out/TEST-PLAN.md, json out/test-insight.json", "out"],
  [{ output: "v1.0", format: ["html", "text", "html"] }, "html v1.0/test-insight.html, text", "v1.0"],
  [{ output: "v2.0/", format: ["json"] }, "json v2.0/test-insight.json", "v2.0"],
  [{ output: "plan.txt" }, "markdown plan.txt, json plan.json", "repo/tests/generated"],
  [{ output: "plan.json" }, "markdown plan.md, json plan.json", "repo/tests/generated"],
  [
    { output: "a.md", format: ["both", "matrix"] },
    "markdown a.md, json a.json, matrix a.matrix.json",
    "repo/tests/generated",
  ],
  [{ output: "-" }, "markdown", "repo/tests/generated"],
  [{ output: "out", format: ["text"], generateDrafts: true }, "text", "out"],
])("plans %j", (choice, outputs, drafts) => {
  expect(plan(choice)).toEqual([outputs, drafts]);
});

it.each([
  [{ output: "-", format: ["both"] }, /takes one format/],
  [{ output: "tests.txt", format: ["tests"] }, /always goes to standard output/],
])("refuses %j", (choice, message) => {
  expect(() => plan(choice)).toThrow(message);
});
