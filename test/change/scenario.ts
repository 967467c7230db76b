import { expect } from "vitest";
import { analyze } from "../../src/analyze.js";
import { git, makeRepo } from "../helpers/repo.js";

export const vitest = (imports, body) =>
  `import { expect, test } from "vitest";\n${imports}\ntest("works", () => {\n  ${body}\n});\n`;

export const goTest = (name, body) =>
  `package shop\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) {\n\t${body}\n}\n`;

/** In each language: `tax` calls `rate`, and has a test; `ship` has another. */
export const js = {
  "package.json": '{\n  "name": "shop",\n  "version": "1.0.0",\n  "scripts": { "test": "vitest run" }\n}\n',
  "src/tax.ts": "function rate() {\n  return 20;\n}\n\nexport function tax(net) {\n  return net * rate();\n}\n",
  "src/ship.ts": "export function ship(kilos) {\n  return kilos * 3;\n}\n",
  "test/tax.test.ts": vitest('import { tax } from "../src/tax.js";', "expect(tax(1)).toBe(20);"),
  "test/ship.test.ts": vitest('import { ship } from "../src/ship.js";', "expect(ship(2)).toBe(6);"),
};

export const python = {
  "pyproject.toml": '[project]\nname = "shop"\n\n[tool.pytest.ini_options]\npythonpath = ["."]\n',
  "tax.py": "def rate():\n    return 20\n\n\ndef tax(net):\n    return net * rate()\n",
  "ship.py": "def ship(kilos):\n    return kilos * 3\n",
  "tests/test_tax.py": "from tax import tax\n\n\ndef test_tax():\n    assert tax(1) == 20\n",
  "tests/test_ship.py": "from ship import ship\n\n\ndef test_ship():\n    assert ship(2) == 6\n",
};

export const go = {
  "go.mod": "module example.com/shop\n\ngo 1.22\n",
  "tax.go": "package shop\n\nfunc rate() int {\n\treturn 20\n}\n\nfunc Tax(net int) int {\n\treturn net * rate()\n}\n",
  "ship.go": "package shop\n\nfunc Ship(kilos int) int {\n\treturn kilos * 3\n}\n",
  "tax_test.go": goTest("Tax", "t.Log(Tax(1))"),
  "ship_test.go": goTest("Ship", "t.Log(Ship(2))"),
};

/** A repository with the edits staged. An edit is a new text, null to delete, or `[from, to]`. */
export function stage(files, edits) {
  const texts = Object.entries(edits).map(([name, edit]) => {
    if (!Array.isArray(edit)) return [name, edit];
    expect(files[name]).toContain(edit[0]);
    return [name, files[name].replace(...edit)];
  });
  const root = makeRepo(files, Object.fromEntries(texts));
  git(root, "add", "--all");
  return root;
}

export function analyzeEdits(files, edits, options = {}) {
  const repoPath = stage(files, edits);
  return analyze({ repoPath, diffText: git(repoPath, "diff", "--cached", "-M"), cache: false, ...options });
}

/** The tests that the commands run, with their need. */
export const needs = ({ run }) =>
  Object.fromEntries(run.tests.filter((it) => it.need !== "optional").map((it) => [it.path, it.need]));

export const changes = ({ targets }) => Object.fromEntries(targets.map((it) => [it.id, it.change]));
export const warningCodes = ({ warnings }) => warnings.map((warning) => warning.code);
