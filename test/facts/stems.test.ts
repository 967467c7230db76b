import { expect, test } from "vitest";
import { matchStems } from "../../src/facts/stems.js";
import { discoverProject } from "../../src/project/discover.js";
import { resolveRequest } from "../../src/request/resolve.js";
import { makeFolder } from "../helpers/repo.js";

test.each([
  ["src/b/tax.test.ts", ["src/a/tax.ts", "src/b/tax.ts"], "src/b/tax.ts"],
  ["test/a/tax.spec.ts", ["src/a/tax.ts", "src/b/tax.ts"], "src/a/tax.ts"],
  ["test/tax.test.ts", ["src/a/tax.ts", "src/b/tax.ts"], undefined],
  ["tests/test_tax.py", ["shop/tax.py", "web/tax.ts"], "shop/tax.py"],
  ["b/tax_test.go", ["a/tax.go"], undefined],
  ["src/test/java/TaxTest.java", ["src/main/java/Tax.java"], "src/main/java/Tax.java"],
])("%s among %j is named after %s", async (testFile, sources, expected) => {
  const repoPath = makeFolder(
    Object.fromEntries(
      [testFile, ...sources].map((name) => [name, name === testFile ? "@Test\ndef test_a(): pass\n" : ""]),
    ),
  );
  const { files } = await discoverProject(await resolveRequest({ repoPath }), () => {});
  expect(matchStems(files)).toEqual(expected ? [{ test_file: testFile, target_file: expected }] : []);
});
