// Bundles src/ into dist/, with the grammars and the type declarations. `--no-types` skips the declarations.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** The cache trusts only what the very same code wrote. */
function buildId() {
  const sources = readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".ts"));
  const hash = createHash("sha256").update(JSON.stringify(manifest));
  for (const name of sources.sort()) hash.update(readFileSync(`src/${name}`));
  return hash.digest("hex").slice(0, 16);
}

function licenceNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
    return `${name} ${version}\n\n${readFileSync(`${folder}/${licence}`, "utf8").trim()}\n`;
  });
  return notices.join(`\n${"-".repeat(80)}\n\n`);
}

rmSync("dist", { recursive: true, force: true });
const forNode = {
  bundle: true,
  platform: "node",
  mainFields: ["module", "main"],
  target: "node26",
  // Libraries in devDependencies are bundled: loading their many files took longer than analysing a small repository.
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  define: { BUILD_ID: JSON.stringify(buildId()) },
  metafile: true,
  logLevel: "warning",
};
const library = await build({
  ...forNode,
  entryPoints: {
    index: "src/index.ts",
    "load-scanner": "src/facts/load-scanner.ts",
    "index-worker": "src/project/indexing/worker.ts",
    plugin: "src/plugin/index.ts",
    "plugin-worker": "src/plugin/worker.ts",
  },
  outdir: "dist",
  splitting: true,
  format: "esm",
  // The CommonJS libraries among them require Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
});

const asScript = {
  ...forNode,
  format: "cjs",
  minifyWhitespace: true,
  supported: { "dynamic-import": false },
  // Its ES module has a variable named `require`, which the bundler cannot rename.
  alias: { "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs" },
  define: { ...forNode.define, "import.meta.url": "ownUrl" },
};
await build({
  ...asScript,
  entryPoints: ["src/project/indexing/parse-worker.ts"],
  outfile: "dist/parse-worker.cjs",
  banner: { js: '"use strict";\nconst ownUrl = __filename;' },
});
// The command is one script, since only a script can be loaded from bytecode, and Node's module loader is slow.
const program = await build({
  ...asScript,
  entryPoints: ["src/cli/program.ts"],
  outfile: "dist/program.js",
  // A script cannot import, so the one module that must do so stays outside.
  external: [...forNode.external, "./load-scanner.js"],
  banner: { js: '(function (module, require, __dirname, ownUrl) {\n"use strict";' },
  footer: { js: "})" },
});
await build({ ...forNode, entryPoints: ["src/cli/main.ts"], outfile: "dist/cli.cjs", format: "cjs" });
const inputs = Object.keys({ ...library.metafile.inputs, ...program.metafile.inputs });
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licenceNotices(inputs));

// Bytecode for the Node that builds. Any other makes its own on its first run.
const asBuilder = { ...process.env, NODE_OPTIONS: "", XDG_CACHE_HOME: path.resolve("dist") };
execFileSync(process.execPath, ["dist/cli.cjs", "--version"], { env: asBuilder });
renameSync(`dist/test-insight/${readdirSync("dist/test-insight")[0]}`, "dist/program.bytecode");
rmSync("dist/test-insight", { recursive: true });

// The HTML report's script and style, which each report holds inline.
await build({
  entryPoints: [
    { in: "src/report/html/page/main.ts", out: "page" },
    { in: "src/report/html/page/page.css", out: "page" },
  ],
  outdir: "dist/page",
  bundle: true,
  minify: true,
  charset: "utf8",
  banner: { js: `/*! Includes d3-hierarchy:\n${readFileSync("node_modules/d3-hierarchy/LICENSE", "utf8")}*/` },
  logLevel: "warning",
});

cpSync("src/runner/harness", "dist/harness", { recursive: true });

mkdirSync("dist/grammars");
copyFileSync("node_modules/web-tree-sitter/web-tree-sitter.wasm", "dist/grammars/web-tree-sitter.wasm");
for (const language of ["python", "go"]) {
  const grammar = `tree-sitter-${language}`;
  copyFileSync(`node_modules/${grammar}/${grammar}.wasm`, `dist/grammars/${language}.wasm`);
  copyFileSync(`node_modules/${grammar}/LICENSE`, `dist/grammars/${language}.LICENSE`);
}

if (!process.argv.includes("--no-types")) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--declaration", "--emitDeclarationOnly"], {
    stdio: "inherit",
  });
}
