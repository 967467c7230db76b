// The format is described in geninfo(1), under "TRACEFILE FORMAT".
import { append } from "../../collections.js";
import { type CoverageReader, CoverageRecord, type FunctionRecord, isLineNumber, numberIn } from "./record.js";

const END = "end_of_record";
const MD5_LENGTH = 22;
const MAX_ENTRIES = 2_000_000;

/** The entries between `SF` and `end_of_record`. */
class Section {
  readonly record: CoverageRecord;
  entries = 0;
  /** Functions that await their count, in order, since names can repeat. */
  private readonly declared = new Map<string, FunctionRecord[]>();
  private readonly counted = new Map<string, number>();
  private hasNumberedBranches = false;

  constructor(name: string) {
    this.record = new CoverageRecord(name);
  }

  /** False if the value is malformed. Totals and keys of later versions are passed over. */
  add(key: string, value: string): boolean {
    if (key === "DA") return this.addLine(value.split(","));
    if (key === "BRDA") return this.addBranch(value.split(","));
    if (key === "FN") {
      const [, line, name] = /^(\d+)\s*,(?:\s*\d+\s*,)?\s*(.*)$/.exec(value) ?? [];
      return this.declare(name, name, numberIn(line));
    }
    if (key === "FNDA") {
      const [, hits, name] = /^([^,]+),\s*(.*)$/.exec(value) ?? [];
      return this.count(name, name, numberIn(hits));
    }
    if (key !== "FNL" && key !== "FNA") return true;
    const [index, number, ...name] = value.split(",");
    return key === "FNL" ? this.declare(index, "", numberIn(number)) : this.count(index, name.join(), numberIn(number));
  }

  finish(): CoverageRecord {
    // coverage.py before 7.6.2, known by its checksums, files each branch under the line that it jumps to.
    if (this.hasNumberedBranches && this.record.checksums.size > 0) this.record.branches.clear();
    return this.record;
  }

  private addLine([lineText, hitsText, checksum]: string[]): boolean {
    const line = numberIn(lineText);
    const hits = numberIn(hitsText);
    if (!isLineNumber(line) || Number.isNaN(hits)) return false;
    this.record.addLine(line, hits > 0);
    if (checksum?.trim().length === MD5_LENGTH) this.record.checksums.set(line, checksum.trim());
    return true;
  }

  private addBranch(fields: string[]): boolean {
    const line = numberIn(fields[0]);
    const taken = fields[fields.length - 1].trim();
    if (fields.length < 4) return false;
    // Tools write a branch that they cannot place with a line of `undefined`, and one never reached with `-`.
    if (isLineNumber(line)) append(this.record.branches, line, Number(taken) > 0);
    this.hasNumberedBranches ||= !Number.isNaN(Number(fields[2]));
    return true;
  }

  private declare(key: string, name: string, line: number): boolean {
    if (!isLineNumber(line)) return false;
    append(this.declared, key, { name, line, hit: false });
    return true;
  }

  private count(key: string, name: string, hits: number): boolean {
    const position = this.counted.get(key) ?? 0;
    this.counted.set(key, position + 1);
    const declared = this.declared.get(key)?.[position];
    if (declared) this.record.functions.push({ name, line: declared.line, hit: hits > 0 });
    return !Number.isNaN(hits);
  }
}

export const readLcov: CoverageReader = async (report, take) => {
  let section: Section | undefined;
  let lastLine = 0;
  await report.eachLine((whole, number) => {
    lastLine = number;
    let text = whole;
    if (text.startsWith(END)) {
      if (section) take(section.finish());
      section = undefined;
      // Joining files that lack a final newline leaves the next entry on this line.
      text = text.slice(END.length).trimStart();
    }
    if (text === "" || text[0] === "#") return;
    const colon = text.indexOf(":");
    const key = text.slice(0, Math.max(colon, 0)).trimEnd();
    const value = text.slice(colon + 1).trimStart();
    const fault = (cause: string): Error => report.fault(cause, `line ${number}`);
    if (key !== "DA" && !/^[A-Z]{2,6}$/.test(key)) throw fault("it is no lcov entry");
    if (key === "SF") {
      if (section) throw fault(`the record before it lacks ${END}`);
      section = new Section(value);
    } else if (!section) {
      if (key !== "TN") throw fault(`${key} stands outside a record, which starts with SF`);
    } else if (!section.add(key, value)) throw fault(`the ${key} entry is malformed`);
    else if (++section.entries > MAX_ENTRIES) throw fault("one file has more than 2,000,000 entries");
  });
  if (section) throw report.fault(`it ends without ${END}, so it was cut off`, `line ${lastLine}`);
  return "lcov";
};
