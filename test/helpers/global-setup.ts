import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import path from "node:path";

/** Keeps the suite out of the user's own cache. */
export default function setup() {
  // On Linux Go's build cache would move along, and every run would compile the standard library again.
  if (process.platform === "linux") {
    process.env.GOCACHE ??= path.join(process.env.XDG_CACHE_HOME ?? path.join(homedir(), ".cache"), "go-build");
  }
  const cache = mkdtempSync(path.join(tmpdir(), "test-insight-cache-"));
  process.env.XDG_CACHE_HOME = cache;
  return () => rmSync(cache, { recursive: true, force: true, maxRetries: 3 });
}
