import type { Codebase } from "../codebase.js";
import type { Confidence, SourceLanguage } from "../report/types/common.js";
import type { Design, DesignCase, Draft } from "../report/types/design.js";
import type { AssessedTarget } from "../risk/types.js";
import { categorize } from "./categories.js";
import { dataOf } from "./data/index.js";
import { readSchemas } from "./data/schemas.js";
import { loadDialect } from "./dialect.js";
import { Program } from "./program.js";
import { designRoute, type RouteDesign } from "./routes/index.js";
import { type Study, study } from "./study.js";

/** A target with its design, and what a draft needs beyond that. */
export interface Designed {
  target: AssessedTarget;
  design: Design;
  study: Study | undefined;
  /** For a route or a page, which is tested by requests. */
  route: RouteDesign | undefined;
}

function confidenceOf(cases: DesignCase[]): Confidence {
  const stated = cases.filter((one) => !one.to_confirm).length;
  return stated === 0 ? "low" : stated === cases.length ? "high" : "medium";
}

function designOf(code: Codebase, target: AssessedTarget, program: Program | undefined): Designed {
  const { symbol, priority, gaps } = target;
  const route = program && designRoute(symbol, program);
  const found = program && !route ? study(symbol, program) : undefined;
  const derived = (route ?? found)?.cases.map(({ shown }) => shown) ?? [];
  const { cases, skipped } = categorize(code, target, found, derived);
  const design: Design = {
    target: symbol.id,
    priority,
    reason: gaps.map((gap) => gap.detail),
    confidence: confidenceOf([...derived, ...cases]),
    ...(found?.via && { via: found.via.callee.id }),
    cases: [...derived, ...cases],
    data: found ? dataOf(found) : [],
    skipped_categories: skipped,
  };
  return { target, design, study: found, route };
}

/** Designs the missing tests of the listed targets, and drafts them on request. */
export async function designTests(
  code: Codebase,
  listed: AssessedTarget[],
): Promise<{ designs: Design[]; drafts: Draft[] }> {
  const { request, project } = code;
  const wanted = listed.filter((target) => request.mode === "target" || target.gaps.length > 0);
  if (wanted.length === 0) return { designs: [], drafts: [] };
  const schemas = await readSchemas(project);
  const programs = new Map<SourceLanguage | null, Program>();
  for (const language of new Set(wanted.map(({ symbol }) => symbol.file.language))) {
    const dialect = await loadDialect(language);
    if (dialect) programs.set(language, new Program(code, dialect, schemas));
  }
  const designed = wanted.map((target) => {
    request.signal?.throwIfAborted();
    return designOf(code, target, programs.get(target.symbol.file.language));
  });
  const drafts = request.generateDrafts ? await (await import("../drafts/index.js")).draftTests(code, designed) : [];
  return { designs: designed.map(({ design }) => design), drafts };
}
