import { InputError } from "../errors.js";
import type { Mode } from "../report/types/common.js";

/** The mode that was asked for or that the inputs imply. An input that the mode would ignore is an error. */
export function chooseMode(asked: Mode | undefined, given: { targets: boolean; change: boolean }): Mode {
  const mode = asked ?? (given.change ? "change" : given.targets ? "target" : "all");
  if (mode === "target" && !given.targets) {
    throw new InputError("missing_target", "Mode target needs a target. Name one, as in --target src/tax.ts:total.");
  }
  if (mode === "all" && given.targets) {
    throw new InputError("conflicting_inputs", "Mode all takes no target. Leave out the mode, or the target.");
  }
  if (mode !== "change" && given.change) {
    const cure = given.targets ? "Use --mode change to narrow the change to the targets" : "Use --mode change";
    throw new InputError("conflicting_inputs", `Mode ${mode} takes no change. ${cure}, or leave out the change.`);
  }
  return mode;
}
