import type { Design, DesignCase } from "../types/design.js";
import type { Target } from "../types/target.js";
import type { View } from "../view/index.js";
import { place } from "../view/phrases.js";
import type { Wording } from "../wording/index.js";
import { at, labelled, tag } from "./pieces.js";
import { type Block, code, table, text } from "./syntax.js";

export function designsSection({ ranked, say, designOf }: View): Block[] {
  const designed = ranked.flatMap((target) => {
    const design = designOf(target.id);
    return design?.cases.length ? { target, design } : [];
  });
  if (designed.length === 0) return [say.noDesigns];
  // Said once for the section. What the others leave out shows in their own cases, and in the JSON.
  const skipped = designed[0].design.skipped_categories.filter((category) =>
    designed.every(({ design }) => design.skipped_categories.includes(category)),
  );
  const categories = skipped.map(say.finding).join(" · ");
  return [
    labelled(say, "suggestion", categories ? say.skippedInAll + say.colon + categories : say.fromCode),
    text(say.onlyDifferences),
    ...designed.flatMap(({ target, design }) => designOfTarget(say, target, design)),
  ];
}

function designOfTarget(say: Wording, { id, path }: Target, design: Design): Block[] {
  const unseen = design.data.filter(
    ({ name, value }) => !design.cases.some(({ input }) => input.includes(`${name} = ${value}`)),
  );
  const data = unseen.map(({ name, value, source }) => code(`${name} = ${value}`) + say.aside(at(say, source, path)));
  return [
    `### ${design.priority} ${code(id)}`,
    design.via && `${say.via} ${code(design.via)}`,
    table(design.cases, [
      [say.column.kind, (one) => say.term.kind(one.kind)],
      [say.column.case, (one) => (one.name === one.input ? "" : text(say.finding(one.name)))],
      [say.column.input, (one) => text(say.finding(one.input))],
      [say.column.expected, (one) => expectedOf(say, one)],
      [say.column.from, (one) => at(say, one.source, path)],
    ]),
    data.length > 0 && say.data + say.colon + data.join(say.comma),
  ];
}

function expectedOf(say: Wording, { expected, to_confirm, existing_test }: DesignCase): string {
  const tested = existing_test ? say.aside(`${say.hasTest} ${code(place(existing_test))}`) : "";
  return (to_confirm && !existing_test ? `${tag(say, "confirm")} ` : "") + text(say.finding(expected)) + tested;
}
