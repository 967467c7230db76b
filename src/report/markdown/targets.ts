import { words } from "../../collections.js";
import type { Target } from "../types/target.js";
import type { View } from "../view/index.js";
import { signed } from "../view/phrases.js";
import type { Wording } from "../wording/index.js";
import { at, labelled } from "./pieces.js";
import { type Block, code, table, text } from "./syntax.js";

/** Factors whose name says it all, and whose place is the target itself. */
const SELF_EVIDENT = words(
  "auxiliary changed entry_file no_test not_executed partly_executed public_api trivial weak_test",
);

export function targetsSection({ ranked, say }: View): Block[] {
  if (ranked.length === 0) return [say.none];
  return [
    labelled(say, "inference", say.riskModel),
    table(ranked, [
      [say.column.priority, (target) => target.priority],
      [say.column.target, (target) => `${code(target.id)} ${say.line(target.line)}`],
      [say.column.change, (target) => (target.change ? say.term.change(target.change) : "")],
      [say.column.category, (target) => say.term.category(target.category)],
      [say.column.grade, (target) => target.evidence_level],
      [say.column.risk, ({ risk }) => `${risk.impact}×${risk.likelihood}`],
      [say.column.factors, (target) => factorsOf(say, target)],
    ]),
  ];
}

function factorsOf(say: Wording, target: Target): string {
  const factors = target.risk.factors.map((factor) => {
    const name = `${text(say.term.factor(factor.name))} ${signed(factor.points)}`;
    const isHere = factor.path === target.path && factor.line === target.line;
    const evidence = [
      !SELF_EVIDENT.has(factor.name) && text(say.finding(factor.detail)),
      !isHere && at(say, factor, target.path),
    ].filter(Boolean);
    return evidence.length > 0 ? name + say.aside(evidence.join(say.comma)) : name;
  });
  return factors.join(" · ");
}
