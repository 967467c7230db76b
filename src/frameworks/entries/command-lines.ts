import { words } from "../../collections.js";
import { type Def, Kind } from "../../graph/model.js";
import type { Term } from "../../graph/term.js";
import { Op } from "../../languages/file-index.js";
import { cobra } from "./cobra.js";
import { type CommandLine, firstWord } from "./command-line.js";

const MAX_DEPTH = 40;

function isProgram({ name }: Term): boolean {
  return /^(?:program|cli|app)$/.test(name);
}

/** The names given to the calls of `adder` that an object comes from, as in `program.command("a").command("b")`. */
function namesAlong(term: Term, adder: string, isRoot = isProgram, depth = 0): string[] {
  const [call] = term.isCall && term.inner.op === Op.Member ? [term] : term.sources().filter(({ isCall }) => isCall);
  if (!call || depth > MAX_DEPTH) return [];
  const name =
    call.inner.name === adder || (call.op === Op.New && adder === "command") ? firstWord(call.args[0]) : undefined;
  const outer = call.inner.op === Op.Member ? namesAlong(call.inner.inner, adder, isRoot, depth + 1) : [];
  // A program's own name is not typed.
  return name === undefined || (call.op === Op.New && depth > 0 && isRoot(term)) ? outer : [...outer, name];
}

const commander: CommandLine = {
  name: "commander",
  language: "javascript",
  packages: /^(?:commander|@commander-js\/extra-typings)$/,
  read(wiring, units) {
    const adds = units.some((unit) => wiring.calls(unit, words("addCommand")).length > 0);
    // Where one file gathers the commands of others, each of those may call its own `program`.
    const isRoot = (term: Term): boolean =>
      isProgram(term) && (!adds || wiring.calls(term.unit, words("addCommand parse parseAsync")).length > 0);
    return units
      .flatMap((unit) => wiring.calls(unit, words("action")))
      .filter(({ term }) => term.args.length === 1 && /^@?commander/.test(term.inner.origin() ?? ""))
      .map(({ term, owner, line }) => {
        wiring.references.claim(term, { isGuess: true });
        const program = owner.unit.file.workspace.name ?? "main";
        return { owner, line, words: namesAlong(term.inner.inner, "command", isRoot), program, handlers: term.args };
      });
  },
};

const argparse: CommandLine = {
  name: "argparse",
  language: "python",
  packages: /^argparse$/,
  read: (wiring, units) =>
    units
      .flatMap((unit) => wiring.calls(unit, words("set_defaults")))
      .flatMap(({ term, owner, line }) => {
        const handlers = term.items.filter((item) => item.definitions().some(({ kind }) => kind === Kind.Function));
        if (handlers.length === 0) return [];
        wiring.references.claim(term, { isGuess: true });
        return [{ owner, line, words: namesAlong(term.inner.inner, "add_parser"), program: "main", handlers }];
      }),
};

/** The words before the commands of a Typer application, which `add_typer` may have put below others. */
function typerWords(app: Term, additions: Term[], depth = 0): string[] {
  const [made] = app.sources();
  const isSame = ({ unit, id }: Term): boolean => unit === made?.unit && id === made.id;
  const addition = depth < MAX_DEPTH ? additions.find(({ args }) => args[0]?.sources().some(isSame)) : undefined;
  if (!addition) return [];
  const name = (addition.get("name") ?? made.get("name"))?.text;
  return [...typerWords(addition.inner.inner, additions, depth + 1), ...(name ? [name] : [])];
}

const click: CommandLine = {
  name: "click",
  language: "python",
  packages: /^(?:click|rich_click|typer|flask)$/,
  read(wiring, units) {
    const decoratorOf = (def: Def): Term | undefined =>
      wiring.decoratorsOf(def).find((one) => /^(?:command|group)$/.test((one.isCall ? one.inner : one).name));
    const objectOf = (decorator: Term): Term => (decorator.isCall ? decorator.inner : decorator).inner;
    const groupOf = (decorator: Term): Def | undefined => objectOf(decorator).definitions().find(decoratorOf);
    const additions = units.flatMap((unit) => wiring.calls(unit, words("add_typer")).map(({ term }) => term));
    const nameOf = (def: Def, decorator: Term): string =>
      (decorator.get("name") ?? decorator.args[0])?.text ??
      def.name.replace(/_(?:command|cmd|group|grp)$/, "").replaceAll("_", "-");
    const wordsOf = (def: Def, depth: number): string[] => {
      const decorator = decoratorOf(def) as Term;
      const group = depth < MAX_DEPTH ? groupOf(decorator) : undefined;
      if (group) return [...wordsOf(group, depth + 1), nameOf(def, decorator)];
      // A command that stands alone may be added to a group later; a group that stands alone is the program.
      if (decorator.dotted.includes("group")) return [];
      return [...typerWords(objectOf(decorator), additions), nameOf(def, decorator)];
    };
    return units
      .flatMap(({ defs }) => defs.filter((def) => def.kind === Kind.Function && def.definition.decorators))
      .flatMap((def) => {
        const decorator = decoratorOf(def);
        if (!decorator || !(groupOf(decorator) || /^(?:click|rich_click|typer|flask)\b/.test(decorator.origin() ?? "")))
          return [];
        const runsForSubcommands = /group(?:\(\))?$/.test(decorator.dotted);
        const handlers = [def, ...[groupOf(decorator) ?? []].flat()];
        return [
          {
            owner: def.parent as Def,
            line: def.definition.line,
            words: wordsOf(def, 0),
            program: def.name,
            handlers,
            runsForSubcommands,
          },
        ];
      });
  },
};

export const COMMAND_LINES = [commander, argparse, click, cobra];
