import { words } from "../../collections.js";
import { Mark } from "../../graph/edges.js";
import { type Def, Kind, type Unit } from "../../graph/model.js";
import { mentionsIn, type Term } from "../../graph/term.js";
import { EXPR_SIZE, Op, Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";
import { type Command, type CommandLine, firstWord } from "./command-line.js";
import { imports } from "./usage.js";

const PACKAGE = /^github\.com\/spf13\/cobra$/;
const COMMAND = /^github\.com\/spf13\/cobra\.Command\b/;
const HOOKS = [...words("RunE Run PreRunE PreRun PostRunE PostRun PersistentPreRunE PersistentPreRun")];
/** The members of a command that call the functions which it has been given. */
const RUNNERS = words(`${HOOKS.join(" ")} PersistentPostRunE PersistentPostRun Execute ExecuteC ExecuteContext
  ExecuteContextC Args ValidateArgs ValidArgsFunction GetFlagCompletionFunc Help HelpFunc`);

export const cobra: CommandLine = {
  name: "cobra",
  language: "go",
  packages: PACKAGE,
  read(wiring, units) {
    const own = units.filter((unit) => imports(unit, PACKAGE));
    if (own.length > 0) awaitExecution(wiring, own);
    return own.flatMap((unit) => commandsIn(wiring, unit));
  },
};

function commandsIn(wiring: Wiring, unit: Unit): Command[] {
  const stores = mentionsIn(wiring.evaluator, unit, Use.Store);
  const literals = Array.from({ length: unit.exprs.length / EXPR_SIZE }, (_, id) => id)
    .filter((id) => unit.op(id) === Op.Composite)
    .map((id) => wiring.term(unit, id));
  return literals.flatMap((literal) => {
    const name = firstWord(literal.get("Use"));
    const handlers = HOOKS.flatMap((hook) => literal.get(hook) ?? []);
    if (!name || !(literal.get("Run") ?? literal.get("RunE"))) return [];
    const { owner, line } = stores.find(({ term }) => term.id === handlers[0].id) ?? { owner: unit.defs[0], line: 1 };
    return [{ owner, line, words: [name], program: name, handlers }];
  });
}

/** Commands are mostly put together on load, for every test of their package. Their functions wait until one is run. */
function awaitExecution(wiring: Wiring, units: Unit[]): void {
  const { edges, waiting } = wiring.linker;
  const executed = edges.addNode();
  const takesCommand = ({ unit, definition: { parameters = [] } }: Def): boolean =>
    parameters.length > 1 && isCommand(wiring.term(unit, parameters[0].type));
  for (const fn of units.flatMap(({ defs }) => defs.filter(takesCommand))) {
    waiting.set(fn, edges.addNode());
    edges.add(waiting.get(fn) as number, fn.node, 0, 0, executed);
  }
  const packages = new Set(units.map(({ module }) => module));
  for (const unit of wiring.program.units.filter(({ semantics }) => semantics.isStatic)) {
    const mayHoldCommands = unit.isTest || packages.has(unit.module) || unit.index.packageName === "main";
    const calls = mayHoldCommands ? mentionsIn(wiring.evaluator, unit, Use.Call) : wiring.calls(unit, RUNNERS);
    for (const { term, owner } of calls) if (mayExecute(term)) edges.add(owner.node, executed, Mark.Silent);
  }
}

function isCommand(term: Term): boolean {
  return COMMAND.test(term.origin() ?? "");
}

function mayExecute({ inner: callee, args }: Term): boolean {
  if (callee.values().every(({ kind }) => kind === Kind.Function || kind === Kind.Variable)) return false;
  const origin = callee.origin();
  if (origin?.startsWith("github.com/spf13/cobra.")) return RUNNERS.has(callee.name);
  // Another library may run a command that it is given, and a function value may be one of those that wait.
  if (origin !== undefined && callee.op === Op.Member) return args.some(isCommand);
  return RUNNERS.has(callee.name) || (args.length > 1 && (isCommand(args[0]) || args[0].literal === "nil"));
}
