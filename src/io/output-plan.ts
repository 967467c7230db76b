import { statSync } from "node:fs";
import path from "node:path";
import { InputError } from "../errors.js";
import { type Format, formats } from "../report/formats.js";
import type { Report } from "../report/types/report.js";
import { DEFAULT_DRAFTS_DIR } from "../request/paths.js";
import { attempt } from "./attempt.js";
import { draftFiles, type OutputFile } from "./writer.js";

export interface OutputChoice {
  format?: (Format | "both")[];
  output?: string;
  generateDrafts?: boolean;
}

/** Where each format goes. All paths are absolute. */
export interface OutputPlan {
  root: string;
  files: { format: Format; path: string }[];
  printed: Format[];
  draftsDir: string;
}

/** `root` is the analysed folder, and `cwd` the one that `output` starts at. */
export function planOutputs(root: string, cwd: string, { format, output, generateDrafts }: OutputChoice): OutputPlan {
  const named = format ?? [output === "-" ? "markdown" : "both"];
  const chosen = [...new Set(named.flatMap((name): Format[] => (name === "both" ? ["markdown", "json"] : [name])))];
  const draftsDir = path.join(root, DEFAULT_DRAFTS_DIR);
  if (output === "-") {
    if (chosen.length === 1) return { root, files: [], printed: chosen, draftsDir };
    const message = `--output - takes one format, not ${chosen.join(" and ")}. Choose one, as in --format json.`;
    throw new InputError("conflicting_inputs", message);
  }

  const printed = chosen.filter((name) => formats[name].fileName === null);
  const saved = chosen.filter((name) => !printed.includes(name));
  const place = path.resolve(cwd, output ?? ".");
  const isFolder = output === undefined || namesFolder(output, place);
  if (output !== undefined && saved.length === 0 && !(isFolder && generateDrafts)) {
    const cure = "Leave out --output, and redirect it if you need a file.";
    throw new InputError("conflicting_inputs", `The format ${printed[0]} always goes to standard output. ${cure}`);
  }
  const pathOf = (name: Format): string => (isFolder ? path.join(place, fileName(name)) : sibling(place, name, saved));
  const files = saved.map((name) => ({ format: name, path: pathOf(name) }));
  return { root, files, printed, draftsDir: isFolder && output !== undefined ? place : draftsDir };
}

export async function renderFiles(report: Report, plan: OutputPlan): Promise<OutputFile[]> {
  const reports = plan.files.map(async (file): Promise<OutputFile> => {
    return { path: file.path, content: await formats[file.format].render(report), kind: "report" };
  });
  return [...(await Promise.all(reports)), ...draftFiles(report, plan.root, plan.draftsDir)];
}

function fileName(format: Format): string {
  return formats[format].fileName ?? "";
}

function namesFolder(typed: string, place: string): boolean {
  if (typed.endsWith("/") || typed.endsWith(path.sep)) return true;
  const stats = attempt(place, () => statSync(place, { throwIfNoEntry: false }));
  return stats ? stats.isDirectory() : path.extname(place) === "";
}

/** The named file gets the format that its extension says, or else the first. The others go beside it. */
function sibling(file: string, format: Format, saved: Format[]): string {
  const { dir, name, ext } = path.parse(file);
  const extensionOf = (one: Format): string => (one === "matrix" ? ".matrix.json" : path.extname(fileName(one)));
  const owner = saved.find((one) => extensionOf(one) === ext.toLowerCase()) ?? saved[0];
  return format === owner ? file : path.join(dir, name + extensionOf(format));
}
