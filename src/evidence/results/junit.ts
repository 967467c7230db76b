// https://github.com/testmoapp/junitxml describes the format and its dialects.
import { ReportFile } from "../report-file.js";
import { readXml } from "../xml.js";

/** One `<testcase>`. */
export interface TestCaseRecord {
  name: string;
  classname: string;
  /** The names of the suites around it, the outermost first. */
  suites: string[];
  /** The `file` of the case or of its suite, as the runner wrote it. */
  file: string | undefined;
  /** The report that holds it. */
  report: string;
  status: "passed" | "failed" | "skipped";
  /** It has an `<error>`: with pytest, a fault in collection or in a fixture rather than a failed assertion. */
  isError: boolean;
  /** Failed attempts before the one that gave `status`. */
  retries: number;
  /** The message of its failure, and the start of the text below that. */
  message: string;
  details: string;
}

const MAX_DETAILS = 4000;
const RETRIES = new Set(["flakyFailure", "flakyError", "rerunFailure", "rerunError", "rerun"]);

/** Every test case of a JUnit XML file, in order. */
export function readJUnit(file: string, request: { root: string; signal?: AbortSignal }): Promise<TestCaseRecord[]> {
  return ReportFile.with(file, "results", request, async (report) => {
    if (!report.head.trimStart().startsWith("<")) throw report.fault("it is not XML", "line 1");
    const cases: TestCaseRecord[] = [];
    const suites: { names: string[]; file: string | undefined; last?: TestCaseRecord }[] = [
      { names: [], file: undefined },
    ];
    let current: TestCaseRecord | undefined;
    let inFailure = false;

    await readXml(report, ["testsuites", "testsuite"], {
      open(name, attributes, place) {
        const suite = suites[suites.length - 1];
        if (name === "testsuite") {
          if (suites.length > 100) throw report.fault("its suites nest more than 100 deep", place);
          suites.push({ names: [...suite.names, attributes.name ?? ""], file: attributes.file ?? suite.file });
        } else if (name === "testcase") {
          if (attributes.name === undefined) throw report.fault("a <testcase> needs a name", place);
          current = {
            name: attributes.name.trim(),
            classname: attributes.classname?.trim() ?? "",
            suites: suite.names,
            file: attributes.file ?? suite.file,
            report: file,
            status: "passed",
            isError: false,
            retries: 0,
            message: "",
            details: "",
          };
          // pytest-rerunfailures writes a failed attempt as a bare case, right before the next attempt.
          const { last } = suite;
          const isRerun =
            last?.status === "passed" && last.name === current.name && last.classname === current.classname;
          if (isRerun && suite.names[0] === "pytest") current.retries = (cases.pop()?.retries ?? 0) + 1;
          suite.last = current;
          cases.push(current);
        } else if (current && name === "skipped") {
          if (current.status === "passed") current.status = "skipped";
        } else if (current && (name === "failure" || name === "error" || RETRIES.has(name))) {
          if (RETRIES.has(name)) current.retries++;
          else if (current.status !== "skipped") current.status = "failed";
          current.isError ||= name === "error";
          current.message ||= attributes.message ?? "";
          inFailure = true;
        }
      },
      text(text) {
        if (current && inFailure) current.details += text.slice(0, MAX_DETAILS - current.details.length);
      },
      close(name) {
        inFailure = false;
        if (name === "testsuite") suites.pop();
        else if (name === "testcase") current = undefined;
      },
    });
    return cases;
  });
}
