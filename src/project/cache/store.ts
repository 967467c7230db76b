import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import type { Request } from "../../request/types.js";
import { indexerVersion } from "./build-id.js";
import { type CacheEntry, packEntries, unpackEntries } from "./file-format.js";

const SUFFIX = ".test-insight-index";
/** Only files named like this are ever removed: the folder may be one that the user keeps other things in. */
const OURS = /\.test-insight-index(\.[\da-f-]+\.tmp)?$/;
const MAX_PROJECTS = 64;
const MAX_BYTES = 512 * 2 ** 20;
const MAX_AGE_MS = 30 * 24 * 3600_000;
/** A temporary file of this age was left by a run that was killed. */
const ABANDONED_MS = 10 * 60_000;

interface Stored {
  file: string;
  bytes: number;
  age: number;
}

/** One project's file in the cache folder. It is disposable, so no fault in reading or writing it is an error. */
export class CacheStore {
  private readonly version = indexerVersion();
  private readonly label: string;
  private readonly file: string;

  constructor(
    private readonly folder: string,
    { root, includeDirs, excludeDirs }: Pick<Request, "root" | "includeDirs" | "excludeDirs">,
  ) {
    const key = createHash("sha256").update(JSON.stringify([root, includeDirs, excludeDirs]));
    this.label = `${path
      .basename(root)
      .replace(/[^\w-]/g, "_")
      .slice(0, 40)}.`;
    this.file = path.join(folder, `${this.label}${key.digest("hex").slice(0, 16)}${SUFFIX}`);
  }

  /** `borrowed` entries come from a checkout elsewhere, as when CI restores the cache under another path. */
  load(): { entries: Map<string, CacheEntry>; borrowed: boolean } {
    const borrowed = !fs.existsSync(this.file);
    try {
      const file = borrowed ? this.likelySibling() : this.file;
      if (file) return { entries: unpackEntries(this.version, fs.readFileSync(file)), borrowed };
    } catch {
      // Every file is parsed again.
    }
    return { entries: new Map(), borrowed };
  }

  private likelySibling(): string | undefined {
    const files = this.stored()
      .map((it) => it.file)
      .filter((file) => file.endsWith(SUFFIX));
    return files.length === 1 ? files[0] : files.find((file) => path.basename(file).startsWith(this.label));
  }

  /** The bytes go out on another thread while the analysis goes on. The rename makes them appear whole or not at all. */
  async save(entries: ReadonlyMap<string, CacheEntry>): Promise<void> {
    const temporary = `${this.file}.${randomUUID()}.tmp`;
    try {
      fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      const descriptor = fs.openSync(temporary, "wx", 0o600);
      try {
        await promisify(fs.writev)(descriptor, packEntries(this.version, entries));
      } finally {
        fs.closeSync(descriptor);
      }
      fs.renameSync(temporary, this.file);
      this.prune();
    } catch {
      await fs.promises.unlink(temporary).catch(() => {});
    }
  }

  /** Marks it as in use, so that it is among the last to be pruned. */
  async touch(): Promise<void> {
    await fs.promises.utimes(this.file, new Date(), new Date()).catch(() => {});
  }

  /** Most recently used first. */
  private stored(): Stored[] {
    const names = fs.readdirSync(this.folder).filter((name) => OURS.test(name));
    const files = names.flatMap((name) => {
      const file = path.join(this.folder, name);
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      return stats ? [{ file, bytes: stats.size, age: Date.now() - stats.mtimeMs }] : [];
    });
    return files.sort((a, b) => a.age - b.age);
  }

  private prune(): void {
    let [count, total] = [0, 0];
    for (const { file, bytes, age } of this.stored()) {
      const isTemporary = !file.endsWith(SUFFIX);
      const isSurplus = count >= MAX_PROJECTS || total + bytes > MAX_BYTES || age > MAX_AGE_MS;
      if (isTemporary ? age > ABANDONED_MS : isSurplus && file !== this.file) fs.rmSync(file, { force: true });
      else if (!isTemporary) [count, total] = [count + 1, total + bytes];
    }
  }
}
