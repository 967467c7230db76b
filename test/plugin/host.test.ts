import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { shownToolCalls } from "../helpers/markdown.js";
import { packInto } from "../helpers/package.js";
import { git, makeFolder, projectRoot } from "../helpers/repo.js";
import { makeShop, taxEdit } from "../helpers/shop.js";
import { hasTool } from "../helpers/tools.js";
import { hasHost, makeHost } from "./host.js";

const [ANALYZE, EXPLAIN, DRAFTS, RUN] = ["analyze", "explain", "drafts", "run"].map((name) => `test_insight_${name}`);
const SKILL = ["skill", { name: "test-insight-runbook" }];
const read = (root, name) => readFileSync(path.join(root, name), "utf8");

describe.runIf(hasHost)("in DeepSeek Harness", { timeout: 240_000 }, () => {
  let folder: string;
  let host: ReturnType<typeof makeHost>;
  beforeAll(() => {
    folder = realpathSync(mkdtempSync(path.join(tmpdir(), "test-insight-host-")));
    host = makeHost(folder);
    host.add(packInto(folder));
    host.addUser();
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  it("lists and loads the skill, and offers the tools", () => {
    const { first, results } = host.turn(makeShop(), [SKILL]);
    expect(first.tools.map((tool) => tool.function.name)).toEqual(
      expect.arrayContaining([ANALYZE, EXPLAIN, DRAFTS, RUN]),
    );
    expect(JSON.stringify(first.messages)).toMatch(/available_skills.*test-insight-runbook/);
    expect(results[0]).toContain("A static result is never a pass");
  });

  it("analyses in each mode, explains and drafts", () => {
    const shop = makeShop(taxEdit);
    const { results } = host.turn(shop, [
      [ANALYZE, { mode: "change" }],
      [ANALYZE, { diff: git(shop, "diff") }],
      [ANALYZE, { changed_files: [] }],
      [ANALYZE, {}],
      [ANALYZE, { path: "stock", targets: ["ledger.go:Pallets"] }],
      [EXPLAIN, { target: "src/tax.ts:rate" }],
      [DRAFTS, { targets: ["src/discount.ts:applyCoupon"] }],
      [DRAFTS, { targets: ["src/discount.ts"], max_target: 1 }],
      [ANALYZE, { path: ".." }],
      [ANALYZE, { base: "no-such-branch" }],
    ]);
    const [change, diff, nothing, all, target, explained, drafted, mistyped, outside, unknownRef] = results;
    expect(change).toMatch(/^What to do next:\n1\. \[Suggestion\] Run 2 of/);
    expect(change).toMatch(/vitest run .*test\/tax\.test\.ts/);
    expect(change).not.toContain("cart.test.ts");
    expect(diff).toBe(change);
    expect(nothing).toContain("Nothing has changed");
    expect(all).toContain("src/refund.ts:refund");
    expect(target).toMatch(/ledger\.go:Pallets no_test_found/);
    expect(explained).toMatch(/Reach indirect, grade B/);
    expect(explained).toMatch(/test\/tax\.test\.ts.*→ tax .*→ rate /);
    const draft = /Wrote \(1\): (tests\/generated\/\S+)/.exec(drafted)?.[1];
    expect(read(shop, draft)).toMatch(/applyCoupon.*RangeError/s);
    expect(mistyped).toMatch(/^Error: Invalid arguments.*did you mean "max_targets"/);
    expect(outside).toMatch(/^Error: .*outside the workspace/);
    expect(unknownRef).toMatch(/^Error: Git knows no commit named no-such-branch/);
    expect(git(shop, "status", "--short", "-uall").trim().split("\n")).toEqual(["M src/tax.ts", `?? ${draft}`]);
  });

  it("replaces a report only after the agent has read it", () => {
    const shop = makeShop({ "old/test-insight.json": "mine", "read/TEST-PLAN.md": "mine" });
    const { results } = host.turn(shop, [
      [ANALYZE, { output: "old" }],
      ["read", { file_path: "read/TEST-PLAN.md" }],
      [ANALYZE, { output: "read" }],
      [ANALYZE, { output: "read", lang: "zh" }],
    ]);
    expect(results[0]).toContain(
      `Error: FS_NOT_OBSERVED: ${path.join(shop, "old/test-insight.json")}: cannot overwrite`,
    );
    expect(readdirSync(path.join(shop, "old"))).toEqual(["test-insight.json"]);
    expect(read(shop, "old/test-insight.json")).toBe("mine");
    expect(results[3]).toContain("Wrote (2): read/TEST-PLAN.md, read/test-insight.json");
    expect(read(shop, "read/TEST-PLAN.md")).toContain("测试洞察与测试计划");
  });

  it("answers in read-only mode, and writes nothing, not even its cache", () => {
    const [shop, cache] = [makeShop(taxEdit), makeFolder()];
    const calls = [
      [ANALYZE, { mode: "change" }],
      [ANALYZE, { output: "." }],
      [DRAFTS, { targets: ["src/refund.ts"] }],
    ];
    const { results } = host.turn(shop, calls, { DSH_PERMISSION_MODE: "read-only", XDG_CACHE_HOME: cache });
    expect(results[0]).toContain("test/tax.test.ts");
    expect(results.slice(1)).toEqual(Array(2).fill(expect.stringMatching(/^Error: FS_SANDBOX_DENIED/)));
    expect(git(shop, "status", "--short")).toBe(" M src/tax.ts\n");
    expect(readdirSync(cache)).toEqual([]);
  });

  describe("running tests", () => {
    const marking = {
      "test/mark.test.ts":
        'import fs from "node:fs";\nimport { it } from "vitest";\nit("marks", () => fs.writeFileSync("ran", ""));\n',
    };
    function run(variables) {
      const [shop, questions] = [makeShop({ ...taxEdit, ...marking }), path.join(makeFolder({ asked: "" }), "asked")];
      // Vite writes into node_modules, which the sandbox allows only within the workspace.
      rmSync(path.join(shop, "node_modules"));
      mkdirSync(path.join(shop, "node_modules"));
      for (const name of [".bin", "vitest", "@vitest"]) {
        symlinkSync(path.join(projectRoot, "node_modules", name), path.join(shop, "node_modules", name));
      }
      const [result] = host.turn(shop, [[RUN, { mode: "change" }]], { QUESTIONS: questions, ...variables }).results;
      return { result, asked: readFileSync(questions, "utf8"), ran: existsSync(path.join(shop, "ran")) };
    }

    it.each([{}, { ANSWER: "rejected" }])("runs nothing without approval: %j", (variables) => {
      expect(run(variables)).toMatchObject({ result: expect.stringMatching(/^Error: .*Nothing was run/s), ran: false });
    });

    it("shows the commands, and gives the verdict once approved", () => {
      const { result, asked, ran } = run({ ANSWER: "allowed-once" });
      expect(asked).toMatch(/vitest.*test\/tax\.test\.ts/);
      expect(result).toMatch(/FAIL_PRODUCT/);
      expect(result).toContain("src/tax.ts:rate");
      expect(ran).toBe(true);
    });

    it("asks nothing and runs nothing in read-only mode", () => {
      expect(run({ ANSWER: "allowed-once", DSH_PERMISSION_MODE: "read-only" })).toEqual({
        result: expect.stringContaining("read-only"),
        asked: "",
        ran: false,
      });
    });

    it.runIf(hasTool("go", "version"))("keeps a test in the sandbox, where Go still has a build cache", () => {
      // The sandbox leaves /tmp open, so this stands for the rest of the machine.
      const outside = mkdtempSync("/var/tmp/test-insight-");
      onTestFinished(() => rmSync(outside, { recursive: true }));
      const shop = makeShop({
        "stock/write_test.go": `package stock\n\nimport (\n"os"\n"testing"\n)\n\nfunc TestWrite(t *testing.T) {
          if err := os.WriteFile("${outside}/file", nil, 0o600); err != nil { t.Fatal(err) }\n}\n`,
      });
      const variables = { ANSWER: "allowed-once", QUESTIONS: path.join(makeFolder(), "asked"), GOCACHE: outside };
      const [result] = host.turn(shop, [[RUN, { mode: "change" }]], variables).results;
      expect(result).toMatch(/FAIL_PRODUCT.*TestWrite/s);
      expect(readdirSync(outside)).toEqual([]);
      expect(git(shop, "status", "--short")).toBe("?? stock/write_test.go\n");
    });
  });

  it("takes every call that the skill and the docs show", () => {
    const calls = shownToolCalls();
    const variables = { ANSWER: "allowed-once", QUESTIONS: path.join(makeFolder(), "asked") };
    const { results } = host.turn(makeShop(taxEdit), calls, variables);
    expect(calls.length).toBeGreaterThan(10);
    expect(results.filter((result) => result.startsWith("Error") || result.length > 8192)).toEqual([]);
  });

  it("still gives the skill where the host's provider package does not resolve", () => {
    const linked = makeHost(makeFolder());
    linked.add(`link:${projectRoot}`);
    const { results } = linked.turn(makeShop(), [SKILL, [EXPLAIN, { target: "src/tax.ts:tax" }]]);
    expect(results).toEqual([
      expect.stringContaining("A static result is never a pass"),
      expect.stringContaining("Reach direct"),
    ]);
  });
});
