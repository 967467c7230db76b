import { targetMatcher } from "../target-glob.js";
import type { FactorRule } from "../types.js";
import { impact, likelihood } from "./factor.js";

/** What the team knows and the code does not show. A rule's symbol may leave out the class of a method. */
export const teamRule: FactorRule = ({ request }) => {
  const rules = request.riskRules.map((rule) => ({
    ...rule,
    matchers: [
      targetMatcher(rule.path, rule.symbol),
      ...(rule.symbol ? [targetMatcher(rule.path, `*.${rule.symbol}`)] : []),
    ],
  }));
  return ({ symbol }) =>
    rules
      .filter((rule) => rule.matchers.some((matches) => matches(symbol)))
      .flatMap((rule) => [
        ...(rule.impact ? [impact("team_rule", rule.impact, rule.reason, symbol)] : []),
        ...(rule.likelihood ? [likelihood("team_rule", rule.likelihood, rule.reason, symbol)] : []),
      ]);
};
