import type { SourceLanguage } from "../report/types/common.js";

// What the name of a file says about it, before any config or text is read.

const LANGUAGES = new Map<string, SourceLanguage>([
  ...["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte"].map((one) => [one, "javascript"] as const),
  ["py", "python"],
  ["go", "go"],
  ["java", "java"],
  ["kt", "kotlin"],
]);

export function languageOf(path: string): SourceLanguage | null {
  const dot = path.lastIndexOf(".");
  const language = dot < 0 ? undefined : LANGUAGES.get(path.slice(dot + 1));
  return language && !/\.d\.[cm]?ts$/.test(path) ? language : null;
}

export function languageOfShebang(text: string): SourceLanguage | null {
  const program = /^#!.*?\b(node|nodejs|tsx|ts-node|bun|deno|python)[\d.]*\b/.exec(text)?.[1];
  return program ? (program === "python" ? "python" : "javascript") : null;
}

/** Names that are given to nothing but tests. */
export const CERTAIN_TEST = /\.(test|spec|e2e-spec|e2e-test|cy)\.[cm]?[jt]sx?$/;

export const LIKELY_TEST: Record<SourceLanguage, RegExp> = {
  javascript: /^(?:(?:.*[._-])?(?:tests?|spec)|test[_-].*|.*\.(?:e2e|cy))\.[cm]?[jt]sx?$/,
  python: /^(?:test.*|.*_tests?)\.py$/,
  go: /_test\.go$/,
  java: /^Test.*|(?:Tests?|IT|TestCase)\.java$/,
  kotlin: /^Test.*|(?:Tests?|IT|Spec)\.kt$/,
};

/** Libraries give these names to their tools for testing, and applications to a page or a command. */
export const DOUBTFUL_TEST = /^(?:test|spec)\.\w+$|^test(?:(?!s?[_.])\w+|_tools|_helpers)\.py$/;

export const MIGRATION = /(?:^|\/)(?:migrations\/\d{4}_|(?:migrations|alembic)\/versions\/)[\w-]+\.py$/;

export const SUPPORT_FILE =
  /^(?:conftest\.py|test_?settings\.py|settings_test\.py|.*\.snap|(?:setup-?[tT]ests?|test-?[sS]etup|(?:jest|vitest|mocha)[.-]setup|setup[.-]?(?:[jJ]est|[vV]itest)|test[_-]?(?:[uU]til|[hH]elper)s?|.*\.(?:mocks?|fixtures?|test-(?:util|helper)s?|test-d))\.[cm]?[jt]sx?)$/;

export const GENERATED_FILE =
  /[.-]min\.[cm]?js$|\.(?:bundle|chunk)\.js$|\.(?:generated|gen|pb)\.[cm]?[jt]sx?$|_pb\.[jt]s$|\.pb(?:\.gw|\.validate)?\.go$|^zz_generated.*\.go$|_pb2(?:_grpc)?\.py$|^\.pnp\.|^mockServiceWorker\.js$/;

/** Code that a tool loads. `app.config.ts` further down is the product's own, so these count beside a manifest. */
export const CONFIG_CODE =
  /\.(?:config|conf|workspace)(?:\.[\w-]+)?\.[cm]?[jt]s$|^(?:[gG]ulpfile|[gG]runtfile|[dD]angerfile|webpack|vitest\.shared|jest\.preset)\b|^(?:setup|noxfile|fabfile|hatch_build)\.py$|^magefile\.go$/;

export const CONFIG_ANYWHERE =
  /^\.[\w-]+rc\.[cm]?[jt]s$|^(?:vite|vitest|jest|playwright|cypress|webpack|rollup|babel|eslint|postcss|tailwind)\.(?:[\w.-]+\.)?config\./;

export const CONFIG_DATA =
  /^(?:\..+|package(?:-lock)?\.json|npm-shrinkwrap\.json|[tj]sconfig.*\.json|pnpm-.*\.yaml|(?:biome|deno|turbo|nx|lerna)\.jsonc?|.*\.(?:lock|lockb|toml|cfg|ini|gradle|kts)|.*[.-]config\.(?:json|ya?ml)|go\.(?:mod|sum|work|work\.sum)|.*requirements.*\.(?:txt|in)|Pipfile|pom\.xml|MANIFEST\.in|(?:GNU)?[mM]akefile|Dockerfile.*|(?:docker-)?compose.*\.ya?ml)$/;

export const PROSE =
  /\.(?:md|mdx|markdown|rst|adoc)$|^(?:LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGELOG|CHANGES|HISTORY|README|CODEOWNERS)(?:[.-][\w.-]+)?$/i;

/** Whole sample projects live in these, with manifests and tests that are only input. */
export function isInFixtureFolder(path: string): boolean {
  return /(?:^|\/)(?:testdata|test[_-]data|(?:test[_-])?fixtures|__fixtures__|__testfixtures__)\//.test(path);
}
