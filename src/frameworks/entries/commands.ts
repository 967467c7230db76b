import { append } from "../../collections.js";
import { type Def, Kind, type Unit } from "../../graph/model.js";
import { guessed, siteAt } from "../../graph/site.js";
import { type Mention, mentionsIn, type Term } from "../../graph/term.js";
import { HOLE, Op, Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";
import { Callers } from "./callers.js";
import type { Command } from "./command-line.js";
import { COMMAND_LINES } from "./command-lines.js";
import type { Entries } from "./context.js";
import { nodeOfRegistration } from "./handlers.js";
import type { Spelling } from "./spelling.js";

/** Calls that start a program, or hand it its arguments. */
const INVOKES = /invoke|parse|setargs|main|run|exec|spawn|fork|cli|command|cmd|^call$|check_output|popen/i;
const NOT_INVOKING = /^(?:Run|add_\w+|AddCommand)$/;
const ASKS_FOR_HELP = /^(?:-h|--help|help|--version)$/;

/** Commands are entry points. A test that gives a program a command's name runs that command. */
export function readCommands(entries: Entries): void {
  const { wiring, usage } = entries;
  for (const library of COMMAND_LINES) {
    const units = usage.unitsOf(library);
    const commands = library.read(
      wiring,
      units.filter(({ isTest }) => !isTest),
    );
    const served = commands.map((command) => {
      const site = { ...siteAt(wiring.linker.edges.addNode(), command.owner), line: command.line };
      const [work = []] = command.handlers.map((handler) =>
        "definition" in handler ? runFunction(wiring, site.from, handler) : entries.handlers.run(site, handler),
      );
      entries.mark(work, "command", library.name, command.words.join(" ") || command.program, command);
      return { ...command, node: site.from };
    });
    if (served.length > 0)
      linkInvocations(
        wiring,
        units.filter(({ isTest }) => isTest),
        served,
      );
  }
}

function runFunction(wiring: Wiring, from: number, fn: Def): Def[] {
  wiring.linker.run(siteAt(from, fn), fn);
  return [fn];
}

function linkInvocations(wiring: Wiring, units: Unit[], commands: (Command & { node: number })[]): void {
  const callers = new Callers(wiring, units);
  const byLastWord = new Map<string, typeof commands>();
  for (const command of commands) append(byLastWord, command.words.at(-1) ?? "", command);
  const hasSubcommands = commands.some(({ words }) => words.length > 0);
  const calls = units.flatMap((unit) => mentionsIn(wiring.evaluator, unit, Use.Call));
  for (const call of calls.filter(invokes)) {
    for (const [caller, given] of callers.trace(call, (spelling) => wordsIn(spelling, call.term))) {
      const isPlain = !hasSubcommands && /^(?:parse(?:Async)?|SetArgs)$/.test(call.term.inner.name);
      const named = [...new Set(isPlain ? [""] : given)].flatMap((word) => byLastWord.get(word) ?? []);
      const asked = named.filter(({ words }) => words.every((word) => given.includes(word)));
      const longest = Math.max(...asked.map(({ words }) => words.length));
      for (const { node, owner, words, runsForSubcommands } of asked) {
        const isSure =
          (words.length === longest || runsForSubcommands) && !given.some((word) => ASKS_FOR_HELP.test(word));
        const { from, info, line } = isSure ? wiring.siteOf(caller) : guessed(wiring.siteOf(caller));
        wiring.linker.edges.add(from, node, info, line, nodeOfRegistration(owner));
      }
    }
  }
}

function invokes({ term, owner }: Mention): boolean {
  const { name } = term.inner;
  return INVOKES.test(name) && !NOT_INVOKING.test(name) && term.items.length > 0 && owner.kind !== Kind.Class;
}

/** The words of a command line, whether it is written as one text, as a list, or as several arguments. */
function wordsIn(spelling: Spelling, call: Term): string[] {
  const flat = (term: Term, depth: number): Term[] =>
    spelling
      .options(term.op === Op.Element ? term.inner : term)
      .flatMap((one) =>
        depth < 3 && (one.op === Op.Sequence || one.op === Op.Composite)
          ? one.items.flatMap((item) => flat(item, depth + 1))
          : [one],
      );
  return call.items
    .flatMap((item) => flat(item, 0))
    .flatMap((term) => spelling.texts(term))
    .flatMap((text) => text.split(/\s+/))
    .filter((word) => word !== "" && word !== HOLE);
}
