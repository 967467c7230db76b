import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

/*
 * V8's bytecode for the command's bundle, which saves a third of a short run:
 *
 *   checksum | bytecode
 *
 * The checksum covers the source and the engine too. V8 notices neither damage nor another source of equal length.
 */
const CHECKSUM_BYTES = 4;

function checksumOf(bytecode: Buffer, source: Buffer): number {
  return crc32(bytecode, crc32(source, crc32(`${process.versions.v8} ${process.arch} ${process.platform}`)));
}

/** Compiles a script with the bytecode in the first of these files that fits it and this engine. */
export function loadBytecode(filename: string, source: Buffer, files: string[]): Script | undefined {
  for (const file of files) {
    try {
      const bytes = readFileSync(file);
      const cachedData = bytes.subarray(CHECKSUM_BYTES);
      if (bytes.readUInt32LE() !== checksumOf(cachedData, source)) continue;
      const script = new Script(source.toString(), { filename, cachedData });
      if (!script.cachedDataRejected) return script;
    } catch {
      // It is missing or empty.
    }
  }
  return undefined;
}

/** Compiles all of a script's functions, not only those that this run will call, and keeps the bytecode if it can. */
export function saveBytecode(filename: string, source: Buffer, file: string): Script {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-lazy");
  // Under the same origin, V8 would hand back what it compiled lazily when it rejected other bytecode.
  const script = new Script(source.toString(), { filename, columnOffset: 1 });
  setFlagsFromString("--lazy");
  const bytecode = script.createCachedData();
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(checksumOf(bytecode, source));
  try {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, Buffer.concat([checksum, bytecode]));
  } catch {
    // The next run compiles it again.
  }
  return script;
}
