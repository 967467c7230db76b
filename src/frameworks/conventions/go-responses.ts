import { words } from "../../collections.js";
import { ANYTHING } from "../../graph/model.js";
import { guessed } from "../../graph/site.js";
import { mentionsIn } from "../../graph/term.js";
import { Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";

const CONTROLLERS = words("NewResponseController NewSingleHostReverseProxy ReverseProxy");
const OPTIONAL_METHODS = words("Unwrap Flush FlushError Hijack SetReadDeadline SetWriteDeadline EnableFullDuplex");

/** `http.ResponseController` looks for the optional methods of a response's writer, and a reverse proxy uses one. */
export function wireResponseControllers(wiring: Wiring): void {
  const { evaluator, linker, program } = wiring;
  for (const unit of program.units) {
    if (unit.file.language !== "go" || !wiring.spells(unit, CONTROLLERS)) continue;
    const types = mentionsIn(evaluator, unit, Use.Type).filter(({ term }) => CONTROLLERS.has(term.name));
    for (const mention of [...wiring.calls(unit, CONTROLLERS), ...types]) {
      const site = guessed(wiring.siteOf(mention));
      for (const name of OPTIONAL_METHODS) linker.dispatch.member(site, ANYTHING, name, Use.Call, false);
    }
  }
}
