import type { Priority, ReachKind } from "../../types/common.js";
import type { Step, StepItem } from "../../view/next-steps.js";
import type { Statement } from "../../view/verdict.js";
import { number } from "../../wording/count.js";
import { type Child, code, h, muted, prose } from "./dom.js";
import { idOf, type Page } from "./page.js";
import { card, commandBox, labelTag, priorityBadge } from "./widgets.js";

const PRIORITIES: Priority[] = ["P0", "P1", "P2"];
const REACHES: ReachKind[] = ["direct", "indirect", "possible", "unknown", "none"];

export function summaryCard(page: Page, verdict: Statement[]): HTMLElement {
  const statements = verdict.map(({ label, text }) => h("li", {}, labelTag(page, label), h("span", {}, prose(text))));
  return card(
    "summary",
    [page.say.sections[0], decision(page)],
    h(
      "div",
      { class: "figures" },
      PRIORITIES.map((priority) => gapFigure(page, priority)),
    ),
    page.data.summary.targets > 0 && reachBar(page),
    h("ul", { class: "verdict" }, statements),
  );
}

/** Whether the change may pass, where a run or a gate decides it. */
function decision({ data, ui }: Page): Child {
  const { recommendation } = data.run;
  const { gate } = data.summary;
  const badge = (isGood: boolean, [good, bad]: string[]): Child =>
    h("span", { class: isGood ? "decision good" : "decision" }, isGood ? `✓ ${good}` : `✕ ${bad}`);
  return recommendation ? badge(recommendation.decision === "go", ui.decisions) : gate && badge(gate.passed, ui.gates);
}

function gapFigure(page: Page, priority: Priority): HTMLElement {
  const { gaps, trend } = page.data.summary;
  const showThem = (): void => {
    page.filter({ priority, show: "open", gap: "", query: "", path: "" });
    location.assign("#gaps");
  };
  return h(
    "button",
    { class: `figure ${priority}`, disabled: gaps[priority] === 0 && "", click: showThem },
    h("strong", {}, number(gaps[priority])),
    page.ui.gapsOf(priority),
    trend && muted(page.ui.trendOf(trend.new[priority], trend.closed[priority])),
  );
}

function reachBar({ data, say, ui }: Page): HTMLElement {
  const { reach } = data.summary;
  const present = REACHES.filter((kind) => reach[kind] > 0);
  const parts = present.map((kind) => {
    const part = h("span", { class: `reach-${kind}`, title: say.term.reach(kind) });
    part.style.flexGrow = String(reach[kind]);
    return part;
  });
  const keys = present.map((kind) =>
    h("li", {}, h("i", { class: `reach-${kind}` }), h("b", {}, number(reach[kind])), say.term.reach(kind)),
  );
  return h(
    "figure",
    {},
    h("figcaption", { class: "muted" }, ui.reachBar),
    h("div", { class: "bar", "aria-hidden": "true" }, parts),
    h("ul", { class: "legend" }, keys),
  );
}

export function stepsCard(page: Page, steps: Step[]): HTMLElement {
  const entries = steps.map(({ text, items, commands = [] }) =>
    h(
      "li",
      {},
      prose(text),
      items &&
        h(
          "ul",
          {},
          items.map((item) => stepItem(page, item)),
        ),
      commands.map((command) => commandBox(page, command)),
    ),
  );
  return card("steps", page.say.nextSteps, h("ol", {}, entries));
}

function stepItem(page: Page, { name, note, priority }: StepItem): HTMLElement {
  const row = priority && page.data.rows.find((one) => idOf(one) === name);
  const title = row
    ? h("button", { class: "link", title: name, click: () => page.open(row) }, row.name || row.path)
    : code(name);
  const lines = [
    h("div", {}, title, " ", row?.name && muted(row.path.slice(row.path.lastIndexOf("/") + 1))),
    h("div", {}, muted(prose(note))),
  ];
  return h("li", {}, priority && priorityBadge(priority), h("div", { class: row && "brief" }, lines));
}
