// Bundles src/ into dist/, with the grammars and the type declarations. `--no-types` skips the declarations.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  logLevel: "warning",
});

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

mkdirSync("dist/grammars");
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
