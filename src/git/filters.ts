// Git runs a `clean` filter whenever it compares a file on disk, and has no switch for all filters at once. So we
// look up the names that the repository's own config defines. Too many names do no harm, too few would run a program.
// Syntax: https://git-scm.com/docs/git-config#_syntax
import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { InputError } from "../errors.js";
import { realPath } from "../request/paths.js";

// Each matches ahead without consuming, so that text in a comment or a value cannot hide what follows it.
const SECTION = /\[(?=([\w.-]+)(?:[ \t\r]+"((?:[^"\\\n]|\\[^\n])*)")?\])/g;
const PATH_VALUE = /(?<![\w-])path(?=[ \t]*=([^\n]*))/gi;
const PLAIN_VALUE = /^[ \t]*(?:"([^"\\]*)"|([^"\\#;\t\r]*))[ \t]*(?:[#;][^\n]*)?\r?$/;

/** The filters defined in these config files and in those they include, under any condition. */
export function filterNames(configFiles: string[]): string[] {
  const names = new Set<string>();
  const files = new Set(configFiles);
  for (const file of files) {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    const text = readFileSync(file, "utf8");
    const sections = [...text.matchAll(SECTION)].map(([, head, quoted]) =>
      quoted === undefined ? head.toLowerCase() : `${head.toLowerCase()}.${quoted.replace(/\\([^\n])/g, "$1")}`,
    );
    for (const section of sections) {
      if (section.startsWith("filter.")) names.add(passable(section.slice("filter.".length), file));
      // The user's own LFS filter would run these.
      if (section.startsWith("lfs.extension")) names.add("lfs");
    }
    if (sections.some((section) => section.startsWith("include"))) {
      for (const [, value] of text.matchAll(PATH_VALUE)) files.add(includedFile(value, file));
    }
  }
  return [...names];
}

function passable(name: string, file: string): string {
  if (/[=\0\uFFFD]/.test(name)) throw unsafe(file, "defines a filter whose name Git's command line cannot express");
  return name;
}

function includedFile(value: string, file: string): string {
  // Git for Windows writes each backslash of a path doubled.
  const match = PLAIN_VALUE.exec(process.platform === "win32" ? value.replaceAll("\\\\", "/") : value);
  const name = match?.[1] ?? match?.[2].replace(/ +$/, "");
  if (name === undefined || /^(~[^/]|%\(|:\()|[\0\uFFFD]/.test(name)) {
    throw unsafe(file, "includes a file by a path that is not plain");
  }
  const expanded = name.startsWith("~/") ? homedir() + name.slice(1) : name;
  // Joined by hand, since after a link `..` means something else to Git than to path.join.
  const joined = path.isAbsolute(expanded) ? expanded : `${path.dirname(file)}/${expanded}`;
  return path.join(realPath(path.dirname(joined)), path.basename(joined));
}

function unsafe(file: string, fault: string): InputError {
  const cure = "Remove that entry, or pass the change as a patch with --diff.";
  return new InputError("unsafe_git_config", `${file} ${fault}, so its filters cannot be turned off. ${cure}`);
}
