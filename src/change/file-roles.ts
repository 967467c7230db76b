import { posix } from "node:path";
import { anyOf } from "../collections.js";
import type { SourceLanguage } from "../report/types/common.js";

const named = (list: string): RegExp => new RegExp(`(?:^|/)${anyOf(list)}$`, "i");
const below = (list: string): RegExp => new RegExp(`(?:^|/)${anyOf(list)}/`, "i");

/** Manifests, lockfiles and compiler settings: what all the code of one language is built with. */
const BUILD_FILES: [SourceLanguage, RegExp][] = [
  [
    "javascript",
    named(String.raw`package(?:-lock)?\.json npm-shrinkwrap\.json yarn\.lock pnpm-[\w-]+\.yaml bun\.lockb? deno\.(?:jsonc?|lock)
      [jt]sconfig[\w.-]*\.json \.(?:npm|nvm|yarn|babel|swc)rc(?:\.\w+)? \.node-version babel\.config\.\w+`),
  ],
  [
    "python",
    named(String.raw`pyproject\.toml setup\.(?:py|cfg) (?:uv|poetry|pdm|pixi|Pipfile)\.lock Pipfile pylock[\w.]*\.toml
      [\w.-]*(?:requirements|constraints)[\w./-]*\.(?:txt|in) \.python-version MANIFEST\.in`),
  ],
  ["go", named(String.raw`go\.(?:mod|sum|work|work\.sum) vendor/modules\.txt`)],
];

const RUNNER_CONFIGS: [SourceLanguage, RegExp][] = [
  [
    "javascript",
    named(
      String.raw`(?:vitest|jest|playwright)[\w.-]*\.(?:config|workspace|projects)[\w.]* \.mocharc\.\w+ mocha\.opts`,
    ),
  ],
  ["python", named(String.raw`\.?pytest\.(?:ini|toml) tox\.ini noxfile\.py`)],
];

/** Read by editors, linters, forges and release tools, and by no test run. */
const TOOLING = [
  named(String.raw`\.(?:git|docker|npm|prettier|eslint|stylelint|vercel|helm|cursor)ignore \.git(?:keep|modules|-blame-ignore-revs)
    \.keep \.editorconfig \.mailmap \.DS_Store CODEOWNERS CITATION\.cff jsr\.json py\.typed \.all-contributorsrc
    \.?(?:eslint|prettier|stylelint|commitlint|markdownlint|oxlint|oxfmt|lintstaged|lint-staged|renovate|cspell|knip|typedoc)(?:rc|-cli2)?(?:\.config)?(?:\.\w+)?
    (?:\.release(?:rc|-it)?|release\.config)(?:\.\w+)?
    \.?(?:biome|ruff|mypy|pyrightconfig|golangci|goreleaser|codecov|readthedocs|pre-commit-config|pre-commit-hooks|lefthook|mkdocs|typos|yamllint|dependabot|travis|gitpod|gitlab-ci|appveyor)\.(?:jsonc?|toml|ya?ml|ini)
    \.(?:flake8|pylintrc|isort\.cfg|coveragerc|rubocop\.yml) Jenkinsfile azure-pipelines\.yml`),
  /(?:^|\/)docs?\/(?:source\/)?conf\.py$/,
  // What editors, merges and test runs leave behind. Package managers apply what is in `patches/`.
  /(?:\.(?:log|orig|rej|bak|sw[op]|pyc|tsbuildinfo)|~)$|^(?!(?:.*\/)?patches\/).*\.(?:patch|diff)$/,
  /(?:^|\/)(?:\.coverage|lcov\.info|(?:coverage|junit)[\w-]*\.(?:xml|json|out)|cover\.out)$/,
  /^(?:\.\.\/)*\.(?:github|gitlab|circleci)\//,
  below(String.raw`\.(?:vscode|idea|devcontainer|husky|changeset|agents|claude|cursor)`),
];

const NOTICES = anyOf(
  "README LICEN[CS]E COPYING NOTICE AUTHORS CONTRIBUTORS MAINTAINERS CHANGELOG CHANGES HISTORY NEWS TODO PATENTS",
);
const PROSE = [
  /\.(?:md|markdown|mdx|rst|adoc|asciidoc|textile)$/i,
  named(String.raw`${NOTICES}(?:[-_][a-z\d-]+)?(?:\.txt)?`),
  // With another extension only in capitals: `authors.json` and `history.sql` are data.
  new RegExp(String.raw`(?:^|/)${NOTICES}\.[\w-]+(?:\.txt)?$`),
  // Towncrier's fragments. Anything else in a folder of that name may be an application's.
  /(?:^|\/)news\/[\d+][^/]*$/,
];
const DOCS_FOLDER = below(String.raw`docs? documentation man artwork benchmarks? changelog\.d`);
const TEST_FOLDER = below(
  "tests? specs? __tests__ e2e testdata test_data _*fixtures?_* _*snapshots?_* golden cassettes",
);
/** Markdown in these is input to the program. */
const CONTENT_FOLDER = below("templates? prompts? content views emails locales? i18n");

const SITE_FOLDER = /^(?:site|website|www)\/content\//;

const MIGRATIONS = below("migrations? alembic seeds seeders");

const languageIn = (table: [SourceLanguage, RegExp][], path: string): SourceLanguage | undefined =>
  table.find(([, pattern]) => pattern.test(path))?.[0];

export const builtLanguage = (path: string): SourceLanguage | undefined => languageIn(BUILD_FILES, path);
export const runnerLanguage = (path: string): SourceLanguage | undefined => languageIn(RUNNER_CONFIGS, path);
/** A tool finds these by their folder, and builds the tests' database with them. */
export const isMigration = (path: string): boolean => MIGRATIONS.test(path);
export const isInTestFolder = (path: string): boolean => TEST_FOLDER.test(path);

/** Whether a change to it can matter to a test only if some code asks for it by name. */
export function isInert(path: string, isCode: boolean): boolean {
  const isReadme = /^readme\b/i.test(posix.basename(path));
  if (isInTestFolder(path) && !isReadme) return false;
  if (TOOLING.some((pattern) => pattern.test(path))) return true;
  if (isCode) return false;
  if (isReadme) return true;
  if (DOCS_FOLDER.test(path) && !/(?:^|\/)(?:src|app)\//.test(path)) return true;
  const isContent = CONTENT_FOLDER.test(path) && !SITE_FOLDER.test(path);
  return PROSE.some((pattern) => pattern.test(path)) && !isContent;
}
