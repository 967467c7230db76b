import { analyze } from "../../src/analyze.js";
import { makeFolder } from "./repo.js";

export const manifests = {
  javascript: {
    "package.json": '{ "name": "shop", "type": "module", "devDependencies": { "vitest": "4", "kit": "1" } }',
  },
  python: { "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["kit"]\n\n[tool.pytest.ini_options]\n' },
  go: { "go.mod": "module example.com/shop\n\ngo 1.22\n" },
};

export function analyzeFiles(files) {
  return analyze({ repoPath: makeFolder(files), maxTargets: 0, maxTests: 0, cache: false });
}

/** Every function's name under its reach, so that a test states the whole answer. */
export async function reachIn(files) {
  const { targets, warnings } = await analyzeFiles(files);
  const byReach = {};
  for (const { symbol, reach } of targets.filter((target) => target.symbol))
    byReach[reach] = [...(byReach[reach] ?? []), symbol];
  const listed = Object.entries(byReach).map(([reach, names]) => [reach, names.sort().join(" ")]);
  return Object.fromEntries(
    warnings.length > 0 ? [...listed, ["warnings", warnings.map(({ code }) => code).join(" ")]] : listed,
  );
}

/** The names of the test files listed for each function. */
export async function testsIn(files) {
  const { targets } = await analyzeFiles(files);
  const nameOf = ({ path }) => path.split("/").at(-1);
  return Object.fromEntries(
    targets.filter((target) => target.symbol).map(({ symbol, tests }) => [symbol, tests.map(nameOf).sort().join(" ")]),
  );
}
