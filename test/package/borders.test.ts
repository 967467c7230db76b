import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { makeFolder, projectRoot } from "../helpers/repo.js";

it.each([
  ["languages/go/walk.ts", 'import type { A } from "../../frameworks/a.js";', "languages know no framework"],
  ["graph/reach.ts", 'export { a } from "../languages/go/a.js";', "the graph knows no language"],
  ["report/text.ts", 'import { a } from "../risk/a.js";', "renderers read only the report"],
  ["risk/a.ts", 'await import("node:child_process");', "start a process"],
  ["risk/a.ts", 'import { readFileSync, writeFileSync as save } from "node:fs";', "the runner write"],
  ["risk/a.ts", 'import fs from "node:fs";', "the runner write"],
])("the border check refuses %s with %s", (file, text, why) => {
  const args = ["scripts/check-borders.mjs", makeFolder({ [file]: text })];
  const result = spawnSync(process.execPath, args, { cwd: projectRoot, encoding: "utf8" });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(why) });
});
