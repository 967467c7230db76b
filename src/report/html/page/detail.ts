import type { Design, DesignCase } from "../../types/design.js";
import type { Gap } from "../../types/risk.js";
import type { Target, TargetTest } from "../../types/target.js";
import { coverageOf, gapSentence, lineRanges, place, signed } from "../../view/phrases.js";
import { targetCommand } from "../../view/shell.js";
import { DETAILS_PER_BATCH, type Detail, type Row } from "../data.js";
import { type Child, code, h, muted, prose, readData } from "./dom.js";
import { idOf, type Page } from "./page.js";
import { commandBox, labelTag, priorityBadge } from "./widgets.js";

const section = (title: Child, ...children: Child[]): Child => h("section", {}, h("h3", {}, title), children);
const list = (items: Child[]): Child =>
  h(
    "ul",
    { class: "entries" },
    items.map((item) => h("li", {}, item)),
  );
const line = (...children: Child[]): Child => h("div", {}, children);

/** Everything known of one target, in a panel over the page. */
export function openDetail(page: Page, row: Row): void {
  const { say, ui } = page;
  const index = page.data.rows.indexOf(row);
  const batch = readData<Detail[] | null>(`details-${Math.floor(index / DETAILS_PER_BATCH)}`);
  // The details follow the script in the file, so that a large report shows before it is read to its end.
  if (document.readyState === "loading" || !batch) {
    addEventListener("DOMContentLoaded", () => openDetail(page, row), { once: true });
    return;
  }
  const { gaps, target, design } = batch[index % DETAILS_PER_BATCH];
  const facts = target && [
    say.term.category(target.category),
    target.change && say.term.change(target.change),
    `${say.column.grade} ${target.evidence_level}${say.colon}${say.term.grade(target.evidence_level)}`,
  ];
  const content = h(
    "div",
    {},
    h(
      "header",
      {},
      h("h2", { id: "detail-title" }, priorityBadge(row.priority), " ", row.name || row.path),
      h("button", { class: "plain", click: () => dialog.close() }, ui.close),
    ),
    h("p", {}, code(place(target ?? gaps[0])), facts && line(muted(facts.filter(Boolean).join(" · ")))),
    gaps.length > 0 && section([ui.gapType, labelTag(page, "inference")], list(gaps.map((gap) => gapEntry(page, gap)))),
    target
      ? [riskSection(page, target), testsSection(page, target), coverageSection(page, target)]
      : h("p", {}, prose(ui.notListed)),
    design && design.cases.length > 0 && designSection(page, design),
    commandsSection(page, idOf(row), target),
  );
  const dialog: HTMLDialogElement = h(
    "dialog",
    {
      "aria-labelledby": "detail-title",
      close: () => dialog.remove(),
      // The content fills the dialog, so only a click on the backdrop has the dialog itself as its target.
      click: (event) => event.target === dialog && dialog.close(),
    },
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
}

function gapEntry({ say }: Page, gap: Gap): Child {
  const facts = [
    say.line(gap.line),
    say.column.confidence + say.colon + say.term.confidence(gap.confidence),
    say.column.cost + say.colon + say.term.cost(gap.cost),
  ];
  return [
    line(h("b", {}, say.term.gap(gap.gap_type)), " ", muted(facts.join(" · "))),
    prose(gapSentence(say, gap)),
    gap.waived &&
      line(muted(`${say.waived}${say.colon}${gap.waiver?.reason} · ${say.column.expires} ${gap.waiver?.expires}`)),
  ];
}

function riskSection(page: Page, { risk }: Target): Child {
  const { say, ui } = page;
  const factors = risk.factors.map((factor) => [
    line(h("b", {}, say.term.factor(factor.name)), " ", muted(`${ui[factor.axis]} ${signed(factor.points)}`)),
    prose(say.finding(factor.detail)),
    " ",
    muted(place(factor)),
  ]);
  const sum = `${ui.impact} ${risk.impact} × ${ui.likelihood} ${risk.likelihood}`;
  return section([`${say.column.risk} ${risk.score}`, muted(sum), labelTag(page, "inference")], list(factors));
}

function testsSection({ say, ui }: Page, { tests, test_count, reach }: Target): Child {
  if (tests.length === 0) return reach === "none" && section(ui.chains, h("p", {}, ui.noChain));
  const entry = ({ path, reach, chain = [] }: TargetTest): Child => {
    const steps = chain.map((step) =>
      h("li", {}, step.symbol && code(step.symbol), " ", muted(place(step), step.guessed && say.aside(say.guess))),
    );
    return [
      line(code(path), " ", muted(say.term.reach(reach))),
      steps.length > 0 && h("ol", { class: "chain" }, steps),
    ];
  };
  const rest = test_count > tests.length ? [muted(say.moreTests(test_count - tests.length))] : [];
  return section(ui.chains, list([...tests.map(entry), ...rest]));
}

function coverageSection(page: Page, { coverage }: Target): Child {
  if (!coverage) return;
  const { say } = page;
  const { missed_lines: missed, missed_changed_lines: changed = [], disagreement } = coverage;
  return section(
    [say.column.coverage, labelTag(page, "fact")],
    line(coverageOf(say, coverage)),
    missed.length > 0 && line(say.column.missed, say.colon, code(lineRanges(missed))),
    changed.length > 0 && line(say.ofThemChanged, say.colon, code(lineRanges(changed))),
    disagreement && h("p", {}, labelTag(page, "confirm"), " ", say.term.disagreement(disagreement)),
  );
}

function designSection(page: Page, { cases, via, data }: Design): Child {
  const { say } = page;
  const entry = (one: DesignCase): Child => [
    line(h("b", {}, prose(say.finding(one.name))), " ", muted(`${say.term.kind(one.kind)} · ${place(one.source)}`)),
    h(
      "dl",
      {},
      h("dt", {}, say.column.input),
      h("dd", {}, prose(say.finding(one.input))),
      h("dt", {}, say.column.expected),
      h("dd", {}, one.to_confirm && [labelTag(page, "confirm"), " "], prose(say.finding(one.expected))),
    ),
    one.existing_test && muted(`✓ ${say.hasTest} ${place(one.existing_test)}`),
  ];
  return section(
    [say.sections[5], labelTag(page, "suggestion")],
    via && h("p", {}, say.via, " ", code(via)),
    cases.length > 1 && h("p", {}, muted(say.onlyDifferences)),
    list(cases.map(entry)),
    data.length > 0 &&
      h(
        "p",
        {},
        say.data,
        data.map(({ name, value }) => line(code(`${name} = ${value}`))),
      ),
  );
}

function commandsSection(page: Page, id: string, target: Target | undefined): Child {
  const { say, ui } = page;
  const entry = (title: string, command: string): Child => [muted(title), commandBox(page, command)];
  return section(
    say.column.command,
    !target && entry(ui.explainIt, targetCommand(id, "explain")),
    !!target?.test_count && entry(ui.runItsTests, targetCommand(id, "run")),
    target?.change !== "deleted" && entry(ui.draftItsTests, targetCommand(id, "draft")),
  );
}
