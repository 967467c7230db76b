// https://github.com/cobertura/web/blob/master/htdocs/xml/coverage-04.dtd
import { type Attributes, readXml } from "../xml.js";
import { type CoverageReader, CoverageRecord, isLineNumber, numberIn } from "./record.js";

const MAX_WAYS = 256;

/** `50% (1/2)` says how many ways were taken, not which. */
function waysOf(conditions: string | undefined): boolean[] | undefined {
  const [, taken, total] = /\(\s*(\d+)\s*\/\s*(\d+)\s*\)/.exec(conditions ?? "") ?? [];
  if (total === undefined) return undefined;
  return Array.from({ length: Math.min(Number(total), MAX_WAYS) }, (_, way) => way < Number(taken));
}

export const readCobertura: CoverageReader = async (report, take) => {
  const roots: string[] = [];
  let source: string | undefined;
  let record: CoverageRecord | undefined;
  /** The method whose first line is awaited; null after it. */
  let method: string | null | undefined;

  const addLine = (attributes: Attributes, place: string): void => {
    const line = numberIn(attributes.number);
    const hits = numberIn(attributes.hits);
    if (!record || !isLineNumber(line) || Number.isNaN(hits)) {
      throw report.fault("a <line> needs a number, hits and a <class> around it", place);
    }
    if (method === undefined) {
      record.addLine(line, hits > 0);
      const ways = waysOf(attributes["condition-coverage"]);
      if (ways) record.branches.set(line, ways);
    } else if (method !== null) {
      record.functions.push({ name: method, line, hit: hits > 0 });
      method = null;
    }
  };

  await readXml(report, ["coverage"], {
    open(name, attributes, place) {
      if (name === "line") addLine(attributes, place);
      else if (name === "source") source = "";
      else if (name === "method") method = attributes.name ?? "";
      else if (name === "project") throw report.fault("it is a Clover report, not Cobertura", place);
      else if (name === "class") {
        if (!attributes.filename) throw report.fault("a <class> needs a filename", place);
        record = new CoverageRecord(attributes.filename.trim(), roots);
      }
    },
    text(text) {
      if (source !== undefined) source += text;
    },
    close(name) {
      if (name === "method") method = undefined;
      else if (name === "source") {
        roots.push(source?.trim() ?? "");
        source = undefined;
      } else if (name === "class" && record) {
        take(record);
        record = undefined;
      }
    },
  });
  return "cobertura";
};
