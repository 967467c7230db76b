import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import MarkdownIt from "markdown-it";
import { projectRoot } from "./repo.js";

const pagesIn = (folder, options) =>
  readdirSync(path.join(projectRoot, folder), options)
    .filter((name) => name.endsWith(".md"))
    .map((name) => path.posix.join(folder, name.replaceAll(path.sep, "/")))
    .sort();

export const skillPages = pagesIn("skills", { recursive: true });
export const allPages = [
  ...pagesIn(".").filter((name) => name.startsWith("README")),
  ...pagesIn("docs"),
  ...skillPages,
];

export const readPage = (page) => readFileSync(path.join(projectRoot, page), "utf8");
export const tokensOf = (page) => new MarkdownIt().parse(readPage(page), {});

/** The code blocks of one language in these pages. */
export function codeBlocks(pages, language) {
  return pages.flatMap((page) =>
    tokensOf(page)
      .filter((token) => token.type === "fence" && token.info.trim() === language)
      .map((token) => ({ page, line: token.map[0] + 1, code: token.content })),
  );
}

/** The tool calls that the skill and the docs show, as `[name, arguments]`. */
export function shownToolCalls() {
  const lines = codeBlocks(allPages, "tool").flatMap(({ code }) => code.trim().split("\n"));
  return [...new Set(lines)].map((line) => [line.split(" ")[0], JSON.parse(line.slice(line.indexOf(" ")))]);
}
