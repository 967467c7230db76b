const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json", ".vue", ".svelte", ".d.ts"];
const SOURCES_OF: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".jsx", ".d.ts"],
  ".jsx": [".tsx"],
  ".mjs": [".mts"],
  ".cjs": [".cts"],
};
const BUILD_FOLDER = /^(?:dist|build|lib|out|esm?|cjs|types)\/(?:(?:esm?|cjs|mjs|types|commonjs|node|src)\/)*/;

/** The files that a path may mean, in the order in which they are tried. */
export function candidatesFor(path: string): string[] {
  const extension = /\.[cm]?jsx?$/.exec(path)?.[0];
  const stem = extension && path.slice(0, -extension.length);
  const index = path === "." ? "index" : `${path}/index`;
  return [
    path,
    ...(extension ? (SOURCES_OF[extension] ?? []).map((source) => stem + source) : []),
    ...EXTENSIONS.map((one) => path + one),
    ...EXTENSIONS.map((one) => index + one),
  ];
}

/** Where the source of a package's built file usually is, as paths within the package and without an extension. */
export function sourcesOfBuilt(built: string): string[] {
  const stem = built.replace(/^\.\//, "").replace(/(?:\.(?:d|min|esm?|cjs|umd))*\.[cm]?[jt]sx?$/, "");
  const inside = stem.replace(BUILD_FOLDER, "");
  return [`src/${inside}`, `source/${inside}`, `lib/${inside}`, inside];
}
