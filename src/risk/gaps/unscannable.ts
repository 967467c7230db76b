import type { Graph } from "../../graph/types.js";
import type { ProjectFile } from "../../project/types.js";
import { focusLine, isMeasured } from "../subject.js";
import type { GapRule } from "../types.js";

function causeOf(file: ProjectFile, graph: Graph): string {
  if (file.language === "java" || file.language === "kotlin") return "Java and Kotlin are found but not analysed";
  const isGenerated = file.kind === "generated" || graph.indexOf(file.path)?.origin === "generated";
  return isGenerated ? "Its file is generated" : "Its file could not be parsed";
}

export const unscannable: GapRule =
  ({ graph }) =>
  (subject) => {
    if (subject.evidence.reach !== "unknown" || isMeasured(subject)) return;
    const detail = `${causeOf(subject.symbol.file, graph)}, so whether a test reaches it is undecided.`;
    return { gap_type: "unscannable", confidence: "low", detail, line: focusLine(subject) };
  };
