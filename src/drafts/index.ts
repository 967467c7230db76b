import type { Codebase } from "../codebase.js";
import type { Designed } from "../design/index.js";
import type { Draft } from "../report/types/design.js";
import { DraftFolder } from "./folder.js";
import { draftFunction } from "./functions.js";
import { draftRoute } from "./routes/index.js";

export function draftTests(code: Codebase, designed: Designed[]): Promise<Draft[]> {
  const folder = new DraftFolder(code);
  for (const { target, design, study, route } of designed) {
    if (route) draftRoute(target.symbol, route, folder);
    if (study && (study.isDirect || study.via))
      draftFunction(study, design, folder.fileFor(study.via?.callee.file ?? target.symbol.file));
  }
  return folder.render();
}
