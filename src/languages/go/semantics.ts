import type { Semantics } from "../semantics.js";
import { GoPackages } from "./packages.js";

const NONE: ReadonlySet<string> = new Set();

/** The methods of the interfaces that the standard library, and the usual encoders and flag parsers, look for. */
const INTERFACE_METHODS = `String GoString Format Error Unwrap Is As Timeout Temporary Len Less Swap Push Pop Read Write
  Close Seek ReadAt WriteAt ReadFrom WriteTo ReadByte WriteByte ReadRune WriteString Flush ServeHTTP RoundTrip Header
  WriteHeader Hijack (?:Unm|M)arshal\\w* Gob\\w+ Scan Value Set Type IsBoolFlag Deadline Done Err Open Stat ReadDir Accept
  Addr Lock Unlock LogValue Enabled Handle WithAttrs WithGroup IsZero Equal`;

export const semantics: Semantics = {
  modules: (project, indexes) => new GoPackages(project, indexes),
  isStatic: true,
  constructors: [],
  implicitMethods: new RegExp(`^(?:${INTERFACE_METHODS.split(/\s+/).join("|")})$`),
  passiveBases: /^(?:sync|bytes|strings|time)\./,
  passiveDecorators: NONE,
  elementMethods: NONE,
  sameElementsMethods: NONE,
  mixers: NONE,
};
