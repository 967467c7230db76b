import type { Codebase } from "../codebase.js";
import { compareText } from "../collections.js";
import type { CodeSymbol } from "../graph/types.js";
import type { ProjectFile } from "../project/types.js";
import type { Confidence, TestReach } from "../report/types/common.js";
import type { Mapping } from "../report/types/evidence.js";
import type { FileAssociation } from "./grade.js";

type Ground = Mapping["evidence"][number];

const GROUND_OF_REACH: Record<TestReach, Ground> = {
  direct: "symbol_reference",
  indirect: "call_chain",
  possible: "possible_call",
};

function confidenceOf(grounds: Ground[]): Confidence {
  if (grounds.includes("symbol_reference") || grounds.includes("call_chain")) return "high";
  return grounds.includes("possible_call") || grounds.includes("import") ? "medium" : "low";
}

/** One mapping for each pair of a test and a file that holds some of `symbols`. */
export function mapTests(
  { reach, request }: Codebase,
  symbols: CodeSymbol[],
  associationsOf: (file: ProjectFile) => FileAssociation[],
): Mapping[] {
  const mappings: Mapping[] = [];
  const living = symbols.filter((symbol) => symbol.node >= 0);
  for (const [file, inFile] of Map.groupBy(living, (symbol) => symbol.file)) {
    const byTest = new Map<string, { names: Set<string>; grounds: Set<Ground> }>();
    const linkTo = (test: string) => byTest.getOrInsertComputed(test, () => ({ names: new Set(), grounds: new Set() }));
    for (const symbol of inFile) {
      for (const test of reach.testsOf(symbol, request.maxTests)) {
        const link = linkTo(test.path);
        link.grounds.add(GROUND_OF_REACH[test.reach]);
        if (symbol.name !== null) link.names.add(symbol.name);
      }
    }
    // A namesake always has a row; other tests that reach none of the symbols only fill up the list.
    for (const { test, by } of associationsOf(file)) {
      const hasRoom = request.maxTests === 0 || byTest.size < request.maxTests;
      if (hasRoom || by === "name_match" || byTest.has(test)) linkTo(test).grounds.add(by);
    }
    for (const [test, { names, grounds }] of byTest) {
      const evidence = [...grounds].sort(compareText);
      mappings.push({
        test_path: test,
        target_path: file.path,
        target_symbols: [...names].sort(compareText),
        evidence,
        confidence: confidenceOf(evidence),
      });
    }
  }
  return mappings.sort((a, b) => compareText(a.target_path, b.target_path) || compareText(a.test_path, b.test_path));
}
