import { readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { git, makeRepo, projectRoot, runCli, writeFiles } from "../helpers/repo.js";
import { SAMPLES } from "../helpers/runners.js";
import { run } from "./run.js";

/** Functions whose results the source does not state, and one whose result differs from run to run. */
const LEGACY = {
  vitest: `import { createHash } from "node:crypto";
export function tax(net = 100) {
  return createHash("sha1").update(\`\${net} + tax\`).digest("hex");
}
export const stamp = () => String(process.pid);
`,
  pytest: `import hashlib
import os

def tax(net: int):
    return hashlib.sha1(("%d + tax" % net).encode()).hexdigest()

def stamp():
    return str(os.getpid())
`,
  "go test": `package tax

import (
\t"fmt"
\t"os"
)

func Tax(net int) string {
\treturn fmt.Sprintf("%d + %.2f", net, float64(net)*0.19)
}

func Stamp() string {
\treturn fmt.Sprint(os.Getpid())
}
`,
};

function makeLegacy(runner, source = LEGACY[runner]) {
  const { files, sourcePath } = SAMPLES[runner];
  const root = makeRepo({ ".gitignore": "node_modules\n", ...files, [sourcePath]: source });
  symlinkSync(path.join(projectRoot, "node_modules"), path.join(root, "node_modules"), "junction");
  return root;
}

for (const runner of Object.keys(LEGACY)) {
  const { isInstalled, sourcePath } = SAMPLES[runner];
  test.runIf(isInstalled())(`${runner}: pinned drafts pass, execute the code, and fail once it changes`, async () => {
    const root = makeLegacy(runner);
    const { drafts } = JSON.parse(runCli(root, ["run", "--pin", "--yes", "--format", "json", "--output", "-"]).stdout);
    expect(drafts).toMatchObject([{ status: "passing", content: expect.stringContaining("Current behaviour") }]);
    const [draft] = drafts;
    expect(git(root, "status", "--porcelain", "-uall")).toBe(`?? ${draft.path}\n`);
    expect(draft.todo_cases).toBeGreaterThan(0);

    // Its reviewer moves it into place, and takes the header off.
    const reviewed = readFileSync(path.join(root, draft.path), "utf8").split("\n").slice(1).join("\n");
    writeFiles(root, { [draft.path]: null });
    writeFiles(root, { [draft.move_to ?? draft.path]: reviewed });
    const passed = await run(root, {}, { mode: "all" });
    expect(passed.run.outcome, passed.run.executions[0]?.log).toBe("PASS");
    expect(passed.targets.find(({ symbol }) => /tax/i.test(symbol)).coverage.state).toBe("executed");

    writeFiles(root, { [sourcePath]: LEGACY[runner].replace(" + ", " - ") });
    expect((await run(root, { coverage: false })).run.outcome).toBe("FAIL_PRODUCT");
  });
}

describe("the status of a draft", () => {
  const statusOf = async (source) => {
    const root = makeLegacy("node:test", source);
    const { drafts } = await run(root, {}, { mode: "all", generateDrafts: true });
    expect(git(root, "status", "--porcelain", "--ignored")).toBe("!! node_modules\n");
    return drafts.map((draft) => draft.status);
  };
  const guarded = (first = "") =>
    `function tax(net) {\n  ${first}\n  if (net < 0) throw new RangeError("negative");\n  return net;\n}\nmodule.exports = { tax };\n`;

  test("passing", async () => expect(await statusOf(guarded())).toEqual(["passing"]));
  test("failing", async () =>
    expect(await statusOf(`Math.abs = () => -1;\n${guarded("net = Math.abs(net);")}`)).toEqual(["failing"]));
  test("not loadable", async () =>
    expect(await statusOf(`require("absent");\n${guarded()}`)).toEqual(["not_loadable"]));
});
