import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { analyze } from "../../src/analyze.js";
import { formats } from "../../src/report/formats.js";
import { git } from "../helpers/repo.js";
import { analyzeEdits, js, needs, stage } from "./scenario.js";

const ALL = { "test/ship.test.ts": "should", "test/tax.test.ts": "should" };

test.each(["data/authors.json", "sql/history.sql", "data/release.json", "news/templates/list.html"])(
  "%s is data that any test may need, whatever it is named like",
  async (name) => {
    expect(needs(await analyzeEdits({ ...js, [name]: "1\n" }, { [name]: "2\n" }))).toEqual(ALL);
  },
);

test("prose and release settings still need no test", async () => {
  const names = `LICENSE.MIT LICENSE-Apache license Changes.txt NEWS.html news/12.bugfix .releaserc.json
    .release-it.json release.config.json`.split(/\s+/);
  const report = await analyzeEdits(js, Object.fromEntries(names.map((name) => [name, "1\n"])));
  expect(report.scope.change.files.map((file) => file.effect)).toEqual(names.map(() => "prose"));
});

test.each(["history.js", "release.js", "docs/render.js"])(
  "%s of a package outside the folder is code",
  async (name) => {
    const shop = { ...js, "package.json": js["package.json"].replace("{", '{ "dependencies": { "money": "*" },') };
    const files = {
      ...Object.fromEntries(Object.entries(shop).map(([file, text]) => [`shop/${file}`, text])),
      "money/package.json": '{ "name": "money" }',
      [`money/${name}`]: "1;\n",
    };
    const top = stage(files, { [`money/${name}`]: "2;\n" });
    const diffText = git(top, "diff", "--cached");
    expect(needs(await analyze({ repoPath: path.join(top, "shop"), diffText, cache: false }))).toEqual(ALL);
  },
);

test.each(["html", "json", "matrix", "sarif"])("an earlier %s report is no part of a change", async (format) => {
  const repoPath = stage(js, {});
  const name = `old-${formats[format].fileName}`;
  writeFileSync(path.join(repoPath, name), await formats[format].render(await analyze({ repoPath, cache: false })));
  const report = await analyze({ repoPath, statusText: `?? ${name}\n`, cache: false });
  expect(report.scope.change.files).toEqual([]);
});
