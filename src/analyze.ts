import { analyzeChange, readChangedFiles } from "./change/index.js";
import { selectTests } from "./change/selection.js";
import type { Codebase } from "./codebase.js";
import { gatherEvidence } from "./evidence/index.js";
import type { Evidence } from "./evidence/types.js";
import { gatherFacts } from "./facts/index.js";
import { planCommands } from "./frameworks/runners/commands.js";
import type { CodeSymbol } from "./graph/types.js";
import { linkProject } from "./link.js";
import { discoverProject } from "./project/discover.js";
import { indexProject } from "./project/index-project.js";
import { assembleReport, type ReportParts } from "./report/assemble.js";
import type { Warning } from "./report/types/common.js";
import type { Report } from "./report/types/report.js";
import { resolveRequest } from "./request/resolve.js";
import type { AnalyzeOptions } from "./request/types.js";
import { assessRisk } from "./risk/index.js";
import { symbolsInScope } from "./scope.js";
import { Stopwatch } from "./stopwatch.js";

/** What is known of the code and its change, before any evidence is weighed. */
export interface Study extends Pick<ReportParts, "facts" | "change" | "warnings" | "watch"> {
  code: Codebase;
  scope: CodeSymbol[];
  indexed: Awaited<ReturnType<typeof indexProject>>;
  /** Settles when the cache is written. */
  saved: Promise<void>;
}

/** Analyses a repository, or a change to it. Starts no process, prints nothing, and writes only its cache. */
export async function analyze(options: AnalyzeOptions = {}): Promise<Report> {
  const found = await study(options);
  const { code, facts, change, watch } = found;
  const evidence = await watch.time("evidence", () => gatherEvidence(code, facts, change));
  return assembleReport(code, await conclude(found, evidence));
}

export async function study(options: AnalyzeOptions): Promise<Study> {
  const watch = new Stopwatch(options);
  const warnings: Warning[] = [];
  const warn = (warning: Warning): void => void warnings.push(warning);

  const request = await watch.time("request", () => resolveRequest(options));
  const project = await watch.time("discover", () => discoverProject(request, warn));
  const indexed = await watch.time("index", () => indexProject(project, request, warn));
  const linked = await watch.time("link", () => linkProject(project, indexed.indexes));
  const code: Codebase = { request, project, ...linked, indexEarlier: indexed.indexEarlier, warn };

  const changedFiles = await watch.time("change", () => readChangedFiles(code));
  const facts = await watch.time("facts", () => gatherFacts(code, changedFiles));
  const change = await watch.time("change", () => changedFiles && analyzeChange(code, changedFiles, facts));
  return { code, facts, change, scope: symbolsInScope(code, change), warnings, indexed, watch, saved: indexed.save() };
}

export async function conclude(found: Study, evidence: Evidence): Promise<ReportParts> {
  const { code, facts, change, scope, saved, watch } = found;
  const assessment = await watch.time("risk", () => assessRisk(code, { scope, facts, change, evidence }));
  const listed = assessment.targets.slice(0, code.request.maxTargets || undefined);
  const tests = await watch.time("selection", () => selectTests(code, change, assessment.targets));
  const commands = await watch.time("selection", () => planCommands(code, facts, tests));

  const { designs, drafts } = await watch.time("design", async () => {
    const { designTests } = await import("./design/index.js");
    return designTests(code, listed);
  });

  await saved;
  return { ...found, evidence, assessment, listed, run: { tests, commands }, designs, drafts };
}
