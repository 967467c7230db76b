import type { CodeSymbol } from "../graph/types.js";
import type { FoundGap } from "./types.js";

/** The same for the same code, wherever it stands and however it is laid out. */
export function codeHash({ definition }: CodeSymbol): string {
  return (definition.hash >>> 0).toString(36);
}

export function aspectOf(gap: FoundGap): string {
  return gap.aspect ?? gap.gap_type;
}

export function fingerprintOf(symbol: CodeSymbol, gap: FoundGap): string {
  return `${codeHash(symbol)}:${aspectOf(gap)}`;
}

export function splitFingerprint(fingerprint: string): { hash: string; aspect: string } {
  const colon = fingerprint.indexOf(":");
  return { hash: fingerprint.slice(0, colon), aspect: fingerprint.slice(colon + 1) };
}
