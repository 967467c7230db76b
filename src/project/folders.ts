import { words } from "../collections.js";
import { CERTAIN_TEST, isInFixtureFolder, SUPPORT_FILE } from "./names.js";
import { childOf, nameOf, parentOf } from "./paths.js";
import type { WalkedTree } from "./walk.js";
import type { Workspaces } from "./workspaces.js";

/** What a folder says about the files below it. */
export interface FolderRole {
  vendored?: true;
  generated?: true;
  tests?: true;
  fixtures?: true;
  auxiliary?: true;
  docs?: true;
  /** Inside the product's own tree, where `examples` or `docs` is a feature's name. */
  product?: true;
}

const VENDORED = words("vendor vendors vendored _vendor third_party third-party thirdparty 3rdparty");
const TEST_CODE = words(`
  tests __tests__ __test__ __specs__ __mocks__ mocks __snapshots__ cypress testutil testutils test-utils test_utils
  testhelpers test-helpers test_helpers test-support test_support testFixtures androidTest integrationTest`);
/** These name a folder of tests only when it holds some: `api/test/route.ts` and `openapi/spec/` are product. */
const MAYBE_TESTS = /^(?:test|specs?|e2e|.+[_-]tests|test[_-].+)$/;
const PRODUCT = words("src lib app internal pkg cmd");
const SAMPLES = words(`
  examples example _examples samples demo demos benchmarks benchmark bench benches __benchmarks__ perf perf-measures
  playground playgrounds docs_src`);
const STORIES = words("stories __stories__ .storybook");
const DOCS = words("docs doc documentation dev-docs website");
const TOOLING = words("scripts script hack build ci tools maint extras packaging profiling");

export function folderRoles(tree: WalkedTree, workspaces: Workspaces): (dir: string) => FolderRole {
  const roles = new Map<string, FolderRole>([[".", {}]]);
  const roleOf = (dir: string): FolderRole =>
    roles.getOrInsertComputed(dir, () => {
      const outer = roleOf(parentOf(dir));
      // A package of a monorepo is product code, whatever it or the folders above it are called.
      const inherited = workspaces.startsAt(dir) ? { ...outer, product: undefined } : outer;
      return { ...inherited, ...ownRole(tree, workspaces, dir, outer) };
    });
  return roleOf;
}

function ownRole(tree: WalkedTree, workspaces: Workspaces, dir: string, outer: FolderRole): FolderRole {
  const name = nameOf(dir);
  const parent = parentOf(dir);
  const atTop = workspaces.startsAt(parent);
  const isPackage = tree.has(childOf(dir, "__init__.py"));
  const hasGo = (): boolean => tree.namesIn(dir).some((file) => file.endsWith(".go"));

  if (tree.nestedRepositories.has(dir)) return { vendored: true };
  if (VENDORED.has(name) && isVendorFolder(tree, dir, atTop, outer)) return { vendored: true };
  if (name === "__generated__" || isBuildOutput(tree, dir, atTop)) return { generated: true };
  if (isInFixtureFolder(`${name}/`)) return { tests: true, fixtures: true };
  if (TEST_CODE.has(name) || isTestFolder(tree, dir, atTop)) return { tests: true };
  if (STORIES.has(name) || (name.startsWith(".") && atTop)) return { auxiliary: true };
  if (!outer.product && SAMPLES.has(name)) return { auxiliary: true };
  // In Go, `doc` or `build` beside `go.mod` is a package that others import.
  if (atTop && DOCS.has(name) && !hasGo()) return { auxiliary: true, docs: true };
  if (atTop && TOOLING.has(name) && (name === "scripts" || !(isPackage || hasGo()))) return { auxiliary: true };
  return PRODUCT.has(name) || isPackage ? { product: true } : {};
}

/** A shop's `src/vendor/` or Django app `vendors` is about its suppliers; other people's code brings a sign. */
function isVendorFolder(tree: WalkedTree, dir: string, atTop: boolean, outer: FolderRole): boolean {
  if (!/^vendors?$/.test(nameOf(dir))) return true;
  const paths = tree.below(dir);
  if (paths.some((path) => /\/(LICEN[CS]E[^/]*|modules\.txt|package\.json)$|\.min\.(js|css)$/.test(path))) return true;
  if (tree.has(`${dir}/models.py`) || paths.some((path) => /\.(service|controller|tsx|vue)\b/.test(path))) return false;
  return atTop || !outer.product || /(^|\/)(static|public|assets)\//.test(dir);
}

function isBuildOutput(tree: WalkedTree, dir: string, atTop: boolean): boolean {
  const name = nameOf(dir);
  if (name === "lcov-report" || name.endsWith(".egg-info")) return true;
  if (tree.has(`${dir}/block-navigation.js`) || name === "htmlcov") return true;
  if (name === "lib" && nameOf(parentOf(dir)) === "build")
    return tree.has(childOf(parentOf(parentOf(dir)), "setup.py"));
  return atTop && name === "dist" && tree.has(childOf(parentOf(dir), "package.json"));
}

function isTestFolder(tree: WalkedTree, dir: string, atTop: boolean): boolean {
  const name = nameOf(dir);
  if (/^tests[_-]|^__\w*test\w*__$/.test(name)) return true;
  if (name === "test" && (atTop || nameOf(parentOf(dir)) === "src")) return true;
  const holdsSetup = (): boolean => tree.namesIn(dir).some((file) => SUPPORT_FILE.test(file) && file !== "conftest.py");
  if (name === "testing") return holdsSetup() || (atTop && holdsTests(tree, dir, /\/test_[^/]*\.py$/));
  if (!MAYBE_TESTS.test(name) || (!atTop && isTestedGoPackage(tree, dir))) return false;
  // A Go package keeps its tests beside it, so they say nothing about its other files.
  return (
    holdsSetup() ||
    (atTop && holdsTests(tree, dir, /([a-z]S|[_-]s)pec\.[cm]?[jt]s$/)) ||
    holdsTests(tree, dir, /\/(test_[^/]*|[^/]*_tests?)\.py$|\.e2e\.[jt]s$|(^|\/)(e2e|test)\/.*_test\.go$/) ||
    ((atTop || name === "test" || name === "e2e") && holdsTests(tree, dir, CERTAIN_TEST))
  );
}

/** Each of its files has a test of its own, as a package does that others import for their tests. */
function isTestedGoPackage(tree: WalkedTree, dir: string): boolean {
  const sources = tree.namesIn(dir).filter((file) => /(?<!_test)\.go$/.test(file));
  return sources.length > 0 && sources.every((file) => tree.has(childOf(dir, file.replace(/\.go$/, "_test.go"))));
}

function holdsTests(tree: WalkedTree, dir: string, pattern: RegExp): boolean {
  return tree.below(dir).some((path) => pattern.test(path));
}
