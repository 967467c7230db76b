import { words } from "../collections.js";
import { type ExprId, HOLE, UNKNOWN, Use } from "../languages/file-index.js";
import { Mark, NO_NODE } from "./edges.js";
import type { Linker } from "./linker.js";
import type { Def, Unit } from "./model.js";
import type { Site } from "./site.js";
import { mentionsIn } from "./term.js";

/** With these, a test may take its command lines from data. */
const READERS = words(`open load read_text read_bytes readFile readFileSync createReadStream ReadFile Open ParseFile
  glob Glob`);
const DATA =
  /\.(?:sh|bats?|cmd|ps1|json|ya?ml|txt|txtar|in|ini|cfg|toml|conf|sql|css|md)$|^(?:npm|pnpm|yarn|make)\b|\b(?:testdata|fixtures)\b|(?:^|\/)data\//;

interface Awaited {
  flag: string;
  name: string;
  node: number;
}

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
    return this.nodes.getOrInsertComputed(flag, () => this.linker.edges.addNode());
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
    const awaited = [...this.nodes].map(([flag, node]) => ({ flag, name: nameOf(flag), node }));
    const mayBeCutShort = program.units.some(({ index }) =>
      index.imports.some(({ specifier }) => /getopt/.test(specifier)),
    );
    const byFlag = new Map<string, number>();
    const give = (from: number, written: string): void => {
      const node = byFlag.getOrInsertComputed(written, () => {
        const given = givenBy(written, awaited, mayBeCutShort);
        const all = given.length === 0 ? NO_NODE : edges.addNode();
        for (const one of given) edges.add(all, one.node, Mark.Silent);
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

/** Flags may differ in their dashes and their case. */
function nameOf(flag: string): string {
  return flag.replace(/^-+/, "").replaceAll("_", "-").toLowerCase();
}

/** A short flag may be one letter of several. A long one may have its value attached, or be cut short. */
function givenBy(written: string, awaited: Awaited[], mayBeCutShort: boolean): Awaited[] {
  if (written === HOLE) return awaited;
  const own = nameOf(written);
  const isLong = written.startsWith("--");
  return awaited.filter(({ flag, name }) =>
    flag.length === 2
      ? !isLong && written[0] === flag[0] && written.includes(flag[1])
      : own.startsWith(name) || (mayBeCutShort && isLong && name.startsWith(own)),
  );
}
