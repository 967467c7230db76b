import type { Codebase } from "../codebase.js";
import type { CodeSymbol } from "../graph/types.js";
import { effectFinder } from "./effects.js";
import type { Findings, Subject } from "./types.js";
import { unreliableTestFinder } from "./unreliable-tests.js";

/** `parseHTTPDate`, `parse_http_date` and `parse-http/date` all give parse, http, date. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

export function subjectMaker(code: Codebase, { change, evidence }: Findings): (symbol: CodeSymbol) => Subject {
  const { graph } = code;
  const unreliableTestsOf = unreliableTestFinder(code, evidence.results);
  const effectsOf = effectFinder();
  return (symbol) => {
    const exists = symbol.node >= 0;
    return {
      symbol,
      evidence: evidence.of(symbol),
      change: change?.symbols.get(symbol),
      effects: exists ? effectsOf(graph.externalCallsOf(symbol)) : {},
      nameWords: wordsOf(symbol.name ?? ""),
      // In JS a leading underscore makes a member private by custom only.
      isPublic:
        exists && !symbol.file.auxiliary && !/^_[a-z]/.test(symbol.definition.name) && graph.isPublicApi(symbol),
      unreliable: exists ? unreliableTestsOf(symbol) : undefined,
    };
  };
}

export function lengthOf({ definition }: CodeSymbol): number {
  return definition.endLine - definition.line + 1;
}

/** Its behaviour may differ from before: it is new, or edited in more than layout. */
export function isEdited({ change }: Subject): boolean {
  return change?.kind === "added" || change?.kind === "modified";
}

/** A getter, a constant or a plain delegation: there is hardly anything in it to get wrong. */
export function isTrivial({ symbol, effects }: Subject): boolean {
  const { branches, bodyLine, endLine } = symbol.definition;
  return branches === 0 && endLine - bodyLine <= 2 && !symbol.entry && Object.keys(effects).length === 0;
}

/** Coverage has an answer for it, which then overrules reach. */
export function isMeasured({ evidence }: Subject): boolean {
  return evidence.level === "A";
}

/** It never ran, or for want of coverage no test reaches it. */
export function isUntested({ evidence }: Subject): boolean {
  return evidence.level === "A" ? evidence.coverage?.state === "not_executed" : evidence.reach === "none";
}

/** Tests run it, so a single branch of it can be what they lack. Code that a change only impacts is not asked. */
export function hasBranchGaps({ symbol, evidence, change }: Subject): boolean {
  if (!symbol.isTarget || symbol.definition.branches === 0 || change?.kind === "impacted") return false;
  return evidence.level === "B" || (evidence.level === "A" && evidence.coverage?.state !== "not_executed");
}

/** The line to point at: the first changed one, else the definition's. */
export function focusLine({ symbol, change }: Subject): number {
  return change?.lines[0] ?? symbol.definition.line;
}

export function isProductCode({ file }: CodeSymbol): boolean {
  return file.kind === "source" && !file.auxiliary;
}
