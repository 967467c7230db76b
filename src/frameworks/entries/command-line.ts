import type { Def, Unit } from "../../graph/model.js";
import type { Term } from "../../graph/term.js";
import type { Wiring } from "../wiring.js";
import type { Place } from "./context.js";
import type { Framework } from "./usage.js";

export interface Command extends Place {
  /** What is typed after the program's name. Empty for the program itself. */
  words: string[];
  /** What to call it if it has no words. */
  program: string;
  /** The first does the work. */
  handlers: (Term | Def)[];
  /** It runs before each of the commands below it. */
  runsForSubcommands?: boolean;
}

export interface CommandLine extends Framework {
  read(wiring: Wiring, units: Unit[]): Command[];
}

export function firstWord(term: Term | undefined): string | undefined {
  return term?.texts()[0]?.split(" ")[0];
}
