import { type Expr, type Handler, namesOf, type Stmt, type StmtOf, visitExprs } from "../outline.js";
import { assign } from "./assignment.js";
import { callFunction } from "./calls.js";
import { holds } from "./conditions.js";
import { evaluate, evaluateItems } from "./expressions.js";
import { isInstance, itemsOf } from "./members.js";
import { Abandoned, type Frame, Lost, type Run, Scope, Thrown } from "./run.js";
import { list, numberOf, object, scalar, UNKNOWN, type Value } from "./values.js";

/** How a statement leaves, if not by going on to the next. */
export interface Exit {
  kind: "return" | "break" | "continue";
  label?: string;
  value?: Value;
}

export function executeAll(body: Stmt[], frame: Frame, run: Run): Exit | undefined {
  for (const statement of body) {
    // Once nothing is certain, what a helper goes on to do says nothing of the focus, and would only cost time.
    if (run.doubt && frame.isHelper) throw new Abandoned();
    const exit = execute(statement, frame, run);
    if (exit) return exit;
  }
  return undefined;
}

function inBlock(frame: Frame, run: Run, action: () => Exit | undefined): Exit | undefined {
  const { scope } = frame;
  if (run.dialect.blockScoped) frame.scope = new Scope(scope);
  try {
    return action();
  } finally {
    frame.scope = scope;
  }
}

function executeBlock(body: Stmt[], frame: Frame, run: Run): Exit | undefined {
  return body.length === 0 ? undefined : inBlock(frame, run, () => executeAll(body, frame, run));
}

/** Either branch may have run, so all that they set is unknown. */
function forgetAssigned(branches: Stmt[][], frame: Frame, run: Run): void {
  run.hasLostTrack ||= branches.some((body) => body.at(-1)?.kind === "return" || leaves(body));
  visitExprs(branches, (expr) => {
    const changed =
      expr.kind === "assign"
        ? expr.target
        : expr.kind === "call" && expr.callee.kind === "member"
          ? expr.callee.object
          : undefined;
    const [root = "", field] = (changed && namesOf(changed.kind === "index" ? changed.object : changed)) ?? [];
    const variables = frame.scope.holderOf(root)?.variables;
    const held = variables?.get(root);
    if (field && held?.kind === "object") held.fields.set(field, UNKNOWN);
    else if (held?.kind === "object" && held.fields === (frame.self?.kind === "object" && frame.self.fields))
      run.hasLostTrack = true;
    else variables?.set(root, UNKNOWN);
  });
}

function leaves(body: Stmt[]): boolean {
  const last = body.at(-1);
  return last?.kind === "throw" || (last?.kind === "return" && last.error !== undefined);
}

function execute(statement: Stmt, frame: Frame, run: Run): Exit | undefined {
  run.step();
  switch (statement.kind) {
    case "expression":
      evaluate(statement.value, frame, run);
      return undefined;
    case "block":
      return executeBlock(statement.body, frame, run);
    case "if": {
      const assumed = run.assumed;
      const isTaken = holds(statement.test, frame, run, leaves(statement.no) && !leaves(statement.yes));
      const isGuess = run.isPreparing && run.assumed > assumed;
      const exit = executeBlock(isTaken ? statement.yes : statement.no, frame, run);
      if (isGuess) forgetAssigned([statement.yes, statement.no], frame, run);
      return exit;
    }
    case "return":
      return executeReturn(statement, frame, run);
    case "throw":
      throw new Thrown(errorOf(statement.value, frame, run), { path: frame.path, line: statement.line }, statement);
    case "loop":
      return executeLoop(statement, frame, run);
    case "each":
      return executeEach(statement, frame, run);
    case "switch":
      return executeSwitch(statement, frame, run);
    case "try":
      return executeTry(statement, frame, run);
    case "defer": {
      if (statement.call.kind !== "call") throw new Lost();
      const site = statement.call;
      const callee = evaluate(site.callee, frame, run);
      const args = evaluateItems(site.args, frame, run) ?? [];
      frame.deferred ??= [];
      frame.deferred.push(() => {
        run.site = site;
        callFunction(callee, args, run);
      });
      return undefined;
    }
    case "break":
    case "continue":
      return statement;
    default:
      throw new Lost();
  }
}

function executeReturn(statement: StmtOf<"return">, frame: Frame, run: Run): Exit {
  const value = statement.value && evaluate(statement.value, frame, run);
  const { resultNames, functionScope } = frame;
  resultNames?.forEach((name, position) => {
    if (!value) return;
    const part = resultNames.length === 1 ? value : value.kind === "list" ? value.items[position] : value;
    functionScope.variables.set(name, part);
  });
  run.returns.set(frame.symbol, statement);
  return { kind: "return", value };
}

/** What a throw statement throws. An error class from another package is taken to do nothing but hold its arguments. */
function errorOf(expr: Expr | undefined, frame: Frame, run: Run): Value {
  if (!expr) return frame.caught ?? run.unsure();
  const maker = evaluate(expr.kind === "call" ? expr.callee : expr, frame, run);
  const isForeign = maker.kind === "external" && maker.written && run.dialect.errorLineage(maker.name).length === 0;
  if (isForeign && /\.[A-Z]\w+$/.test(maker.name) && run.dialect.language === "python") {
    if (expr.kind === "call") for (const argument of expr.args) evaluate(argument.value, frame, run);
    return object({ "#message": UNKNOWN }, maker.name);
  }
  if (expr.kind === "call") return evaluate(expr, frame, run);
  const isClass = run.dialect.language === "python" && (maker.kind === "class" || maker.kind === "external");
  return isClass ? callFunction(maker, [], run) : maker;
}

