import { escapeRegex } from "../collections.js";
import { HOLE } from "./file-index.js";

/** Matches the texts that a text with holes can stand for. */
export function holePattern(text: string, ending = ""): RegExp {
  const pieces = text.split(new RegExp(`${HOLE}+`)).map(escapeRegex);
  return new RegExp(`^${pieces.join(".*")}${ending}$`);
}
