import { createRequire } from "node:module";

/** Put in by the build: a hash of the sources and of the libraries that are bundled with them. */
declare const BUILD_ID: string | undefined;

/** False when the sources run as they are, as under the test runner. */
export const isBuilt: boolean = typeof BUILD_ID === "string";

const unbuiltId = `${process.pid} ${Date.now()}`;

/** Differs whenever the same text could give another index. Unbuilt sources trust no cache but their own process's. */
export function indexerVersion(): string {
  const { version } = createRequire(import.meta.url)("oxc-parser/package.json") as { version: string };
  // The arch decides byte order, and the engine how deep a file may nest.
  return [isBuilt ? BUILD_ID : unbuiltId, version, process.arch, process.versions.node.split(".")[0]].join(" ");
}
