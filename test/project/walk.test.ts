import { symlinkSync } from "node:fs";
import path from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { discover } from "../helpers/discover.js";
import { git, makeFolder, makeRepo, writeFiles } from "../helpers/repo.js";

const pathsOf = async (root, options) => (await discover(root, options)).files.map((file) => file.path);

test("lists what Git does, whatever the ignore files say", async () => {
  const names = [
    "a.js",
    "b.log",
    "out/a.js",
    "out/keep.js",
    "src/a.js",
    "src/out/b.log",
    "src/[id]/a.js",
    "src/deep/out",
  ];
  const root = makeRepo({}, Object.fromEntries(names.map((name) => [name, ""])));
  const pattern = fc.constantFrom(
    ..."* *.log out out/ /out out/* a.js /a.js **/a.js src/** keep.js */ \\[id\\] deep/out #a.js".split(" "),
  );
  const rules = fc.array(fc.tuple(fc.constantFrom("", "!"), pattern), { maxLength: 4 });
  const ignoreFile = fc
    .tuple(rules, fc.constantFrom("\n", "\r\n"))
    .map(([lines, end]) => lines.map((line) => line.join("") + end).join(""));
  await fc.assert(
    fc.property(ignoreFile, ignoreFile, ignoreFile, async (top, inner, exclude) => {
      writeFiles(root, { ".gitignore": top, "src/.gitignore": inner, ".git/info/exclude": exclude });
      const listed = git(root, "-c", "core.excludesFile=", "ls-files", "--others", "--exclude-standard");
      expect(await pathsOf(root)).toEqual(listed.split("\n").filter(Boolean).sort());
    }),
    { seed: 1, numRuns: 120 },
  );
});

test.each(["2", "3", "4"])("keeps ignored files that Git tracks, in an index of version %s", async (version) => {
  const long = `lib/${"deep-".repeat(40)}/ü.js`;
  const root = makeRepo(
    { [long]: "", "lib/z.js": "", "src/a.gen.js": "" },
    { ".gitignore": "lib/\n*.gen.js\n", "lib/built.js": "", "src/b.gen.js": "" },
  );
  // This entry has the extended flags of version 3.
  if (version !== "2") git(root, "add", "--intent-to-add", ".gitignore");
  git(root, "update-index", "--index-version", version);
  expect(await pathsOf(root)).toEqual([".gitignore", long, "lib/z.js", "src/a.gen.js"]);
});

test("the ignore files above an analysed subfolder hold, unless they ignore that folder itself", async () => {
  const root = makeRepo(
    {},
    { ".gitignore": "*.gen.js\nscratch/\n", "app/a.js": "", "app/b.gen.js": "", "scratch/c.js": "" },
  );
  expect(await pathsOf(path.join(root, "app"))).toEqual(["a.js"]);
  expect(await pathsOf(path.join(root, "scratch"))).toEqual(["c.js"]);
});

test("leaves out installed packages and environments that nobody ignored", async () => {
  const root = makeFolder({ "a.py": "", "node_modules/x/index.js": "", "env/pyvenv.cfg": "", "env/lib/x.py": "" });
  expect(await pathsOf(root)).toEqual(["a.py"]);
});

test("follows no link out of the folder, and no link to a folder", async () => {
  const outside = makeFolder({ "secret.js": "" });
  const root = makeFolder({ "a.js": "" });
  symlinkSync(path.join(outside, "secret.js"), path.join(root, "out.js"));
  symlinkSync(outside, path.join(root, "elsewhere"));
  symlinkSync(".", path.join(root, "loop"));
  symlinkSync("a.js", path.join(root, "alias.js"));
  expect(await pathsOf(root)).toEqual(["a.js", "alias.js"]);
});

test("an excluded name holds at any depth", async () => {
  const root = makeFolder({ "legacy/a.js": "", "src/legacy/b.js": "", "src/c.js": "" });
  expect(await pathsOf(root, { excludeDirs: ["legacy"] })).toEqual(["src/c.js"]);
});

test("each manifest starts a workspace of its language, and a broken one is a warning", async () => {
  const { files, workspaces, warnings } = await discover({
    "package.json": "{ broken",
    "web/package.json": { name: "web" },
    "web/esm/package.json": { type: "module" },
    "web/esm/a.js": "",
    "web/tool.py": "",
    "api/pyproject.toml": '[project]\nname = "api"\ndependencies = ["Flask_Login>=1"]\n',
    "api/src/api/b.py": "",
    "cli/go.mod": "module example.com/cli // the tool\n",
    "cli/c.go": "",
    "test/fixtures/app/package.json": { name: "input" },
  });
  const homes = files
    .filter((file) => file.language)
    .map(({ path, workspace }) => [path, workspace.dir, workspace.name]);
  expect(homes).toEqual([
    ["api/src/api/b.py", "api", "api"],
    ["cli/c.go", "cli", "example.com/cli"],
    ["web/esm/a.js", "web", "web"],
    ["web/tool.py", ".", null],
  ]);
  const api = workspaces.find((one) => one.name === "api");
  expect(api).toMatchObject({ importRoots: ["api/src", "api"], dependencies: new Set(["flask-login"]) });
  expect(warnings[0]).toMatchObject({ code: "parse_failed", path: "package.json" });
});
