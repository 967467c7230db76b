import type { Request } from "../../request/types.js";
import type { FactorRule } from "../types.js";
import { changed } from "./changed.js";
import { complexity } from "./complexity.js";
import { dependencyCycle } from "./dependency-cycle.js";
import { dependents } from "./dependents.js";
import { exposure } from "./exposure.js";
import { externalRisk } from "./external-risk.js";
import { minorCode } from "./minor-code.js";
import { money } from "./money.js";
import { security } from "./security.js";
import { sideEffect } from "./side-effect.js";
import { testEvidence } from "./test-evidence.js";

/** In the order in which a target's factors are shown. */
const FACTOR_RULES: FactorRule[] = [
  security,
  money,
  exposure,
  sideEffect,
  dependents,
  externalRisk,
  testEvidence,
  changed,
  complexity,
  dependencyCycle,
  minorCode,
];

/** The team's rules are loaded only if there are any. */
export async function factorRulesFor({ riskRules }: Request): Promise<FactorRule[]> {
  return riskRules.length === 0 ? FACTOR_RULES : [(await import("./team-rule.js")).teamRule, ...FACTOR_RULES];
}
