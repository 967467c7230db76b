// Built as CommonJS. Loads the bundle of `program.ts` from bytecode, and runs it.
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import { loadBytecode, saveBytecode } from "../project/cache/bytecode.js";
import { defaultCacheDir } from "../request/paths.js";

type Program = typeof import("./program.js");

const [major] = process.versions.node.split(".");
const filename = path.join(__dirname, "program.js");
const source = readFileSync(filename);
const built = path.join(__dirname, "program.bytecode");
const own = path.join(defaultCacheDir(), `node-${major}.bytecode`);
const script = process.argv.includes("--no-cache")
  ? (loadBytecode(filename, source, [built]) ?? new Script(source.toString(), { filename }))
  : (loadBytecode(filename, source, [built, own]) ?? saveBytecode(filename, source, own));

const program = { exports: {} as Program };
script.runInThisContext()(program, require, __dirname, pathToFileURL(filename).href);

void program.exports.runProgram(process.argv.slice(2)).then(() => {
  // All is flushed, and taking the heap apart would only delay the prompt. After an error a thread may still be parsing.
  if (Number(process.exitCode ?? 0) < 2) process.exit();
});
