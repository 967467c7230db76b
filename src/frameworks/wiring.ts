import type { Evaluator } from "../graph/evaluator.js";
import type { Linker } from "../graph/linker.js";
import type { Def, Unit } from "../graph/model.js";
import { type Program, unitsNamed } from "../graph/program.js";
import type { TestStart } from "../graph/reach.js";
import type { References } from "../graph/references.js";
import { type Site, siteAt } from "../graph/site.js";
import { type Mention, mentionsIn, Term } from "../graph/term.js";
import { type ExprId, Use } from "../languages/file-index.js";
import { nameOf, parentOf, relativeTo, resolveIn, stemOf } from "../project/paths.js";
import { runsAsTest } from "../project/test-code.js";
import type { EntryPoint } from "../report/types/target.js";

/** One test file, while its runner's conventions are applied. */
export interface TestFile extends TestStart {
  unit: Unit;
}

/** What runners and frameworks use to tell the graph what runs although no code calls it. */
export class Wiring {
  readonly program: Program;
  readonly evaluator: Evaluator;
  readonly tests: TestFile[] = [];
  readonly entries = new Map<Def, EntryPoint>();
  /** Go: the functions of each test file that `-run` can pick. */
  readonly testFunctions = new Map<string, Def[]>();

  private readonly namedFiles = new Map<Unit, Unit[]>();
  private readonly marks = new Map<Unit, Uint8Array>();
  private byStem: Map<string, Unit[]> | undefined;

  constructor(
    readonly linker: Linker,
    readonly references: References,
  ) {
    this.program = linker.program;
    this.evaluator = linker.evaluator;
    for (const unit of this.program.units)
      if (runsAsTest(unit.file) && unit.index.origin !== "draft") this.addTest(unit);
  }

  addTest(unit: Unit): TestFile {
    const test = { path: unit.file.path, unit, root: this.linker.edges.addNode(), blocked: [] };
    this.tests.push(test);
    return test;
  }

  term(unit: Unit, expr: ExprId): Term {
    return new Term(this.evaluator, unit, expr);
  }

  decoratorsOf({ unit, definition }: Def): Term[] {
    return (definition.decorators ?? []).map((decorator) => this.term(unit, decorator));
  }

  /** The file writes or imports one of these names. */
  spells(unit: Unit, names: ReadonlySet<string>): boolean {
    const { strings, imports } = unit.index;
    const marks = this.marks.getOrInsertComputed(unit, marksOf);
    for (const name of names) {
      if (marks[markOf(name)] && (strings.includes(name) || imports.some((one) => one.name === name))) return true;
    }
    return false;
  }

  /** The calls in a file of functions or methods with these names. */
  calls(unit: Unit, names: ReadonlySet<string>): Mention[] {
    return this.spells(unit, names) ? mentionsIn(this.evaluator, unit, Use.Call, names) : [];
  }

  /** The place of a reference, to lead on from. */
  siteOf({ owner, line }: Mention): Site {
    return { from: owner.node, owner, line, info: 0 };
  }

  /** The place that each of these calls leads to. There must be one. */
  afterAny(calls: Mention[]): Site {
    const { edges } = this.linker;
    const site = siteAt(edges.addNode(), calls[0].owner);
    for (const { owner, line } of calls) edges.add(owner.node, site.from, 0, line);
    return site;
  }

  startOf(test: TestFile): Site {
    return siteAt(test.root, test.unit.defs[0]);
  }

  /** What leads on from here would run if the test's skipped cases did. */
  skippedStartOf(test: TestFile): Site {
    if (test.skippedRoot === undefined) {
      test.skippedRoot = this.linker.edges.addNode();
      this.linker.edges.add(test.skippedRoot, test.root);
    }
    return siteAt(test.skippedRoot, test.unit.defs[0]);
  }

  /** The JavaScript file at a path in the project, or its source if it is built. */
  filesAt(from: Unit, path: string): Unit[] {
    return unitsNamed(from, `./${relativeTo(parentOf(from.file.path), path)}`);
  }

  /** The files of code whose paths a file spells out, whole or by their last part, as a script to start. */
  filesNamedIn(unit: Unit): Unit[] {
    return this.namedFiles.getOrInsertComputed(unit, () => this.findNamedFiles(unit));
  }

  private findNamedFiles(unit: Unit): Unit[] {
    this.byStem ??= Map.groupBy(this.program.units, ({ file }) => stemOf(file.path));
    const { path, workspace, language } = unit.file;
    const found = new Set<Unit>();
    for (const text of unit.texts) {
      for (const written of /[./]/.test(text) ? text.split(/[\s\0"']+/) : [text]) {
        const namesakes = this.byStem.get(stemOf(written));
        if (!namesakes) continue;
        const candidates = (/[./]/.test(written) ? [parentOf(path), workspace.dir, "."] : []).map((folder) =>
          resolveIn(folder, written.replace(/^\//, "")),
        );
        const isBuilt = (one: string): boolean =>
          language === "javascript" && /\.[cm]?js$|^\.\.?\//.test(written) && !one.startsWith("..");
        const [exact] = candidates.flatMap(
          (one) => this.program.byPath.get(one) ?? (isBuilt(one) ? this.filesAt(unit, one) : []),
        );
        // The folders may be other arguments of a `join`.
        const isMeant = ({ file }: Unit): boolean =>
          file.workspace === workspace &&
          nameOf(file.path) === nameOf(written) &&
          [...unit.texts].some((one) => nameOf(one) === nameOf(parentOf(file.path)));
        for (const one of exact ? [exact] : namesakes.filter(isMeant)) if (one !== unit) found.add(one);
      }
    }
    return [...found];
  }

  /** Loads a file for code that may then call whatever it exports. */
  handOut(site: Site, unit: Unit): void {
    this.load(site, unit.file.path);
    this.linker.escapes.module(site, unit.module);
  }

  /** Runs a file's top-level code. */
  load(site: Site, path: string): void {
    const unit = this.program.byPath.get(path);
    if (unit) this.linker.edges.add(site.from, unit.defs[0].node, site.info, site.line);
  }
}

const MARKS = 1024;

/** Every file is asked for a hundred names, and has few of them. A cheap hash rules out most without a search. */
const markOf = (name: string): number =>
  (name.length * 131 + name.charCodeAt(0) * 17 + name.charCodeAt(name.length - 1)) & (MARKS - 1);

function marksOf({ index: { strings, imports } }: Unit): Uint8Array {
  const marks = new Uint8Array(MARKS);
  for (const text of strings) marks[markOf(text)] = 1;
  for (const { name } of imports) marks[markOf(name)] = 1;
  return marks;
}
