// Built as CommonJS. Loads the bundle of `program.ts` from bytecode, and runs it.
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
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

// Node's own modules have bytecode only for the default flags, so the largest that we need is loaded first.
process.getBuiltinModule("node:crypto");
// Inlining makes the optimiser cost more than it saves, even on the largest repositories.
setFlagsFromString("--no-turbo-inlining");
// Much that is hot for a moment is done before it is optimised. Later releases have no such flag.
if (major === "20") setFlagsFromString("--interrupt-budget=200000");
// Nearly all that an analysis makes lives to its end, so collecting often finds nothing.
setFlagsFromString("--heap-growing-percent=300");
void program.exports.runProgram(process.argv.slice(2));
