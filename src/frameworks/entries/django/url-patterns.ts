import { HOLE } from "../../../languages/file-index.js";

/** Innermost groups first, so that each is reduced to a parameter before the one around it. */
const GROUP = /\((\?P<(\w+)>|\?[:=!i])?([^()]*)\)([?*+]|\{[\d,]*\})?/;
const CLASS = /(?:\[(?:\\.|[^\]\\])*\]|\\[dwsDWS]|(?<!\\)\.)(?:[?*+]|\{[\d,]*\})?\??/g;
const ONE_STEP = "\u0002";

/** Writes the expression of a `re_path` in the syntax of `path`. What is in doubt matches more. */
export function pathOfRegex(regex: string, isPrefix: boolean): string {
  const isClosed = /(?:\$|\\Z)\)*$/.test(regex);
  let text = regex
    .replace(/\(\?P<(\w+)>(?:\\d|\[0-9\])\+\)(?![?*])/g, "<int:$1>")
    .replace(CLASS, (set) => (canHoldSlash(set) || /[?*]$/.test(set) ? HOLE : ONE_STEP))
    .replace(/\\Z|[\^$]/g, "")
    .replace(/\/\?/g, "/");
  for (let group = GROUP.exec(text); group; group = GROUP.exec(text)) {
    const [whole, , name = "part", body, repeat] = group;
    const isMany = /[/\0]|<path:/.test(body) || repeat === "?" || repeat === "*";
    text = text.replace(whole, () => `<${isMany ? "path:" : body === ONE_STEP ? "" : "regex:"}${name}>`);
  }
  if (text.includes("|")) return "<path:part>";
  const path = text
    .replace(/\\(.)/g, "$1")
    .replace(/.[?*+]/g, ONE_STEP)
    .replaceAll(ONE_STEP, "<part>")
    .replaceAll(HOLE, "<path:part>");
  return isClosed || isPrefix ? path : `${path}${path.endsWith("/") || path === "" ? "" : "<part>/"}*`;
}

function canHoldSlash(set: string): boolean {
  if (set.startsWith("[^")) return !set.includes("/");
  return /^\.|\\[DWS]/.test(set) || (set.startsWith("[") && set.includes("/"));
}
