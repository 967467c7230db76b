import { createRequire } from "node:module";
import path from "node:path";

// Found by our own name, so that it holds from src/ and from any chunk of the bundle.
const require = createRequire(import.meta.url);
const manifestPath = require.resolve("test-insight/package.json");

/** The folder in which this package is installed. */
export const packageRoot: string = path.dirname(manifestPath);

export const packageVersion: string = (require(manifestPath) as { version: string }).version;
