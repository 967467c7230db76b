import { SaxesParser } from "saxes";
import type { ReportFile } from "./report-file.js";

export type Attributes = Partial<Record<string, string>>;

export interface XmlVisitor {
  open(name: string, attributes: Attributes, place: string): void;
  close(name: string): void;
  text(text: string): void;
}

/** Runners copy terminal escapes into messages, and editors put blank lines first. Neither hides any data. */
const HARMLESS = /disallowed character\.$|malformed character entity|XML declaration must .* start of the document/;

/** Streams a document whose root is one of `roots`. No DTD is read, so no entity is ever fetched or expanded. */
export async function readXml(report: ReportFile, roots: string[], visitor: XmlVisitor): Promise<void> {
  const parser = new SaxesParser();
  const place = (): string => `line ${parser.line}, column ${parser.column}`;
  let hasRoot = false;
  parser.on("error", ({ message }) => {
    if (HARMLESS.test(message)) return;
    const cause = message.replace(/^\d+:\d+: |\.$/g, "");
    throw report.fault(
      cause === "undefined entity" ? "it uses an entity, and these are never expanded" : cause,
      place(),
    );
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (!hasRoot && !roots.includes(name)) throw report.fault(`its root is <${name}>, not <${roots[0]}>`, place());
    hasRoot = true;
    visitor.open(name, attributes, place());
  });
  parser.on("closetag", ({ name }) => visitor.close(name));
  parser.on("text", visitor.text);
  parser.on("cdata", visitor.text);
  for await (const chunk of report.chunks()) parser.write(chunk);
  parser.close();
}
