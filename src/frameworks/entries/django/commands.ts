import { append, words } from "../../../collections.js";
import { type Def, Kind } from "../../../graph/model.js";
import { guessed, type Site, siteAt, Weight } from "../../../graph/site.js";
import { HOLE } from "../../../languages/file-index.js";
import { methodsOf } from "../classes.js";
import { placeOf } from "../context.js";
import { implies } from "../handlers.js";
import { textsOf } from "../spelling.js";
import type { Django } from "./index.js";

const COMMAND_FILE = /(?:^|\/)management\/commands\/([^_/]\w*)\.py$/;
const WORK = /^handle(?:_label|_app_config)?$/;

const EXECUTORS = words("call_command execute run_from_argv create_parser print_help");

/** A management command is named by its file. Gives a function that links a text which may name one. */
export function readManagementCommands({ entries, units }: Django): (site: Site, text: string) => void {
  const { wiring } = entries;
  const { linker } = wiring;
  const nodes = new Map<string, number[]>();
  // Creating a command does not run it. A call that starts with a text runs SQL, or a command of that name.
  const executed = linker.edges.addNode();
  for (const { term, owner } of units.flatMap((unit) => wiring.calls(unit, EXECUTORS)))
    if (
      !/^(?:execute|call_command)$/.test(term.inner.name) ||
      (!/cursor|conn/i.test(term.dotted) && term.args[0]?.text === undefined)
    )
      implies(wiring, owner.node, executed);
  for (const unit of units) {
    const name = COMMAND_FILE.exec(unit.file.path)?.[1];
    if (name === undefined) continue;
    // It may offer a library's command, after setting something up for it.
    const called = siteAt(linker.edges.addNode(), unit.defs[0]);
    append(nodes, name, called.from);
    wiring.load(called, unit.file.path);
    for (const type of wiring.program
      .exported(unit.module, "Command")
      .filter(({ kind }) => kind === Kind.Class) as Def[]) {
      const site = siteAt(called.from, type);
      linker.creation.construct(site, type);
      for (const method of methodsOf(wiring, type)) {
        if (!WORK.test(method.name) && method.name !== "add_arguments") continue;
        linker.run(site, method);
        linker.run(guessed(siteAt(executed, type)), method, linker.creation.exactNode(type));
        linker.settled.add(method);
        if (WORK.test(method.name)) entries.mark([method], "command", "django", name, placeOf(type));
      }
    }
  }
  const run = (site: Site, name: string): void => {
    for (const node of nodes.get(name) ?? []) linker.edges.add(site.from, node, site.info, site.line);
  };
  for (const call of units.flatMap((unit) => wiring.calls(unit, new Set(["call_command"])))) {
    const site = { ...wiring.siteOf(call), info: call.term.unit.isTest ? 0 : Weight.Step };
    const [given] = call.term.args;
    // It may also be given the command itself.
    const types = (given?.values() ?? []).flatMap((value) => (value.kind === Kind.Instance ? [value.def] : []));
    for (const method of types.flatMap((type) => methodsOf(wiring, type)))
      if (WORK.test(method.name)) linker.run(site, method);
    for (const name of types.length > 0 ? [] : textsOf(wiring, given)) {
      if (!name.includes(HOLE)) run(site, name);
      else for (const any of nodes.keys()) run(guessed(site), any);
    }
  }
  // A test may start `manage.py` as a process.
  return (site, text) => {
    if (site.owner.unit.isTest) run(guessed(site), /manage\.py (\w+)/.exec(text)?.[1] ?? text);
  };
}
