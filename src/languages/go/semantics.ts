import { words } from "../../collections.js";
import type { Semantics } from "../semantics.js";
import { GoPackages } from "./packages.js";

const NONE: ReadonlySet<string> = new Set();
const OF_ERRORS = "Unwrap Is As Timeout Temporary";

/**
 * The methods that the standard library, and the usual encoders and flag parsers, look for. Those listed under another
 * method's name count only in a type that has that one too.
 */
const INTERFACES = Object.entries({
  "": `String GoString Format Error Read Write Close Seek ReadAt WriteAt ReadFrom WriteTo ReadByte WriteByte ReadRune
    WriteString ServeHTTP RoundTrip Scan Value Open Stat ReadDir Readdir Accept LogValue IsZero Equal`,
  Error: OF_ERRORS,
  // An embedded `error` is a field of that name, and brings the method.
  error: OF_ERRORS,
  Less: "Len Less Swap Push Pop",
  WriteHeader: "Header WriteHeader",
  Set: "Type IsBoolFlag",
  String: "Set",
  Deadline: "Deadline Done Err",
  Accept: "Addr",
  Open: "Glob ReadFile Sub ReadLink Lstat",
  Info: "Type",
  Type: "Info",
  Unlock: "Lock Unlock",
  WithAttrs: "Enabled Handle WithAttrs WithGroup",
  IsDir: "Name Size Mode ModTime IsDir Sys Info Type",
  LocalAddr: "LocalAddr RemoteAddr SetDeadline SetReadDeadline SetWriteDeadline",
  BlockSize: "Sum Reset Size BlockSize Encrypt Decrypt CryptBlocks",
  RoundTrip: "CloseIdleConnections",
  SetCookies: "Cookies SetCookies",
  ReadRune: "UnreadRune",
  ReadByte: "UnreadByte",
  Int63: "Int63 Seed Uint64",
  Public: "Public Sign",
}).map(([companion, methods]) => ({ companion, methods: words(methods) }));

/** The standard types that a wrapper embeds in order to replace some of their methods, with a companion that each has. */
const WRAPPED: Record<string, string> = {
  "net/http.ResponseWriter": "WriteHeader",
  "net/http.RoundTripper": "RoundTrip",
  "net/http.CookieJar": "SetCookies",
  "net.Conn": "LocalAddr",
  "net.PacketConn": "LocalAddr",
  "net.Listener": "Accept",
  "context.Context": "Deadline",
  "log/slog.Handler": "WithAttrs",
  "io/fs.FS": "Open",
  "io/fs.FileInfo": "IsDir",
  "io/fs.DirEntry": "IsDir",
  "os.FileInfo": "IsDir",
  "os.DirEntry": "IsDir",
  "hash.Hash": "BlockSize",
  "flag.Value": "Set",
  "sort.Interface": "Less",
  "sort.IntSlice": "Less",
  "sort.StringSlice": "Less",
  "sort.Float64Slice": "Less",
};

/** GORM and its like call these on the rows that they read and write, also on related ones. */
const FOR_DATABASES = /^(?:TableName|Gorm\w+|(?:Before|After)(?:Create|Save|Insert|Update|Delete|Find|Load))$/;

/** By how many parameters they have. A namesake with another number, like a logger's `Error`, is another method. */
const BY_PARAMETER_COUNT = [
  "String GoString Error Close Unwrap Len IsZero Accept Value Stat ReadByte ReadRune LogValue",
  "Read Write Open Value Stat ReadDir Readdir Scan Equal ReadFrom WriteTo WriteByte WriteString RoundTrip Set",
  "Format Seek ReadAt WriteAt WriteTo Scan ServeHTTP",
].map(words);

function takesAsStandard(name: string, count: number): boolean {
  return BY_PARAMETER_COUNT[count]?.has(name) || !BY_PARAMETER_COUNT.some((names) => names.has(name));
}

export const semantics: Semantics = {
  modules: (project, indexes) => new GoPackages(project, indexes),
  isStatic: true,
  overloadsOperators: true,
  constructors: [],
  stubFailure: /^recover$|Panic/,
  isDecoder: (name) => name.startsWith("Unmarshal") || FOR_DATABASES.test(name),
  isImplicit: (name, has, parameterCount = 0) =>
    /^(?:(?:Unm|M)arshal|Gob)/.test(name) ||
    FOR_DATABASES.test(name) ||
    (takesAsStandard(name, parameterCount) &&
      INTERFACES.some(({ companion, methods }) => methods.has(name) && (companion === "" || has(companion)))),
  brings: (base, method) => WRAPPED[base] === method,
  // Only other libraries have a host in their path. These standard ones call methods by reflection, or have wide interfaces.
  isLibrary: (origin) =>
    !/testify|go-cmp|gomega|gotest|quicktest|mock|\/is\./.test(origin) &&
    /^[\w-]+\.[\w.-]+\/|^(?:\w+\/template|net\/rpc|database\/sql|go\/ast|image)\b|\.(?:NewTokenDecoder|HandlerOptions)\b/.test(
      origin,
    ),
  // The standard library can give back the project's values only through its interfaces, and from its generic packages.
  isClosed: (origin, method) =>
    /^(?:regexp|strings|bytes|time|net\/url)\./.test(origin) ||
    (/^(?:(?:text|html)\/template|bufio|os|flag|log|testing|math\/\w+|encoding\/\w+)\./.test(origin) &&
      !INTERFACES.some(({ methods }) => methods.has(method))),
  passiveBases: /^(?![\w-]+\.[\w.-]+\/)/,
  passiveDecorators: NONE,
  collectionMethods: NONE,
  elementMethods: NONE,
  sameElementsMethods: NONE,
  mixers: NONE,
};
