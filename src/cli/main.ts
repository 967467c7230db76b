import module from "node:module";
import path from "node:path";
import { defaultCacheDir } from "../request/paths.js";

// From Node 22. It serves only what is loaded afterwards, and its default folder is one that all users share.
const { enableCompileCache } = module as { enableCompileCache?: (folder: string) => unknown };
if (!process.argv.includes("--no-cache")) enableCompileCache?.(path.join(defaultCacheDir(), "node"));

const { runProgram } = await import("./program.js");
await runProgram(process.argv.slice(2));
