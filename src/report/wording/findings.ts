import type { Lang } from "../types/common.js";

/** English sentences of the analysis, with `{}` for what varies, and their Chinese with `{1}`, `{2}` in that order. */
const CHINESE: Record<string, string> = {
  "No test reaches it or imports its file.": "没有测试触达它，也没有测试导入其文件。",
};

const templates = Object.entries(CHINESE).map(([english, chinese]) => ({ parts: english.split("{}"), chinese }));

/** What stands in the holes, if the text fits the template. */
function fit(text: string, parts: string[]): string[] | null {
  if (!text.startsWith(parts[0])) return null;
  const values: string[] = [];
  let position = parts[0].length;
  for (const [index, part] of parts.entries()) {
    if (index === 0) continue;
    const found = index === parts.length - 1 ? text.length - part.length : text.indexOf(part, position);
    if (found <= position || !text.startsWith(part, found)) return null;
    values.push(text.slice(position, found));
    position = found + part.length;
  }
  return position === text.length ? values : null;
}

function toChinese(text: string): string {
  for (const { parts, chinese } of templates) {
    const values = fit(text, parts);
    if (values) return chinese.replace(/\{(\d)\}/g, (_, hole) => values[hole - 1]);
  }
  return text;
}

/** The JSON is in English whatever the language, so that reports can be compared. A sentence that is not known stays so. */
export function findingsIn(lang: Lang): (text: string) => string {
  return lang === "zh" ? toChinese : (text) => text;
}
