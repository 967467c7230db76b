import { type ExprId, NOTHING, Trait } from "../file-index.js";
import { TreeWalk } from "../tree-walk.js";

/** The state of one walk over a Go file. */
export class Walk extends TreeWalk {
  /** The enclosing function's last result is an error. */
  returnsError = false;
  returned: ExprId = NOTHING;
}

export function visibility(name: string): number {
  return /^\p{Lu}/u.test(name) ? Trait.Exported : Trait.Private;
}
