// Generates the JSON Schemas in schema/ from the TypeScript types. `--check` fails if one is out of date instead.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createGenerator } from "ts-json-schema-generator";

const schemas = [
  // Later minor versions add fields, which a reader that has this schema must accept.
  { file: "test-insight.schema.json", path: "src/report/types/report.ts", type: "Report", additionalProperties: true },
  { file: "test-matrix.schema.json", path: "src/report/matrix.ts", type: "Matrix", additionalProperties: true },
  { file: "config.schema.json", path: "src/request/settings.ts", type: "Config" },
];

mkdirSync("schema", { recursive: true });
for (const { file, ...options } of schemas) {
  const generator = createGenerator({ skipTypeCheck: true, topRef: false, sortProps: false, ...options });
  const text = `${JSON.stringify(generator.createSchema(options.type), null, 2)}\n`;
  const output = `schema/${file}`;
  if (!process.argv.includes("--check")) writeFileSync(output, text);
  else if (!existsSync(output) || readFileSync(output, "utf8") !== text) {
    console.error(`${output} is out of date. Run: npm run schema`);
    process.exitCode = 1;
  }
}
