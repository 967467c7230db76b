import { posix } from "node:path";
import { childOf, isWithin, parentOf } from "../../project/paths.js";
import type { Site } from "../types.js";

const ESM = /^(?:import\s*[\w{*"']|export\s)/m;

/** Where a draft goes, and how it loads other files. */
export interface Layout {
  path: string;
  moveTo?: string;
  isTyped: boolean;
  usesImport: boolean;
  specifierOf(path: string): string;
  /** Node may not see the names that such a module exports. */
  isCommonJs(path: string): boolean;
}

/** What the project writes after the name of a TypeScript file that it imports. */
function importEnding({ code, source, style, setup }: Site): string {
  const written = [style.nearest?.path ?? source.path, source.path]
    .flatMap((path) => code.graph.indexOf(path)?.imports ?? [])
    .find(({ specifier }) => /^\.\.?\/.*\w$/.test(specifier) && !/\.(?:json|css|svg|vue)$/.test(specifier))?.specifier;
  if (written === undefined) return setup.name === "node:test" ? "ts" : setup.name === "mocha" ? "js" : "";
  return /\.[cm]?(js|ts)x?$/.exec(written)?.[1] ?? "";
}

export function layoutOf(site: Site): Layout {
  const { code, source, setup, style, stem } = site;
  const { project, request } = code;
  const isCommonJs = (path: string): boolean => /\.c?js$/.test(path) && !ESM.test(project.readText(path) ?? "");
  const isModulePackage = source.workspace.packageJson?.type === "module";
  const isBundled = setup.name === "vitest" || setup.name === "playwright";
  const [, mark = ".test", nearestExtension] =
    /([._-](?:test|spec))?\.([cm]?[jt]sx?)$/.exec(style.nearest?.path ?? "") ?? [];
  const isTyped =
    /\.[cm]?tsx?$/.test(style.nearest?.path ?? source.path) || (isBundled && /\.[cm]?tsx?$/.test(source.path));
  const usesImport = isTyped || isBundled || (style.nearest ? ESM.test(style.text) : !isCommonJs(source.path));
  const isTranspiled = isBundled || setup.name === "jest";
  const plainExtension =
    usesImport === isModulePackage || (usesImport && isTranspiled) ? "js" : usesImport ? "mjs" : "cjs";
  const extension = isTyped && !nearestExtension?.includes("ts") ? "ts" : (nearestExtension ?? plainExtension);
  const name = `${stem.replaceAll("_", "-")}.draft${mark}.${extension}`;

  const wanted = childOf(request.draftsDir, name);
  const { workspace } = project.classify(wanted);
  const isTakenByOther = workspace.runners.some(
    (other) => other.name !== setup.name && other.claim(wanted) === "collects",
  );
  const isWithinReach =
    !wanted.startsWith("../") && isWithin(setup.cwd, wanted) && isWithin(source.workspace.dir, wanted);
  const isAtHome = setup.claim(wanted) !== "rejects" && isWithinReach && !isTakenByOther;
  const beside = style.nearest?.workspace === source.workspace ? style.nearest : source;
  const moveTo = isAtHome ? undefined : childOf(parentOf(beside.path), name);
  const ending = importEnding(site);
  return {
    // Until it is moved its imports lead nowhere, so no runner or compiler may take it for code.
    path: moveTo ? `${wanted}.txt` : wanted,
    moveTo,
    isTyped,
    usesImport,
    isCommonJs,
    specifierOf(path) {
      const relative = posix.relative(`/${parentOf(moveTo ?? wanted)}`, `/${path}`);
      const [, base, flavour, language, x] = /^(.*?)(?:\.([cm]?)([jt]s)(x?))?$/s.exec(relative) as string[];
      const isBare =
        language === "ts" ? ending === "" : !usesImport || (isTranspiled && ending === "" && !isModulePackage);
      const written = language === "ts" && ending !== "ts" ? `${base}.${flavour}js` : relative;
      return (
        (relative.startsWith("../") ? "" : "./") + (isBare && !flavour && (language === "ts" || !x) ? base : written)
      );
    },
  };
}
