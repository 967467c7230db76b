import * as fc from "fast-check";

const FORBIDDEN_ON_WINDOWS = ['"', "\\", "\t", "\n", " -> "];
const pieces = [
  "a",
  "b",
  " ",
  "价",
  "😀",
  "'",
  "#",
  "[",
  " b",
  ...(process.platform === "win32" ? [] : FORBIDDEN_ON_WINDOWS),
];

/** Names that Git must quote, or that look like the syntax around them. */
export const fileName = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 }).map((name) => `${name}.txt`);

const LINES = [
  "",
  " ",
  "a",
  "b",
  "c",
  "-- x",
  "++ y",
  "@@ -1 +1 @@",
  "diff --git a/x b/x",
  "\\ z",
  "é",
  "\ta",
  "-",
  "- ",
];

/** Texts whose lines look like the syntax of a patch, with or without a last line end. */
export const fileText = fc
  .tuple(fc.array(fc.constantFrom(...LINES), { maxLength: 25, size: "max" }), fc.constantFrom("", "\n"))
  .map(([lines, end]) => lines.join("\n") + end);
