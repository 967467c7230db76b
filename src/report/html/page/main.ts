import type { Lang } from "../../types/common.js";
import { wordingIn } from "../../wording/index.js";
import { pageWording } from "../../wording/page.js";
import type { PageData } from "../data.js";
import { openDetail } from "./detail.js";
import { fill, h, muted, readData } from "./dom.js";
import { mapCard } from "./map.js";
import { stepsCard, summaryCard } from "./overview.js";
import type { Filters, Page } from "./page.js";
import { limitsCard, runCard } from "./running.js";
import { tableCard } from "./table.js";

const data = readData<PageData>("report");
const hasGaps = data.rows.some((row) => row.open.length > 0);
const hasMap = data.summary.files.length > 0;
const show = data.input.mode === "all" && hasGaps ? "open" : "all";
const filters: Filters = { path: "", query: "", priority: "", gap: "", show };
const root = document.documentElement;

function toggleTheme(): void {
  const isDark = root.style.colorScheme
    ? root.style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.style.colorScheme = isDark ? "light" : "dark";
}

function header({ say, ui }: Page, lang: Lang): HTMLElement {
  const { repo, mode, targets } = data.input;
  const other = lang === "en" ? "zh" : "en";
  const switchLanguage = (): void => {
    render(other);
    document.getElementById("language")?.focus();
  };
  const scope = [say.term.mode(mode), ...(mode === "change" ? [data.overview[lang].base] : targets)];
  return h(
    "header",
    {},
    h("div", {}, h("p", { class: "eyebrow" }, say.title), h("h1", {}, repo, " ", muted(scope.join(" · ")))),
    h("button", { id: "language", class: "plain", lang: other, click: switchLanguage }, ui.otherLanguage),
    h("button", { id: "theme", class: "plain", title: ui.theme, "aria-label": ui.theme, click: toggleTheme }, "◐"),
  );
}

function render(lang: Lang): void {
  const listeners: (() => void)[] = [];
  const page: Page = {
    data,
    say: wordingIn(lang),
    ui: pageWording[lang],
    filters,
    filter(changes) {
      Object.assign(filters, changes);
      for (const listener of listeners) listener();
    },
    onFilter(listener) {
      listeners.push(listener);
      listener();
    },
    open: (row) => openDetail(page, row),
  };
  const { verdict, steps } = data.overview[lang];
  root.lang = lang;
  document.title = `${data.input.repo} · ${page.say.title}`;
  fill(
    document.getElementById("app") as HTMLElement,
    data.rows.length > 0 && h("a", { class: "skip", href: "#gaps" }, page.ui.toTable),
    header(page, lang),
    h(
      "main",
      {},
      summaryCard(page, verdict),
      (steps.length > 0 || hasMap) &&
        h("div", { class: "overview" }, steps.length > 0 && stepsCard(page, steps), hasMap && mapCard(page)),
      data.rows.length > 0 && tableCard(page),
      runCard(page),
      limitsCard(page),
    ),
    h("footer", { class: "muted" }, `${data.tool.name} ${data.tool.version}`),
  );
}

render(data.input.lang);
