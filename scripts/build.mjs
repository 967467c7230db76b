// Bundles src/ into dist/, with the grammars and the type declarations. `--no-types` skips the declarations.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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
const { metafile } = await build({
  entryPoints: {
    index: "src/index.ts",
    cli: "src/cli/main.ts",
    "index-worker": "src/project/indexing/worker.ts",
    plugin: "src/plugin/index.ts",
    "plugin-worker": "src/plugin/worker.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  mainFields: ["module", "main"],
  target: "node20.19",
  // Libraries in devDependencies are bundled: loading their many files took longer than analysing a small repository.
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  define: { BUILD_ID: JSON.stringify(buildId()) },
  // The CommonJS libraries among them require Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  metafile: true,
  logLevel: "warning",
});
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licenceNotices(Object.keys(metafile.inputs)));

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
