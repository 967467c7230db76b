import type { CoverageReader } from "./record.js";

/** Reads a coverage report in the format that its content shows, whatever its name, and gives that format. */
export const readCoverage: CoverageReader = async (report, take) => {
  const head = report.head.trimStart();
  if (head.startsWith("{")) return (await import("./istanbul.js")).readIstanbul(report, take);
  if (head.startsWith("<")) return (await import("./cobertura.js")).readCobertura(report, take);
  if (head.startsWith("mode:")) return (await import("./go-profile.js")).readGoProfile(report, take);
  if (/^[ \t]*(TN|SF)[ \t]*:/m.test(head)) return (await import("./lcov.js")).readLcov(report, take);
  throw report.fault("its format is unknown", "line 1");
};