/** Whether the loop goes on; else how it is left, if by more than ending. */
function afterIteration(exit: Exit | undefined, label: string | undefined): { exit?: Exit } | undefined {
  if (!exit) return undefined;
  const isOwn = exit.kind !== "return" && (exit.label === undefined || exit.label === label);
  if (!isOwn) return { exit };
  return exit.kind === "break" ? {} : undefined;
}

function executeLoop(loop: StmtOf<"loop">, frame: Frame, run: Run): Exit | undefined {
  for (let round = 0; ; round++) {
    run.step();
    const { assumed } = run;
    const decided = run.decisions.length;
    if (loop.test && !(loop.testsLast && round === 0) && !holds(loop.test, frame, run, true)) break;
    // That a loop starts and ends is no case of its own.
    run.decisions.length = decided;
    const end = afterIteration(executeBlock(loop.body, frame, run), loop.label);
    if (end) return end.exit;
    if (loop.update) executeAll(loop.update, frame, run);
    // What is assumed once holds in every round, so the loop might never end.
    if (run.assumed > assumed || (run.doubt && round >= 20)) break;
  }
  return loop.otherwise && executeBlock(loop.otherwise, frame, run);
}

function executeEach(loop: StmtOf<"each">, frame: Frame, run: Run): Exit | undefined {
  const source = evaluate(loop.source, frame, run);
  run.site = loop.source;
  const count = loop.pairs ? numberOf(source) : undefined;
  if (count !== undefined) run.step(Math.max(0, count));
  // An iterator gives up its items one by one, since another loop may read it too.
  const iterator = source.kind === "list" && source.shape === "iterator" ? source.items : undefined;
  const known =
    count === undefined
      ? (iterator ?? itemsOf(source, run))
      : Array.from({ length: Math.max(0, count) }, () => UNKNOWN);
  if (!known && source.kind === "scalar") {
    run.wish(source, { variety: "present" });
    if (source.value == null) run.crash("TypeError");
  }
  const items = known ?? [run.unsure(source.kind === "unknown" ? source.source : undefined)];
  if (known && source.from && count === undefined) {
    run.decisions.push({ site: loop.source, symbol: frame.symbol, outcome: items.length > 0, edge: false, loop: true });
    run.wish(source, { length: items.length > 0 ? 0 : 1 });
  }
  for (let position = 0; items.length > (iterator ? 0 : position); position++) {
    run.step();
    const item = iterator?.shift() ?? items[position];
    const value = loop.pairs && known && source.kind !== "dict" ? list([scalar(position), item]) : item;
    const exit = inBlock(frame, run, () => {
      assign(loop.target, value, frame, run, loop.isOuter ? undefined : run.dialect.blockScoped ? "block" : "function");
      return executeAll(loop.body, frame, run);
    });
    const end = afterIteration(exit, loop.label);

    if (end) return end.exit;
  }
  return loop.otherwise && executeBlock(loop.otherwise, frame, run);
}

function executeSwitch({ arms, label }: StmtOf<"switch">, frame: Frame, run: Run): Exit | undefined {
  let chosen = arms.findIndex((arm) => arm.tests.some((test) => holds(test, frame, run)));
  if (chosen < 0) chosen = arms.findIndex((arm) => arm.tests.length === 0);
  for (const arm of chosen < 0 ? [] : arms.slice(chosen)) {
    const exit = executeBlock(arm.body, frame, run);
    if (exit) return exit.kind === "break" && (exit.label === undefined || exit.label === label) ? undefined : exit;
    if (!arm.fallsThrough) break;
  }
  return undefined;
}

function executeTry(statement: StmtOf<"try">, frame: Frame, run: Run): Exit | undefined {
  let exit: Exit | undefined;
  let failure: Thrown | undefined;
  try {
    exit = executeGuarded(statement, frame, run);
  } catch (error) {
    if (!(error instanceof Thrown)) throw error;
    failure = error;
  }
  const last = executeBlock(statement.always, frame, run);
  if (failure && !last) throw failure;
  return last ?? exit;
}

function executeGuarded({ body, handlers, otherwise }: StmtOf<"try">, frame: Frame, run: Run): Exit | undefined {
  const outer = run.guards;
  run.guards = [...outer, ...handlers.map((handler) => ({ handler, frame }))];
  let exit: Exit | undefined;
  try {
    exit = executeBlock(body, frame, run);
  } catch (error) {
    run.guards = outer;
    const handler = error instanceof Thrown && handlers.find((one) => catches(one, error.value, frame, run));
    if (!handler) throw error;
    run.handled.push({ handler, symbol: frame.symbol });
    frame.caught = (error as Thrown).value;
    return inBlock(frame, run, () => {
      if (handler.name) frame.scope.variables.set(handler.name, frame.caught as Value);
      return executeAll(handler.body, frame, run);
    });
  }
  run.guards = outer;
  return exit ?? executeBlock(otherwise, frame, run);
}

function catches(handler: Handler, error: Value, frame: Frame, run: Run): boolean {
  if (handler.types.length === 0) return true;
  if (error.kind === "unknown") return error.source === `${frame.path}\0${handler.line}`;
  return handler.types.some((expr) => {
    const verdict = isInstance(error, evaluate(expr, frame, run), run);
    if (verdict === undefined) run.unsure();
    return verdict;
  });
}
