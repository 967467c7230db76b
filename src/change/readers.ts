import { posix } from "node:path";
import type { Codebase } from "../codebase.js";
import { append, words } from "../collections.js";
import type { CodeSymbol } from "../graph/types.js";
import { HOLE } from "../languages/file-index.js";
import type { ProjectFile } from "../project/types.js";
import { symbolsMentioning } from "./users.js";

/** Code that seems to read a file, because a text in it names the file, or a folder and pattern that cover it. */
export interface Reader {
  symbol: CodeSymbol;
  exact: boolean;
}

interface Literal {
  file: ProjectFile;
  text: string;
}

const lastPart = (text: string): string => /([^/\\]*)[/\\]*$/.exec(text)?.[1] ?? "";
/** Far more often a sample value than the name of a folder that is read. */
const COMMON_WORDS = words("test tests spec src lib app");
const WILDCARD = new RegExp(`[*${HOLE}]`);

/** Finds readers by the short texts in the code, which are gathered once, under their last path segment. */
export class ReaderFinder {
  private literals: Map<string, Literal[]> | undefined;
  private readonly owners = new Map<string, CodeSymbol[]>();

  constructor(
    private readonly code: Codebase,
    private readonly paths: string[],
  ) {}

  /** `byFolder` also accepts code that names only one of its folders, as a test that walks its fixtures does. */
  find(path: string, byFolder: boolean): Reader[] {
    this.literals ??= this.gather();
    const ending = (name: string): Literal[] => this.literals?.get(name) ?? [];
    const exact = ending(posix.basename(path)).filter((literal) => this.fits(literal, path));
    const patterns = ending(posix.extname(path));
    const withPattern = new Set(patterns.map((literal) => literal.file));
    const folders = foldersOf(path).flatMap((folder) =>
      ending(posix.basename(folder)).filter(
        (it) => (withPattern.has(it.file) || (byFolder && !COMMON_WORDS.has(it.text))) && this.fits(it, folder),
      ),
    );
    const globs = patterns.filter((literal) => covers(literal, path));
    const readers = (literals: Literal[], exact: boolean): Reader[] =>
      literals.flatMap((literal) => this.ownersOf(literal).map((symbol) => ({ symbol, exact })));
    return [...readers(exact, true), ...readers([...folders, ...globs], false)];
  }

  private gather(): Map<string, Literal[]> {
    const wanted = new Set(this.paths.flatMap((path) => [...path.split("/"), posix.extname(path)]));
    wanted.delete("");
    const literals = new Map<string, Literal[]>();
    for (const file of this.code.project.files) {
      if (file.kind === "config" || file.auxiliary) continue;
      for (const text of this.code.graph.indexOf(file.path)?.strings ?? []) {
        const isPlain = !/[/\\*\0]/.test(text);
        const last = isPlain ? text : lastPart(text);
        const key = isPlain || !WILDCARD.test(last) ? last : last.slice(last.lastIndexOf("."));
        if (wanted.has(key)) append(literals, key, { file, text });
      }
    }
    return literals;
  }

  /** Whatever folders the text names before the last part are the path's own; a bare name must be near. */
  private fits({ file, text }: Literal, path: string): boolean {
    const parts = text.split(/[/\\]/).filter((part) => part !== "" && part !== "." && part !== "..");
    const fixed = parts.slice(parts.findLastIndex((part) => WILDCARD.test(part)) + 1);
    if (!`/${path}`.endsWith(`/${fixed.join("/")}`)) return false;
    // A relative path that leads to another file means that one, unless it starts at the project's folder.
    const beside = /^\.\.?\//.test(text) ? posix.join(posix.dirname(file.path), text) : "";
    if (this.code.project.byPath.has(beside) && beside !== path)
      return text.startsWith("./") && path === posix.join(file.workspace.dir, text);
    const { dir } = file.workspace;
    return fixed.length > 1 || dir === "." || path.startsWith(`${dir}/`) || text.includes("..") || !path.includes("/");
  }

  private ownersOf({ file, text }: Literal): CodeSymbol[] {
    return this.owners.getOrInsertComputed(`${file.path}\0${text}`, () =>
      symbolsMentioning(this.code, file.path, (it) => it.kind === "text" && it.name === text),
    );
  }
}

function foldersOf(path: string): string[] {
  const parts = path.split("/").slice(0, -1);
  return parts.map((_, at) => parts.slice(0, at + 1).join("/"));
}

/** A pattern such as `docs/*.md` covers the files of that kind below the folders that it names. */
function covers({ text }: Literal, path: string): boolean {
  const folders = text
    .split(/[/\\]/)
    .slice(0, -1)
    .filter((part) => /^[\w-]/.test(part) && !WILDCARD.test(part));
  if (folders.length === 0) return text.includes("*") && (text.includes("**") || !path.includes("/"));
  return folders.every((folder) => `/${path}`.includes(`/${folder}/`));
}
