import { analyze } from "../../src/index.js";
import { makeFolder } from "../helpers/repo.js";

/** The report for one target of a project made of these files. */
export function reportFor(files, target, options = {}) {
  return analyze({ repoPath: makeFolder(files), targets: [target], ...options });
}

export async function designOf(files, target) {
  return (await reportFor(files, target)).designs.find((design) => design.target === target);
}

/** Each case as `line: input -> expected`, with `?` for a result that is to be confirmed. */
export function lines({ cases }) {
  return cases.map(({ source, input, expected, to_confirm }) =>
    `${source.line}: ${input} -> ${to_confirm ? "? " : ""}${expected}`.replaceAll("`", ""),
  );
}

/** The cases of the function `f` in a file of its own. */
export async function casesOf(name, source) {
  return lines(
    await designOf(
      { [name]: source, ...(name.endsWith(".go") && { "go.mod": "module example.com/m\n" }) },
      `${name}:f`,
    ),
  );
}
