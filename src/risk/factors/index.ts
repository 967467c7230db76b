import type { FactorRule } from "../types.js";
import { changed } from "./changed.js";
import { complexity } from "./complexity.js";
import { dependents } from "./dependents.js";
import { exposure } from "./exposure.js";
import { minorCode } from "./minor-code.js";
import { money } from "./money.js";
import { security } from "./security.js";
import { sideEffect } from "./side-effect.js";
import { testEvidence } from "./test-evidence.js";

/** In the order in which a target's factors are shown. */
export const FACTOR_RULES: FactorRule[] = [
  security,
  money,
  exposure,
  sideEffect,
  dependents,
  testEvidence,
  changed,
  complexity,
  minorCode,
];
