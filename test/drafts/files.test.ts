import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { pinDrafts, probesOf } from "../../src/drafts/pin.js";
import { analyze } from "../../src/index.js";
import { makeFolder, writeFiles } from "../helpers/repo.js";
import { hasTool } from "../helpers/tools.js";
import { draftedProject, manifest, python, runDrafts } from "./running.js";

const guard = 'export function f(n) {\n  if (n < 0) throw new RangeError("negative");\n  return n;\n}\n';
const nodeProject = { "package.json": manifest("node --test", { type: "module" }) };
const draft = (files, options) => analyze({ repoPath: makeFolder(files), generateDrafts: true, ...options });

describe("a draft's place", () => {
  it("is beside the nearest test when the runner's config leaves the drafts' folder out", async () => {
    const project = await draftedProject({
      "package.json": manifest("vitest run"),
      "vitest.config.ts": 'export default { test: { include: ["src/**/*.spec.ts"] } };',
      "src/a.ts": guard,
      "src/b.spec.ts": 'import { test } from "vitest";\ntest("x", () => {});',
    });
    expect(project.drafts).toMatchObject([
      { path: "tests/generated/a.draft.spec.ts.txt", move_to: "src/a.draft.spec.ts" },
    ]);
    expect(project.drafts[0].content).toMatch(/^import \{ f \} from "\.\/a";$.*^ {2}test\(/ms);
    expect(runDrafts(project)).toMatchObject({ status: 0, passed: 3 });
  });

  it("has a name that no test module has", async () => {
    const { drafts } = await draft({
      "pytest.ini": "[pytest]\n",
      "a.py": "def f():\n    return 1\n",
      "tests/test_a_draft.py": "def test_x():\n    pass\n",
    });
    expect(drafts.map(({ path }) => path)).toEqual(["tests/generated/test_a2_draft.py"]);
  });

  it.skipIf(!hasTool("go", "version"))("does not stop a Go build, and keeps the source's platform", async () => {
    const root = makeFolder({
      "go.mod": "module m\n",
      "a_linux.go": "//go:build !race\n\npackage m\n\nfunc F() int { return 1 }\n",
      "b.go": "package m\n",
    });
    const [{ path, move_to, content }] = (await analyze({ repoPath: root, generateDrafts: true })).drafts;
    expect(move_to).toMatch(/^\w+_linux_test\.go$/);
    expect(content).toContain("\n//go:build !race\n\npackage m\n");
    writeFiles(root, { [path]: content });
    expect(spawnSync("go", ["vet", "./..."], { cwd: root }).status).toBe(0);
  });

  it.skipIf(!hasTool(python, "-m", "pytest", "--version"))(
    "does not stop collection when its module cannot load",
    async () => {
      const project = await draftedProject({
        "pytest.ini": "[pytest]\n",
        "a.py": "import not_installed\n\ndef f():\n    return 1\n",
      });
      expect(spawnSync(python, ["-B", "-m", "pytest", "--collect-only"], { cwd: project.root }).status).toBe(0);
    },
  );
});

it("is no evidence until its header is deleted", async () => {
  const { root, drafts } = await draftedProject({ ...nodeProject, "a.js": guard });
  const reach = async () => (await analyze({ repoPath: root })).targets.find(({ id }) => id === "a.js:f").reach;
  expect(await reach()).toBe("none");
  writeFiles(root, { [drafts[0].path]: drafts[0].content.replace(/^(\/\/.*\n)+/, "") });
  expect(await reach()).toBe("direct");
});

it("skips a case whose result is unknown, with its call ready", async () => {
  const project = await draftedProject({
    ...nodeProject,
    "a.js": 'import { inspect } from "node:util";\nexport const f = (text) => inspect(text);',
  });
  expect(project.drafts).toMatchObject([
    { asserting_cases: 0, todo_cases: 1, content: expect.stringMatching(/it\.skip\(.*f\("abc"\);/s) },
  ]);
  expect(runDrafts(project)).toMatchObject({ status: 0, passed: 0 });
});

it("loads even when its module needs another host", async () => {
  const project = await draftedProject({ ...nodeProject, "a.js": `const { write } = Bun;\n${guard}` });
  expect(project.drafts[0].content).toContain("Run this under Bun");
  expect(runDrafts(project)).toMatchObject({ status: 0, passed: 0 });
});

it("does not start a script by loading it", async () => {
  const script = `import { writeFileSync } from "node:fs";\n${guard}function main() { writeFileSync("done", ""); }\nmain();`;
  const project = await draftedProject({ ...nodeProject, "a.js": script });
  expect(project.drafts[0].content).toContain("Keep a.js from calling node:fs.writeFileSync when it is loaded");
  expect(runDrafts(project)).toMatchObject({ status: 0, passed: 0 });
  expect(existsSync(`${project.root}/done`)).toBe(false);
});

it("keeps the code's texts as texts", async () => {
  const message = JSON.stringify("\"'`${x} */ \\ \n\u2028 %s é 😀");
  const project = await draftedProject({
    ...nodeProject,
    "it's a.js": `export function f(a) {\n  if (a === ${message}) throw new Error(${message});\n}`,
  });
  expect(runDrafts(project)).toMatchObject({ status: 0, passed: 2 });
});

describe("pinning", () => {
  const source = `import { inspect } from "node:util";
import { rmSync } from "node:fs";
export const show = (text) => inspect(text);
export const remove = (path) => inspect(rmSync(path));`;
  const seen = (text, kind = "literal") => `${JSON.stringify({ id: "a.js:show 0", kind, text })}\n`;

  it("probes no function that touches the machine", async () => {
    const [probe] = probesOf((await draft({ ...nodeProject, "a.js": source })).drafts);
    expect(probe.content).toContain('show("abc")');
    expect(probe.content).not.toContain("remove");
  });

  it("asserts only what both runs saw", async () => {
    const { drafts } = await draft({ ...nodeProject, "a.js": source });
    const [agreed] = await pinDrafts(drafts, [seen("1"), `${seen("1")}{"id": "cut o`]);
    expect(agreed.content).toMatch(/Current behaviour.*assert\.strictEqual\(result, 1\)/s);
    for (const runs of [
      [seen("1"), seen("2")],
      [seen("1"), ""],
      [seen("at 0x7f12ab34", "text"), seen("at 0x7f12ab34", "text")],
    ]) {
      expect((await pinDrafts(drafts, runs))[0].asserting_cases).toBe(0);
    }
  });
});
