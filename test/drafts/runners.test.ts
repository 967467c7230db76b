import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { writeFiles } from "../helpers/repo.js";
import { hasTool } from "../helpers/tools.js";
import { assertingCases, draftedProject, fixture, manifest, python, runDrafts } from "./running.js";

const commonJs = fixture("js/lending.js");
const module = commonJs.replace(/module\.exports = (.*);/, "export $1;");
const loans = { "lending/__init__.py": "", "lending/loans.py": fixture("python/lending/loans.py") };
const go = { "go.mod": fixture("go/go.mod"), "loans.go": fixture("go/loans.go") };
const hasPytest = hasTool(python, "-m", "pytest", "--version");
const hasGo = hasTool("go", "version");

/** Each project, and the source file whose guard `days > 28` is then removed. */
const projects = [
  ["vitest", true, "src/lending.ts", { "package.json": manifest("vitest run"), "src/lending.ts": module }],
  ["jest", true, "src/lending.js", { "package.json": manifest("jest"), "src/lending.js": commonJs }],
  ["mocha", true, "lib/lending.js", { "package.json": manifest("mocha"), "lib/lending.js": commonJs }],
  [
    "node:test",
    true,
    "lending.js",
    { "package.json": manifest("node --test", { type: "module" }), "lending.js": module },
  ],
  ["pytest", hasPytest, "lending/loans.py", { "pytest.ini": "[pytest]\n", ...loans }],
  ["unittest", hasPytest, "lending/loans.py", loans],
  ["go test", hasGo, "loans.go", go],
];

describe.each(projects)("drafts under %s", (framework, isAvailable, source, files) => {
  it.skipIf(!isAvailable)("pass, and fail once the guard is removed", async () => {
    const project = await draftedProject(files);
    expect(project.drafts).toMatchObject([{ framework, syntax: "checked" }]);
    expect(project.drafts[0].asserted_targets).toEqual(project.drafts[0].targets);

    const { status, output, passed } = runDrafts(project);
    expect({ status, passed }, output).toEqual({ status: 0, passed: assertingCases(project) });

    writeFiles(project.root, { [source]: files[source].replace("days > 28", "days > 28000") });
    const broken = runDrafts(project);
    expect(broken.status).toBe(1);
    expect(broken.passed).toBe(passed - 1);
  });
});

describe("the nearest test's assertion library", () => {
  it("is Chai where that uses it", async () => {
    const project = await draftedProject({
      "package.json": manifest("mocha", { type: "module" }),
      "lending.js": module,
      "test/other.js": "import { expect } from 'chai'\n\nit('adds', () => {\n\texpect(1 + 1).to.equal(2)\n})\n",
    });
    expect(project.drafts[0].content).toContain(
      "\n\t\texpect(() => renew(29)).to.throw(OverdueError, '29 days overdue')\n",
    );
    expect(runDrafts(project)).toMatchObject({ status: 0, passed: assertingCases(project) });
  });

  const gopath = "/usr/share/gocode";
  it.skipIf(!hasGo || !existsSync(`${gopath}/src/github.com/stretchr/testify`))(
    "is testify where that uses it",
    async () => {
      const project = await draftedProject({
        ...go,
        "other_test.go":
          'package lending\n\nimport (\n\t"testing"\n\n\t"github.com/stretchr/testify/assert"\n)\n\nfunc TestOther(t *testing.T) { assert.True(t, true) }\n',
      });
      expect(project.drafts[0].content).toContain("require.ErrorIs(t, err, ErrOverdue)");
      const { status, passed, output } = runDrafts(project, { GO111MODULE: "off", GOPATH: gopath });
      expect({ status, passed }, output).toEqual({ status: 0, passed: assertingCases(project) });
    },
  );
});
