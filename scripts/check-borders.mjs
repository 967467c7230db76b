// Checks which folder of src/ may import what, so that data moves one way and few places can touch the machine.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseSync } from "oxc-parser";

const WRITES =
  /^(writeFile|appendFile|mkdir|mkdtemp|rename|rm|rmdir|unlink|copyFile|cp|link|symlink|chmod|utimes|truncate|write|createWriteStream)(Sync)?$|^(\*|promises)$/;

/** `from` matches the importing file, and `to` what it imports: a path below src/, or a package. */
const borders = [
  { why: "languages know no framework", from: /^languages\//, to: /^frameworks\// },
  { why: "the graph knows no language", from: /^graph\//, to: /^languages\/(javascript|python|go)\// },
  {
    why: "renderers read only the report",
    from: /^report\/(?!(assemble|summary|redact|secret-names)\.ts)/,
    to: /^(?!report\/|collections\.ts|package\.ts)[\w/-]+\.ts$/,
  },
  {
    why: "the library does not depend on its callers",
    from: /^(?!cli\/|plugin\/|runner\/)/,
    to: /^(cli|plugin|runner)\//,
  },
  { why: "the plugin leaves processes and files to its host", from: /^plugin\//, to: /^(cli\/|io\/disk-writer)/ },
  { why: "the analysis writes no output", from: /^(?!cli\/|plugin\/|runner\/|io\/|git\/)/, to: /^(io|git)\// },
  {
    why: "only the command line and the runner start a process",
    from: /^(?!cli\/|runner\/)/,
    to: /^(node:)?child_process$|^cross-spawn$/,
  },
  {
    why: "nothing uses the network",
    from: /^/,
    to: /^(node:)?(https?|http2|net|tls|dgram|dns)$/,
    names: /^(?!STATUS_CODES$)/,
  },
  {
    why: "only the writer, the caches and the runner write",
    from: /^(?!io\/|runner\/|project\/.*cache|facts\/repo-scanner)/,
    to: /^(node:)?fs(\/promises)?$/,
    names: WRITES,
  },
];

/** Every import of a file, with the names that it takes; `*` stands for all of them. */
function importsOf(file, text) {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  const names = (entries) => entries.filter((entry) => !entry.isType).map((entry) => entry.importName.name ?? "*");
  return [
    ...staticImports.map(({ moduleRequest, entries }) => [moduleRequest.value, names(entries)]),
    ...staticExports.flatMap(({ entries }) =>
      entries.filter((one) => one.moduleRequest).map((one) => [one.moduleRequest.value, names([one])]),
    ),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => [text.slice(start + 1, end - 1), ["*"]]),
  ];
}

const root = process.argv[2] ?? "src";
const files = readdirSync(root, { recursive: true }).filter((file) => file.endsWith(".ts"));
for (const file of files.map((name) => name.replaceAll(path.sep, "/"))) {
  for (const [specifier, names] of importsOf(file, readFileSync(path.join(root, file), "utf8"))) {
    const isLocal = specifier.startsWith(".");
    const target = isLocal ? path.posix.join(file, "..", specifier).replace(/\.js$/, ".ts") : specifier;
    for (const border of borders) {
      if (!border.from.test(file) || !border.to.test(target)) continue;
      if (border.names && !names.some((name) => border.names.test(name))) continue;
      console.error(`${root}/${file} imports ${specifier}, but ${border.why}`);
      process.exitCode = 1;
    }
  }
}
