import { crc32 } from "node:zlib";

/*
 * The cache of one project:
 *
 *   table length | table checksum | table, as JSON and padded | one record after another
 */
const HEADER_BYTES = 8;

export interface CacheEntry {
  /** What `stat` said of the file; empty if that cannot be trusted to show an edit. */
  stamp: string;
  /** Of the file's content. */
  digest: string;
  record: Buffer;
  /** Of `record`. Missing until it is first written. */
  checksum?: number;
}

type Row = [path: string, stamp: string, digest: string, length: number, checksum: number];

export function packEntries(version: string, entries: ReadonlyMap<string, CacheEntry>): Buffer[] {
  const rows = [...entries].map(
    ([path, { stamp, digest, record, checksum }]): Row => [
      path,
      stamp,
      digest,
      record.length,
      checksum ?? crc32(record),
    ],
  );
  const json = Buffer.from(JSON.stringify({ version, rows }));
  const table = Buffer.concat([json, Buffer.alloc(-json.length & 3, " ")]);
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(table.length, 0);
  header.writeUInt32LE(crc32(table), 4);
  return [header, table, ...[...entries.values()].map((entry) => entry.record)];
}

/** The entries that are intact. A damaged table, or one of another version, gives none. */
export function unpackEntries(version: string, bytes: Buffer): Map<string, CacheEntry> {
  const entries = new Map<string, CacheEntry>();
  if (bytes.length <= HEADER_BYTES) return entries;
  let at = HEADER_BYTES + bytes.readUInt32LE(0);
  const table = bytes.subarray(HEADER_BYTES, at);
  if (table.length === 0 || crc32(table) !== bytes.readUInt32LE(4)) return entries;
  const written: { version: string; rows: Row[] } = JSON.parse(table.toString());
  if (written.version !== version) return entries;

  // A small file is read into a shared pool, where it need not start at a multiple of four.
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : Buffer.from(new Uint8Array(bytes).buffer);
  for (const [path, stamp, digest, length, checksum] of written.rows) {
    const record = aligned.subarray(at, at + length);
    at += length;
    if (record.length === length && crc32(record) === checksum) entries.set(path, { stamp, digest, record, checksum });
  }
  return entries;
}
