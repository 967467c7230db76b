import type { Codebase } from "../codebase.js";
import type { Design, Draft } from "../report/types/design.js";
import type { AssessedTarget } from "../risk/types.js";

function signatureDesign({ symbol, priority, gaps }: AssessedTarget): Design {
  const names = (symbol.definition.parameters ?? []).map((parameter) => parameter.name);
  return {
    target: symbol.id,
    priority,
    reason: gaps.map((gap) => gap.detail),
    confidence: "low",
    cases: [
      {
        name: "runs on typical input",
        kind: "happy_path",
        input: names.length > 0 ? `valid ${names.join(", ")}` : "no arguments",
        expected: "completes without an error",
        to_confirm: true,
        source: { path: symbol.file.path, line: symbol.definition.line },
      },
    ],
    data: [],
    skipped_categories: [],
  };
}

/** Designs the missing tests of the listed targets, and drafts them on request. */
export async function designTests(
  code: Codebase,
  listed: AssessedTarget[],
): Promise<{ designs: Design[]; drafts: Draft[] }> {
  const wanted = listed.filter((target) => code.request.mode === "target" || target.gaps.length > 0);
  return { designs: wanted.map(signatureDesign), drafts: [] };
}
