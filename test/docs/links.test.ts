import { existsSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { allPages, tokensOf } from "../helpers/markdown.js";
import { projectRoot } from "../helpers/repo.js";

/** As GitHub names them. */
function anchorsOf(page) {
  const headings = tokensOf(page).filter((_, at, tokens) => tokens[at - 1]?.type === "heading_open");
  return headings.map(({ content }) =>
    content
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function leadsSomewhere(page, link) {
  const [name, anchor] = decodeURI(link).split("#");
  const target = name ? path.posix.join(page, "..", name) : page;
  return existsSync(path.join(projectRoot, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

it.each(allPages)("the links of %s lead somewhere", (page) => {
  const inline = tokensOf(page).flatMap((token) => token.children ?? []);
  const links = inline.flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);
  expect(links.filter((link) => !/^https?:/.test(link) && !leadsSomewhere(page, link))).toEqual([]);
});
