import { readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { Ajv } from "ajv";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { faultsOf } from "../../src/request/checks.js";
import { resolveRequest } from "../../src/request/resolve.js";
import { configShape } from "../../src/request/shapes.js";
import { makeFolder, projectRoot } from "../helpers/repo.js";

const NAME = "test-insight.config.json";
const waiver = { target: "src/a.ts:*", gap_type: "no_test_found", reason: "to be removed", expires: "2030-01-31" };

function resolve(config, options = {}) {
  const text = typeof config === "string" || Buffer.isBuffer(config) ? config : JSON.stringify(config);
  return resolveRequest({ repoPath: makeFolder({ [NAME]: text }), ...options });
}

describe("the config file", () => {
  it("fills in what the options leave open", async () => {
    const config = { maxTargets: 5, maxTests: 2, thresholds: { lines: 90, branches: 70 }, waivers: [waiver] };
    expect(await resolve(config, { maxTargets: 0, thresholds: { lines: 10 } })).toMatchObject({
      configPath: NAME,
      maxTargets: 0,
      maxTests: 2,
      thresholds: { lines: 10, branches: 70 },
      waivers: [waiver],
    });
  });

  it("can be turned off", async () => {
    expect(await resolve("nonsense", { config: false })).toMatchObject({ configPath: null });
  });

  it("may have a BOM, CRLF, comments and trailing commas", async () => {
    const text = '\uFEFF// Ours.\r\n{\r\n\t"lang" : "zh", /* why not */\r\n}\r\n';
    expect(await resolve(text)).toMatchObject({ lang: "zh" });
  });

  it.each([
    [{ max_targets: 5 }, /unknown key "max_targets": did you mean "maxTargets"\?/],
    [{ wavers: [] }, /did you mean "waivers"/],
    [{ exclude: [] }, /did you mean "excludeDirs"/],
    [{ thresholds: { line: 5 } }, /"thresholds.line": did you mean "lines"/],
    [{ zzz: 1 }, /the keys are .*maxTargets/],
    [{ output: "/etc" }, /output cannot be set in a config file/],
    [{ cacheDir: "src" }, /cacheDir cannot be set/],
    [{ force: true, yes: true }, /2 faults\n.*force cannot.*\n.*yes cannot/],
    [{ waivers: [{ target: "a" }] }, /waivers\[0\] needs reason\n.*waivers\[0\] needs expires/],
    [{ waivers: [{ ...waiver, reason: " " }] }, /reason must be a string that is not empty/],
    [{ waivers: [{ ...waiver, expires: "2030-02-30" }] }, /expires must be a date as YYYY-MM-DD/],
    [{ waivers: [{ ...waiver, expires: "01/02/2030" }] }, /expires must be a date/],
    [{ riskRules: [{ impact: 1, reason: "r" }] }, /needs path or symbol/],
    [{ coverage: ["../secret"] }, /\.\.\/secret is outside the analysed folder/],
    ['{\n  "lang": "zh"\n  "cache": false\n}', /comma expected at line 3, column 3/],
    ['{ "__proto__": { "maxTargets": "many" } }', /maxTargets must be a whole number/],
    ['{ "waivers": [],\n"waivers": [] }', /"waivers" is repeated at line 2/],
    ["[]", /must be an object, not a list/],
    ["[".repeat(100_000), /nested too deeply/],
    [Buffer.from("\uFEFF{}", "utf16le"), /Save it as UTF-8/],
  ])("is refused with the cause (%#)", async (config, message) => {
    await expect(resolve(config)).rejects.toMatchObject({
      code: "invalid_config",
      message: expect.stringMatching(message),
    });
  });

  it("is not followed out of the repository", async () => {
    const [root, elsewhere] = [makeFolder(), makeFolder({ "other.json": "{}" })];
    symlinkSync(path.join(elsewhere, "other.json"), path.join(root, NAME));
    await expect(resolveRequest({ repoPath: root })).rejects.toThrow(/link out of the analysed folder/);
  });

  it("is accepted exactly when the published schema accepts it", async () => {
    const schema = JSON.parse(readFileSync(path.join(projectRoot, "schema/config.schema.json"), "utf8"));
    const validate = new Ajv().compile(schema);
    const scalar = fc.constantFrom(
      -5,
      -1,
      0,
      1.5,
      4,
      101,
      true,
      null,
      "",
      " ",
      "src",
      "P1",
      "zh",
      "builtin",
      "unscannable",
    );
    const rule = { path: "a", symbol: "b", impact: 1, likelihood: 1, reason: "r" };
    const altered = (base) =>
      fc.tuple(fc.constantFrom(...Object.keys(base), "other"), scalar).map(([key, one]) => [{ ...base, [key]: one }]);
    const value = fc.oneof(
      scalar,
      fc.array(scalar, { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("lines", "branches", "tests", "support"), fc.oneof(scalar, fc.tuple(scalar))),
      altered(waiver),
      altered(rule),
    );
    const agrees = (key, one) =>
      void expect(faultsOf(configShape, { [key]: one }) === null).toBe(validate({ [key]: one }));
    await fc.assert(fc.property(fc.constantFrom(...Object.keys(schema.properties), "other"), value, agrees), {
      seed: 1,
      numRuns: 10_000,
    });
  });
});
