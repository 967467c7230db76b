import { commandLine } from "../../view/shell.js";
import { type Child, code, h, muted, prose } from "./dom.js";
import type { Page } from "./page.js";
import { card, commandBox, labelTag } from "./widgets.js";

const MAX_ENTRIES = 200;

/** A list that opens on demand. */
function folded<T>({ say }: Page, title: Child, items: T[], show: (item: T) => Child): Child {
  const entries = items.slice(0, MAX_ENTRIES).map(show);
  if (items.length > entries.length) entries.push(muted(say.more(items.length - entries.length)));
  const list = h(
    "ul",
    { class: "entries" },
    entries.map((entry) => h("li", {}, entry)),
  );
  return items.length > 0 && h("details", {}, h("summary", {}, title, " ", muted(`${items.length}`)), list);
}

export function runCard(page: Page): Child {
  const { say } = page;
  const { tests, commands, executions = [], failures = [] } = page.data.run;
  if (tests.length + commands.length === 0) return;
  const commandsOf = (all: typeof commands): Child => all.map((command) => commandBox(page, commandLine(command)));
  return card(
    "run",
    say.sections[6],
    [...Map.groupBy(commands, (command) => command.kind)].map(([kind, all]) =>
      all.length > 3
        ? folded(page, say.term.command(kind), all, (command) => commandsOf([command]))
        : [muted(say.term.command(kind)), commandsOf(all)],
    ),
    (["must", "should", "optional"] as const).map((need) =>
      folded(
        page,
        say.column.tests + say.colon + say.term.need(need),
        tests.filter((test) => test.need === need),
        (test) => [code(test.path), " ", muted(prose(say.finding(test.reason)))],
      ),
    ),
    folded(page, say.ran, executions, (one) => [
      h("b", {}, one.outcome),
      " ",
      muted(`${one.runner} ${one.runner_version ?? ""}`),
      commandBox(page, commandLine(one)),
      one.outcome !== "PASS" && h("pre", { tabindex: 0 }, one.log),
    ]),
    folded(page, say.term.result("failed"), failures, ({ name, path, message, reaches }) => [
      h("b", {}, name),
      " ",
      muted(path),
      h("pre", { tabindex: 0 }, message),
      reaches.map((id) => h("div", {}, muted(say.reaches), " ", code(id))),
    ]),
  );
}

export function limitsCard(page: Page): Child {
  const { say } = page;
  return card(
    "limits",
    say.sections[1],
    h("p", {}, labelTag(page, "confirm"), " ", say.staticLimit),
    [...Map.groupBy(page.data.warnings, (warning) => warning.code)].map(([name, all]) =>
      folded(page, code(name), all, ({ path, message }) => [path && [code(path), " "], prose(say.finding(message))]),
    ),
  );
}
