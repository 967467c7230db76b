import { type ExprId, NOTHING, Trait } from "../file-index.js";
import { TreeWalk } from "../tree-walk.js";

/** The state of one walk over a Go file. */
export class Walk extends TreeWalk {
  /** The enclosing function's last result is an error. */
  returnsError = false;
  /** The enclosing declaration is a test, so its `t` is the runner's and no stand-in. */
  isInTest = false;
  returned: ExprId = NOTHING;
}

export function visibility(name: string): number {
  return /^\p{Lu}/u.test(name) ? Trait.Exported : Trait.Private;
}
