import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { OBSERVATIONS_VARIABLE, pinDrafts, probesOf } from "../../src/drafts/pin.js";
import { casesOf } from "../design/designing.js";
import { writeFiles } from "../helpers/repo.js";
import { hasTool } from "../helpers/tools.js";
import { assertingCases, draftedProject, manifest, python, runDrafts } from "./running.js";

const node = { "package.json": manifest("node --test", { type: "module" }) };
const pytest = { "pytest.ini": "[pytest]\n" };

/** Every asserting case must pass under the real runner. Gives the targets that have one. */
async function assertedIn(files) {
  const project = await draftedProject(files);
  const { status, passed, output } = runDrafts(project);
  expect({ status, passed }, output).toEqual({ status: 0, passed: assertingCases(project) });
  return project.drafts.flatMap((draft) => draft.asserted_targets.map((id) => id.split(":").at(-1))).sort();
}

describe("JavaScript", () => {
  it.each(["node --test", "vitest run"])(
    "drafts agree with %s on promises, thrown texts, chains and loops",
    async (test) => {
      const source = `
export function later(n) { return n < 0 ? Promise.reject(new RangeError("negative")) : Promise.resolve(n + 1); }
export function text(n) { if (n < 0) throw "negative"; return n; }
export function chain(user) { return user.address ? 1 : user?.address.city; }
export function skipped() { const user = null; return user?.address.city.trim() ?? "none"; }
export function last() { let x; for (x of [1, 2]) {} return x; }`;
      const files = { "package.json": manifest(test, { type: "module" }), "a.js": source };
      expect(await assertedIn(files)).toEqual(["chain", "last", "later", "skipped", "text"]);
    },
  );

  it("pins a function named `process`", async () => {
    const project = await draftedProject({
      ...node,
      "a.js": 'import { inspect } from "node:util";\nexport const process = (text) => inspect(text);',
    });
    const [probe] = probesOf(project.drafts);
    writeFiles(project.root, { [probe.path]: probe.content, seen: "" });
    runDrafts(project, { [OBSERVATIONS_VARIABLE]: `${project.root}/seen` });
    const seen = readFileSync(`${project.root}/seen`, "utf8");
    expect((await pinDrafts(project.drafts, [seen, seen]))[0].asserting_cases).toBe(1);
  });

  it("shows no secret of a route's condition", async () => {
    const { designs, drafts } = await draftedProject({
      ...node,
      "a.js": `import express from "express";
export const app = express();
app.get("/a", (req, res) => {
  if (["letmein123"].includes(req.query.password)) return res.sendStatus(202);
  if (req.query["password"].startsWith("opensesame")) return res.sendStatus(203);
  res.sendStatus(401);
});`,
    });
    expect(designs[0].cases.map(({ expected }) => expected)).toEqual(["answers 202", "answers 203", "answers 401"]);
    expect(JSON.stringify([designs, drafts])).not.toMatch(/letmein|opensesame/);
  });
});

describe.skipIf(!hasTool(python, "-c", "import pytest, flask"))("Python", () => {
  it("drafts agree with it on truth, coroutines, views and lengths", async () => {
    const source = `
class _Cart:
    def __len__(self):
        return 0
class _Flag:
    def __bool__(self):
        return False
async def fetch(n: int):
    return n
def later(n: int):
    return fetch(n)
def truth():
    return [not _Cart(), 1 if _Flag() else 0, any([_Flag()])]
def size():
    return len("😀")
def view():
    return {"a": 1}.keys() == ["a"]
def part():
    return range(3)[1:]
`;
    expect(await assertedIn({ ...pytest, "a.py": source })).toEqual(expect.arrayContaining(["later", "truth"]));
  });

  it.each(["my-package", "os import sep;print(1);from os"])("imports from the folder %s", async (folder) => {
    const files = { ...pytest, [`${folder}/__init__.py`]: "", [`${folder}/a.py`]: "def f():\n    return 1\n" };
    expect(await assertedIn(files)).toEqual(["f"]);
  });

  it("sends a method that the client has no function for", async () => {
    const source = `from flask import Flask
app = Flask(__name__)
@app.route("/cache", methods=["PURGE"])
def purge():
    return "", 204
`;
    expect(await assertedIn({ ...pytest, "app.py": source })).toEqual(["purge"]);
  });
});

describe("Go", () => {
  it("states no result that depends on two slices sharing their items", async () => {
    const source = "package m\n\nfunc f() int {\n\ta := make([]int, 1)\n\tb := a[:]\n\ta[0] = 5\n\treturn b[0]\n}\n";
    expect(await casesOf("a.go", source)).toEqual([expect.stringContaining("-> ? ")]);
  });

  it.each([
    ["n := 7\n\treturn float64(n / 2.0)", "3"],
    ['return float64(len("abcdefg"[:]) / 2.0)', "3"],
    ["const n = 7\n\treturn n / 2.0", "3.5"],
    ["const n = 7\n\tm := n\n\treturn float64(m / 2.0)", "3"],
    ["n := 7.0\n\treturn n / 2", "3.5"],
  ])("divides by the type of a variable, and not of a constant: %s", async (body, result) => {
    const [found] = await casesOf("a.go", `package m\n\nfunc f() float64 {\n\t${body}\n}\n`);
    expect(Number(/returns ([\d.]+)/.exec(found)?.[1])).toBe(Number(result));
  });

  it("makes no value of a huge array", async () => {
    const source = "package m\n\nfunc f(b [8000000000]byte) int {\n\treturn 1\n}\n";
    expect(await casesOf("a.go", source)).toEqual([expect.stringContaining("returns 1")]);
  });
});
