import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { shellLine } from "../../src/plugin/shell.js";
import { makeFolder } from "../helpers/repo.js";

it.runIf(process.platform !== "win32")(
  "bash gets back the very words of a command, less the unset variables",
  async () => {
    const word = fc.string({ unit: fc.constantFrom(..."a ='\"\\$`!*?~#;&|<>(){}[]\n\t\u001b\u2028é价-") });
    const words = await fc.sample(word, { seed: 1, numRuns: 500 });
    const print = "JSON.stringify([process.env.GIT_DIR, ...process.argv.slice(1)])";
    const line = shellLine([process.execPath, "--print", print, "--", ...words], ["GIT_DIR"], "linux");
    const options = { cwd: makeFolder({ a: "" }), env: { ...process.env, GIT_DIR: "elsewhere", LC_ALL: "C" } };
    expect(JSON.parse(execFileSync("bash", ["-c", line], options))).toEqual([null, ...words]);
  },
);
