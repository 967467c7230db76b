import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { packageRoot } from "../../package.js";
import type { Report } from "../types/report.js";
import { DETAILS_PER_BATCH, pageDataOf } from "./data.js";

const hashOf = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** Without a `<`, nothing in the data can end its element. */
function dataBlock(id: string, value: unknown): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;
}

/** One file that needs no network. Repository text is only ever in its data, from which the script makes text nodes. */
export async function renderHtml(report: Report): Promise<string> {
  const [script, style] = await Promise.all(
    ["page.js", "page.css"].map((name) => readFile(path.join(packageRoot, "dist/page", name), "utf8")),
  );
  const { data, details } = pageDataOf(report);
  const batches = Array.from({ length: Math.ceil(details.length / DETAILS_PER_BATCH) }, (_, batch) =>
    dataBlock(`details-${batch}`, details.slice(batch * DETAILS_PER_BATCH, (batch + 1) * DETAILS_PER_BATCH)),
  );
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `<!doctype html>
<html lang="${report.input.lang}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="test-insight">
<title>test-insight</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. <code>--format markdown</code> gives the same plan as text.</noscript>
<div id="app"></div>
${dataBlock("report", data)}
<script>${script}</script>
${batches.join("\n")}
</body>
</html>
`;
}
