import { discoverProject } from "../../src/project/discover.js";
import { resolveRequest } from "../../src/request/resolve.js";
import { makeFolder } from "./repo.js";

/** Discovers a folder, or these files in a new one. Objects are written as JSON. */
export async function discover(files, options = {}) {
  const repoPath = typeof files === "string" ? files : makeFolder(asTexts(files));
  const warnings = [];
  const project = await discoverProject(await resolveRequest({ repoPath, ...options }), (one) => warnings.push(one));
  return { ...project, warnings };
}

export function asTexts(files) {
  const entries = Object.entries(files);
  return Object.fromEntries(
    entries.map(([path, text]) => [path, typeof text === "string" ? text : JSON.stringify(text)]),
  );
}

/** Each code file's kind; for a test its runner, and for source that is not the product `auxiliary`. */
export async function kindsOf(files, options = {}) {
  const kindOf = ({ kind, runner, auxiliary }) => (auxiliary ? "auxiliary" : (runner?.name ?? kind));
  const project = await discover(files, options);
  return Object.fromEntries(project.files.filter((file) => file.language).map((file) => [file.path, kindOf(file)]));
}
