import { runTests } from "../../src/runner/index.js";
import { localExecutor } from "../../src/runner/spawn.js";
import { git } from "../helpers/repo.js";

const local = localExecutor(new AbortController().signal);

/** The runners under test must not take themselves for a part of this suite. */
const OUTER = Object.keys(process.env).filter((name) => /^(VITEST|NODE_V8_COVERAGE|TEST$)/.test(name));
export const execute = (request) =>
  local({ ...request, env: { ...Object.fromEntries(OUTER.map((name) => [name, undefined])), ...request.env } });

/** Runs the tests that the uncommitted change needs, or with a mode in `options`, those of that mode. */
export function run(root, settings = {}, options = {}) {
  const change = options.mode ? {} : { diffText: git(root, "diff") };
  return runTests(
    { repoPath: root, ...change, ...options },
    { execute, confirm: async () => true, commit: null, ...settings },
  );
}
