import { analyzeFiles } from "../helpers/reach.js";

export const packageJson = (...dependencies) =>
  JSON.stringify({
    name: "shop",
    type: "module",
    dependencies: Object.fromEntries([...dependencies, "vitest"].map((name) => [name, "*"])),
  });

export const pyproject = (...dependencies) =>
  `[project]\nname = "shop"\ndependencies = ${JSON.stringify(dependencies)}\n\n[tool.pytest.ini_options]\n`;

export const goMod = "module example.com/shop\n\ngo 1.22\n";

/** For each function: the name of its entry point if it has one, and its tests, with `?` before one that is only possible. */
export async function summaryOf(files) {
  const { targets } = await analyzeFiles(files);
  const nameOf = ({ path, reach }) =>
    (reach === "possible" ? "?" : "") +
    path.replace(/.*\/|^test_|(?:[._](?:test|spec))?\.\w+$/g, "").replace(/^test_/, "");
  return Object.fromEntries(
    targets
      .filter(({ symbol }) => symbol)
      .map(({ symbol, entry, tests }) => [
        symbol,
        [entry && `[${entry.name}]`, ...tests.map(nameOf).sort()].filter(Boolean).join(" "),
      ]),
  );
}
