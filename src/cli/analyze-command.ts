import path from "node:path";
import { InputError } from "../errors.js";
import { DiskWriter } from "../io/disk-writer.js";
import { appendJobSummary } from "../io/job-summary.js";
import { type OutputPlan, planOutputs, renderFiles } from "../io/output-plan.js";
import type { Writer } from "../io/writer.js";
import { formats } from "../report/formats.js";
import type { Report } from "../report/types/report.js";
import { isInside, resolveRoot } from "../request/paths.js";
import type { AnalyzeOptions } from "../request/types.js";
import type { AnalysisFlags } from "./flags.js";
import { toAnalyzeOptions } from "./options.js";
import { ProgressLine } from "./progress.js";
import { print, printNote } from "./terminal.js";
import { tuneEngine } from "./tuning.js";

/** One invocation, with its flags understood and its outputs known to be free. */
export interface Job {
  flags: AnalysisFlags;
  options: AnalyzeOptions;
  plan: OutputPlan;
  writer: Writer;
}

export async function analyzeCommand(repo: string, flags: AnalysisFlags): Promise<void> {
  const job = await prepareJob(repo, flags);
  // Mode all selects none, and a script would take the empty list for "nothing to run".
  if (job.options.mode === "all" && job.plan.printed.includes("tests")) {
    const cure = "Add --working-tree, --base or --target.";
    throw new InputError("conflicting_inputs", `--format tests lists the tests for a change or a target. ${cure}`);
  }
  const report = await analyzeWithProgress(job.options);
  await deliver(report, job);
  if (await failsGate(report, flags)) process.exitCode = 1;
}

export async function prepareJob(repo: string, flags: AnalysisFlags): Promise<Job> {
  const root = resolveRoot(repo);
  const plan = planOutputs(root, process.cwd(), flags);
  const writer = new DiskWriter(root, flags.force ?? false);
  // The analysis loads while Git works.
  const [options] = await Promise.all([toAnalyzeOptions(flags, plan), import("../analyze.js")]);
  await writer.check(plan.files.map((file) => file.path));
  return { flags, options, plan, writer };
}

export async function analyzeWithProgress(options: AnalyzeOptions): Promise<Report> {
  const { analyze } = await import("../analyze.js");
  const line = process.stderr.isTTY && process.env.TERM !== "dumb" ? new ProgressLine(process.stderr) : undefined;
  try {
    return await analyze({
      ...options,
      onProgress: (stage, done, total) => {
        tuneEngine(stage, done, total);
        line?.update(stage, done, total);
      },
    });
  } finally {
    line?.clear();
  }
}

/** Writes the files and prints the other formats. Standard output holds nothing but the formats that were asked for. */
export async function deliver(report: Report, { flags, plan, writer }: Job): Promise<void> {
  const { written, kept } = await writer.write(await renderFiles(report, plan));
  const jobSummary = process.env.GITHUB_STEP_SUMMARY;
  if (jobSummary && plan.printed.includes("github")) await appendJobSummary(jobSummary, report);

  const shown = (file: string): string => (isInside(process.cwd(), file) ? path.relative(".", file) : file);
  const notes = [
    ...written.map((file) => `Wrote ${shown(file)}`),
    ...kept.map((file) => `Kept ${shown(file)}: a draft is never replaced. Delete it to get a new one.`),
  ];
  if (flags.generateDrafts && report.drafts.length === 0) notes.push("No listed target has a case to draft.");
  // A list of paths has no room for a warning, and whoever runs only those tests must still hear of it.
  if (plan.printed.includes("tests") && !plan.printed.includes("text")) {
    notes.push(...report.warnings.slice(0, 20).map(({ code, message }) => `warning ${code}: ${message}`));
  }

  for (const format of plan.printed) await print(await formats[format].render(report));
  if (plan.printed.length > 0) return printNote(notes, process.stderr);
  await print(`${await formats.text.render(report)}\n`);
  if (path.relative(".", plan.root)) notes.unshift(`Paths and commands above start from ${shown(plan.root)}`);
  await printNote(notes, process.stdout);
}

/** Whether the exit code is 1. Says why on standard error, since the chosen format may not. */
export async function failsGate({ summary, warnings }: Report, { strict }: AnalysisFlags): Promise<boolean> {
  const reasons: string[] = [];
  if (summary.gate && !summary.gate.passed) {
    const { failing, fail_on } = summary.gate;
    reasons.push(`${failing} ${failing === 1 ? "gap fails" : "gaps fail"} the gate at ${fail_on}`);
  }
  if (strict && warnings.length > 0) {
    reasons.push(`--strict fails on warnings: ${[...new Set(warnings.map((warning) => warning.code))].join(", ")}`);
  }
  await printNote(
    reasons.map((reason) => `test-insight: ${reason}.`),
    process.stderr,
  );
  return reasons.length > 0;
}
