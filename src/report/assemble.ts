import type { Change } from "../change/types.js";
import type { Codebase } from "../codebase.js";
import { compareText } from "../collections.js";
import type { Evidence } from "../evidence/types.js";
import type { Facts } from "../facts/types.js";
import { packageVersion } from "../package.js";
import { MAX_FILE_BYTES } from "../project/read-source.js";
import { holdsOwnTests } from "../project/test-code.js";
import type { AssessedTarget, Assessment } from "../risk/types.js";
import type { Stopwatch } from "../stopwatch.js";
import { redactReport } from "./redact.js";
import { summarize } from "./summary.js";
import type { Confidence, SourceLanguage, Warning } from "./types/common.js";
import type { Design, Draft } from "./types/design.js";
import type { Report, Scope } from "./types/report.js";
import type { RunSection } from "./types/run.js";
import type { Target } from "./types/target.js";

export interface ReportParts {
  facts: Facts;
  change: Change | null;
  evidence: Evidence;
  assessment: Assessment;
  listed: AssessedTarget[];
  run: RunSection;
  designs: Design[];
  drafts: Draft[];
  warnings: Warning[];
  indexed: { parsed: number; cached: number };
  watch: Stopwatch;
}

/** Puts the results of all stages into one sorted, redacted report. */
export function assembleReport(code: Codebase, parts: ReportParts): Report {
  const { request } = code;
  const { assessment, evidence, listed, watch } = parts;
  const scope = describeScope(code, parts);
  const targets = listed.map((target) => describeTarget(code, parts, target)).sort(byPlace);
  const mappings = evidence.mappingsOf(listed.map((target) => target.symbol));

  const overBudget = request.perfBudgetMs > 0 && watch.elapsed > request.perfBudgetMs;
  const capConfidence = <T extends { confidence: Confidence }>(claims: T[]): T[] =>
    claims.map((claim) => (overBudget && claim.confidence === "high" ? { ...claim, confidence: "medium" } : claim));
  if (overBudget) {
    code.warn({
      code: "budget_exceeded",
      message: `The analysis took longer than perf_budget_ms (${request.perfBudgetMs} ms), so no finding has high confidence. Raise the budget, or narrow the scope with --include-dirs.`,
    });
  }

  const report = redactReport({
    schema_version: "1.0",
    tool: { name: "test-insight", version: packageVersion, scanner: parts.facts.scanner },
    input: {
      mode: request.mode,
      repo: request.root.split(/[\\/]/).findLast(Boolean) ?? "/",
      git_prefix: request.gitPrefix,
      base: request.base,
      head: request.head,
      targets: request.targets,
      lang: request.lang,
    },
    scope,
    summary: summarize(parts, scope.files.test + code.project.files.filter(holdsOwnTests).length),
    targets,
    evidence: {
      mappings: capConfidence(mappings),
      coverage: evidence.coverage,
      results: evidence.results,
    },
    // The sort is stable, so gaps of one priority keep the ranking of their targets.
    gaps: capConfidence(assessment.targets.flatMap((target) => target.gaps)).sort(
      (a, b) => Number(a.waived) - Number(b.waived) || compareText(a.priority, b.priority),
    ),
    designs: capConfidence(parts.designs),
    run: parts.run,
    drafts: parts.drafts.toSorted((a, b) => compareText(a.path, b.path)),
    warnings: distinctWarnings(parts.warnings),
    limits: {
      max_targets: request.maxTargets,
      max_tests: request.maxTests,
      max_propagation: request.maxPropagation,
      max_file_bytes: MAX_FILE_BYTES,
      targets_omitted: assessment.targets.length - listed.length,
      perf_budget_ms: request.perfBudgetMs,
      budget_exceeded: overBudget,
    },
    timing: {
      total_ms: 0,
      stages_ms: watch.stages,
      files_parsed: parts.indexed.parsed,
      files_from_cache: parts.indexed.cached,
    },
  });
  report.timing.total_ms = watch.elapsed;
  return report;
}

function byPlace(a: Target, b: Target): number {
  return compareText(a.path, b.path) || compareText(a.symbol ?? "", b.symbol ?? "") || a.line - b.line;
}

function describeTarget({ reach, request }: Codebase, parts: ReportParts, assessed: AssessedTarget): Target {
  const { symbol, category, priority, risk } = assessed;
  const evidence = parts.evidence.of(symbol);
  const inGraph = symbol.node >= 0;
  const tests = inGraph ? reach.testsOf(symbol, request.maxTests) : [];
  return {
    id: symbol.id,
    path: symbol.file.path,
    symbol: symbol.name,
    line: symbol.definition.line,
    end_line: symbol.definition.endLine,
    language: symbol.file.language as SourceLanguage,
    category,
    entry: symbol.entry,
    change: parts.change?.symbols.get(symbol)?.kind ?? null,
    reach: evidence.reach,
    evidence_level: evidence.level,
    priority,
    risk,
    test_count: tests.length > 0 ? reach.countOf(symbol) : 0,
    tests: tests.map((test, rank) => ({
      path: test.path,
      reach: test.reach,
      ...((rank === 0 || request.mode === "target") && { chain: reach.chain(symbol, test.path) }),
    })),
    coverage: evidence.coverage,
  };
}

function describeScope({ project, request }: Codebase, { facts, change }: ReportParts): Scope {
  const files: Scope["files"] = { source: 0, test: 0, support: 0, generated: 0, vendored: 0 };
  const languages = new Set<SourceLanguage>();
  for (const { kind, language } of project.files) {
    if (!language || !(kind in files)) continue;
    files[kind as keyof typeof files]++;
    if (kind === "source" || kind === "test") languages.add(language);
  }
  return {
    files,
    languages: [...languages].sort(compareText),
    projects: project.workspaces
      .filter((workspace) => workspace.manifest !== null || workspace.runners.length > 0)
      .map(({ dir, name, runners }) => ({ path: dir, name, runners: [...new Set(runners.map((one) => one.name))] }))
      .sort((a, b) => compareText(a.path, b.path)),
    include_dirs: request.includeDirs,
    exclude_dirs: request.excludeDirs,
    facts: {
      modules: facts.modules.map(({ name, path, file_count }) => ({ name, path, file_count })),
      entry_points: facts.entryPoints.map(({ type, path }) => ({ type, path })),
    },
    change: change?.summary ?? null,
  };
}

/** Sorted, because files are indexed in parallel and warn in no fixed order. */
function distinctWarnings(warnings: Warning[]): Warning[] {
  const byText = new Map(warnings.map((one) => [`${one.code}\0${one.path ?? ""}\0${one.message}`, one]));
  return [...byText].sort(([a], [b]) => compareText(a, b)).map(([, warning]) => warning);
}
