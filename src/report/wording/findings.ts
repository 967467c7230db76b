import type { Lang } from "../types/common.js";
import { designSentences } from "./chinese/designs.js";
import { riskSentences } from "./chinese/risk.js";
import { routeSentences } from "./chinese/routes.js";
import { runSentences } from "./chinese/run.js";
import { selectionSentences } from "./chinese/selection.js";
import { warningSentences } from "./chinese/warnings.js";

/**
 * English sentences of the analysis, with `{}` for what varies, and their Chinese with `{1}`, `{2}` in that order.
 * What varies is translated in its turn, so a sentence that is built from clauses needs only an entry for each clause.
 */
export const SENTENCES = {
  ...designSentences,
  ...riskSentences,
  ...routeSentences,
  ...selectionSentences,
  ...runSentences,
  ...warningSentences,
};

/** What is counted, as in `3 test files`, with its measure word. */
const COUNTED: Record<string, string> = {
  test: "个测试",
  "test file": "个测试文件",
  file: "个文件",
  line: "行",
  "changed line": "个变更行",
  "changed function": "个变更的函数",
  "unwaived gap": "个未豁免的缺口",
};

interface Template {
  parts: string[];
  chinese: string;
}

const MAX_DEPTH = 6;

/** What stands in the holes, if the text fits the template. A hole in backticks takes one piece of code. */
function fit(text: string, parts: string[]): string[] | null {
  if (!text.startsWith(parts[0])) return null;
  const values: string[] = [];
  let position = parts[0].length;
  for (let index = 1; index < parts.length; index++) {
    const part = parts[index];
    const found = index === parts.length - 1 ? text.length - part.length : text.indexOf(part, position);
    if (found <= position || !text.startsWith(part, found)) return null;
    const value = text.slice(position, found);
    if (part.startsWith("`") && parts[index - 1].endsWith("`") && value.includes("`")) return null;
    values.push(value);
    position = found + part.length;
  }
  return position === text.length ? values : null;
}

function translate(templates: Template[], text: string, depth: number): string {
  const [, amount, noun] = /^([\d,]+) ([a-z ]+?)s?$/.exec(text) ?? [];
  if (Object.hasOwn(COUNTED, noun)) return `${amount} ${COUNTED[noun]}`;
  for (const { parts, chinese } of depth < MAX_DEPTH ? templates : []) {
    const values = fit(text, parts);
    if (values) return chinese.replace(/\{(\d)\}/g, (_, hole) => translate(templates, values[hole - 1], depth + 1));
  }
  return text;
}

/** Quoted code is swapped for its number meanwhile, so that no template matches within it. */
function toChinese(templates: Template[], text: string): string {
  const spans: string[] = [];
  const masked = text.replace(/`[^`]+`/g, (span) => `\`${spans.push(span) - 1}\``);
  // The input of a case is a list whose items each start with code.
  const items = masked.startsWith("`") ? masked.split(/, (?=`)/) : [masked];
  const chinese = items.map((item) => translate(templates, item, 0)).join("、");
  return chinese.replace(/`(\d+)`/g, (span, number) => spans[number] ?? span);
}

/** The JSON is in English whatever the language, so that reports can be compared. A sentence that is not known stays so. */
export function findingsIn(lang: Lang): (text: string) => string {
  if (lang === "en") return (text) => text;
  // The most specific template is tried first.
  const templates = Object.entries(SENTENCES)
    .sort(([a], [b]) => b.length - a.length)
    .map(([english, chinese]) => ({ parts: english.split("{}"), chinese }));
  const known = new Map<string, string>();
  // The HTML report runs this too, in browsers that may lack `getOrInsertComputed`.
  return (text) => {
    if (!known.has(text)) known.set(text, toChinese(templates, text));
    return known.get(text) as string;
  };
}
