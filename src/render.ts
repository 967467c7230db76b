import { InputError } from "./errors.js";
import { type Format, formats } from "./report/formats.js";
import type { Report } from "./report/types/report.js";

/** The report in any format of the command line, byte for byte. */
export async function render(report: Report, format: Format): Promise<string> {
  if (Object.hasOwn(formats, format)) return formats[format].render(report);
  throw new InputError(
    "invalid_option",
    `There is no format ${format}. Use one of ${Object.keys(formats).join(", ")}.`,
  );
}
