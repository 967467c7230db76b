import { statSync } from "node:fs";
import path from "node:path";
import type { Codebase } from "../../codebase.js";
import type { ProjectFile } from "../../project/types.js";
import type { CoverageSummary } from "../../report/types/evidence.js";
import { PathMatcher } from "../path-matcher.js";
import { ReportFile } from "../report-file.js";
import { FileCoverage } from "./file-coverage.js";
import { readCoverage } from "./formats.js";
import type { CoverageRecord } from "./record.js";
import { SourceLines } from "./source-lines.js";
import { type Original, originalsOf } from "./source-map.js";
import { misfitOf } from "./staleness.js";

export interface LoadedCoverage {
  reports: CoverageSummary["reports"];
  files: Map<string, FileCoverage>;
}

/** Clocks of file systems are this coarse. */
const CLOCK_SLACK_MS = 2000;

const modifiedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * An edit that moves no line leaves no trace but its time. Times say nothing where the files were checked out after
 * the report was made, as in a later job of a pipeline.
 */
function editedSince(reportFile: string, { project }: Codebase): (file: ProjectFile) => boolean {
  const written = modifiedAt(reportFile) + CLOCK_SLACK_MS;
  const isNewer = (file: ProjectFile): boolean => modifiedAt(path.join(project.root, file.path)) > written;
  if (process.env.CI || project.files.every((file) => file.language === null || isNewer(file))) return () => false;
  const known = new Map<ProjectFile, boolean>();
  return (file) => known.getOrInsertComputed(file, isNewer);
}

/** Reads every report, and gives each record to its file if it still fits that file. */
export async function loadCoverage(code: Codebase): Promise<LoadedCoverage> {
  const { project, graph, request, warn } = code;
  const matcher = new PathMatcher(project);
  const sources = new Map<string, SourceLines>();
  const loaded: LoadedCoverage = { reports: [], files: new Map() };

  const load = async (report: ReportFile): Promise<void> => {
    const isEdited = editedSince(report.file, code);
    const stale = new Set<ProjectFile>();
    const counts = { matched: 0, unmatched: 0, example: "" };

    const apply = (record: CoverageRecord, file: ProjectFile, original?: Original): void => {
      counts.matched++;
      if (file.kind !== "source" || stale.has(file)) return;
      const source = sources.getOrInsertComputed(
        file.path,
        () => new SourceLines(project.readText(file.path) ?? "", file.language),
      );
      const misfit = original
        ? original.misfit(source.whole)
        : misfitOf(record, source, graph.indexOf(file.path)?.definitions ?? []);
      const cause = misfit ?? (isEdited(file) ? "the file was edited after it was written" : undefined);
      if (cause === undefined) {
        loaded.files.getOrInsertComputed(file.path, () => new FileCoverage(source)).add(record, original?.isDense);
        return;
      }
      stale.add(file);
      const message = `${report.name} does not fit ${file.path} (${cause}), so it is not used for that file. Collect coverage again.`;
      warn({ code: "coverage_stale", message, path: file.path });
    };

    const place = (record: CoverageRecord, original?: Original): void => {
      const match = matcher.match(record.name, report.file, record.roots);
      const isGenerated = match.kind === "file" && match.file.kind !== "source";
      const built =
        match.kind === "elsewhere" ? match.absolute : isGenerated && path.join(project.root, match.file.path);
      const originals = built && !original ? originalsOf(record, project.root, built) : [];
      if (originals.length > 0) for (const one of originals) place(one.record, one);
      else if (match.kind === "file") apply(record, match.file, original);
      else if (match.kind === "ambiguous") {
        const [one, other] = match.files.map((file) => file.path);
        const message = `An entry of ${report.name} fits both ${one} and ${other}, so it is used for neither. Collect coverage with paths from the repository's top.`;
        warn({ code: "coverage_ambiguous", message, path: one });
      } else {
        if (match.kind === "none" && !original) counts.unmatched++;
        // Only its end, since the rest is a path of some machine.
        if (match.kind === "none" || !counts.example) counts.example = record.name.split(/[\\/]/).slice(-3).join("/");
      }
    };

    loaded.reports.push({ path: report.name, format: await readCoverage(report, (record) => place(record)) });
    if (counts.matched > 0 && counts.unmatched === 0) return;
    const which = counts.matched === 0 ? "No entry" : `${counts.unmatched} of the entries`;
    const verb = counts.matched === 0 ? "matches an" : "match no";
    const example = counts.example && ` (one is ${counts.example})`;
    const message = `${which} of ${report.name} ${verb} analysed file${example}. Check that it was made from this project, and that built files have source maps.`;
    warn({ code: "coverage_unmatched", message });
  };

  for (const file of request.coverage) await ReportFile.with(file, "coverage", request, load);
  return loaded;
}
