import type { Lang } from "../types/common.js";
import { findingsIn } from "./findings.js";
import { overviewWording } from "./overview.js";
import { planWording } from "./plan.js";
import { type Terms, termsIn } from "./terms.js";

export type Wording = (typeof overviewWording)["en"] &
  (typeof planWording)["en"] & {
    term: Terms;
    /** Translates a sentence of the analysis, such as a gap's detail. */
    finding(text: string): string;
  };

export function wordingIn(lang: Lang): Wording {
  return { ...overviewWording[lang], ...planWording[lang], term: termsIn(lang), finding: findingsIn(lang) };
}
