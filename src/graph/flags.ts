import { getOrCreate, words } from "../collections.js";
import { type ExprId, HOLE, UNKNOWN, Use } from "../languages/file-index.js";
import { Mark, NO_NODE } from "./edges.js";
import type { Linker } from "./linker.js";
import type { Def, Unit } from "./model.js";
import type { Site } from "./site.js";
import { mentionsIn } from "./term.js";

/** With these, a test may take its command lines from data. */
const READERS = words(`open load read_text read_bytes readFile readFileSync createReadStream ReadFile Open ParseFile
  glob Glob`);
const DATA = /\.(?:sh|bats?|cmd|ps1|json|ya?ml|txt|txtar)$|^(?:npm|pnpm|yarn|make)\b|\btestdata\b/;

/** A branch that waits for a command-line flag runs for the tests that can give it: flags come from nowhere else. */
export class Flags {
  /** Each is reached when its flag may be given. */
  private readonly nodes = new Map<string, number>();
  /** Where flags are written. One that is put together is a `HOLE`. */
  private readonly written: { site: Site; flag: string }[] = [];

  constructor(private readonly linker: Linker) {}

  /** Links a `Use.Flag`. The help and the messages of source code name flags without giving them. */
  mention(site: Site, flag: ExprId, isCommandLine: boolean): void {
    const { unit } = site.owner;
    if (unit.isTest || isCommandLine)
      this.written.push({ site, flag: flag === UNKNOWN ? HOLE : unit.index.strings[unit.first(flag)] });
  }

  /** The node that a branch of this definition needs. */
  awaitedBy(owner: Def, flag: string): number {
    this.dropLabel(owner, flag);
    return getOrCreate(this.nodes, flag, () => this.linker.edges.addNode());
  }

  /** The condition spells the flag too, and gives it to nothing. */
  private dropLabel(owner: Def, flag: string): void {
    const { written } = this;
    for (let at = written.length - 1; written[at]?.site.owner === owner; at--) {
      if (written[at].flag !== flag) continue;
      written.splice(at, 1);
      return;
    }
  }

  /** Call once all references are linked. */
  finish(): void {
    if (this.nodes.size === 0) return;
    const { edges, program } = this.linker;
    const byFlag = new Map<string, number>();
    const give = (from: number, written: string): void => {
      const node = getOrCreate(byFlag, written, () => {
        const given = [...this.nodes].filter(([flag]) => gives(written, flag));
        const all = given.length === 0 ? NO_NODE : edges.addNode();
        for (const [, one] of given) edges.add(all, one, Mark.Silent);
        return all;
      });
      edges.add(from, node, Mark.Silent);
    };
    for (const { site, flag } of this.written) give(site.from, flag);
    for (const unit of program.units) for (const def of unit.isTest ? this.readersIn(unit) : []) give(def.node, HOLE);
  }

  private readersIn(unit: Unit): Def[] {
    const { strings, imports, directives } = unit.index;
    const namesData =
      strings.some((text) => DATA.test(text)) ||
      imports.some(({ specifier }) => DATA.test(specifier)) ||
      directives.some((directive) => directive.startsWith("//go:embed"));
    if (namesData && !unit.semantics.isStatic) return [unit.defs[0]];
    // Each test of a Go package loads all its files, and may call the methods in them by a guess.
    const users = namesData ? unit.defs.slice(1).filter(({ name, isMethod }) => name !== "init" && !isMethod) : [];
    return [...users, ...mentionsIn(this.linker.evaluator, unit, Use.Call, READERS).map(({ owner }) => owner)];
  }
}

/** A flag may have its value attached, be one letter of several, or be spelled with another number of dashes. */
function gives(written: string, flag: string): boolean {
  if (written === HOLE) return true;
  if (flag.length === 2) return written[0] === flag[0] && written[1] !== "-" && written.includes(flag[1]);
  const nameOf = (one: string): string => one.replace(/^-+/, "").replaceAll("_", "-").toLowerCase();
  return nameOf(written).startsWith(nameOf(flag));
}
