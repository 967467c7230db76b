import { type Builtin, type Builtins, find, known } from "../../../design/evaluate/builtins.js";
import { contains } from "../../../design/evaluate/operators.js";
import type { Run } from "../../../design/evaluate/run.js";
import {
  dict,
  list,
  numberOf,
  object,
  scalar,
  textOf,
  UNKNOWN,
  type Value,
  type ValueOf,
} from "../../../design/evaluate/values.js";
import type { Stock } from "../../../design/inputs/sample.js";
import type { Check } from "../../../design/notation.js";
import { NIL } from "./semantics.js";
import { write } from "./text.js";

// Enough of net/http to follow a handler or a middleware from a request to its status, headers and body.

const STATUS: Record<string, number> = Object.fromEntries(
  Object.entries({
    200: "OK Created Accepted NonAuthoritativeInfo NoContent ResetContent PartialContent",
    301: "MovedPermanently Found SeeOther NotModified UseProxy _ TemporaryRedirect PermanentRedirect",
    400: `BadRequest Unauthorized PaymentRequired Forbidden NotFound MethodNotAllowed NotAcceptable ProxyAuthRequired
      RequestTimeout Conflict Gone LengthRequired PreconditionFailed RequestEntityTooLarge RequestURITooLong UnsupportedMediaType`,
    422: "UnprocessableEntity",
    429: "TooManyRequests",
    500: "InternalServerError NotImplemented BadGateway ServiceUnavailable GatewayTimeout",
  }).flatMap(([first, names]) => names.split(/\s+/).map((name, step) => [`Status${name}`, Number(first) + step])),
);

export function httpConstant(name: string): Value | undefined {
  return /^Method[A-Z]/.test(name) ? scalar(name.slice("Method".length).toUpperCase()) : known(find(STATUS, name));
}

function pointerTo(builtin: string, fields: Record<string, Value> = {}): Value {
  return { ...object(fields, builtin), pointer: true };
}

function entriesOf(header: Value | undefined): ValueOf<"dict"> | undefined {
  const entries = header?.kind === "object" ? header.fields.get("#entries") : undefined;
  return entries?.kind === "dict" ? entries : undefined;
}

function onHeader(act: (entries: ValueOf<"dict">, name: string, value: Value, run: Run) => Value | undefined): Builtin {
  return ({ self, args: [key, value], run }) => {
    const name = textOf(key)
      ?.toLowerCase()
      .replace(/(?<=^|-)[a-z]/g, (letter) => letter.toUpperCase());
    const entries = entriesOf(self);
    return entries && name && /^[\w-]+$/.test(name) ? act(entries, name, value, run) : undefined;
  };
}

function setHeader(replaces: boolean): Builtin {
  return onHeader((header, name, value, run) => {
    run.change(header);
    if (replaces || !header.entries.has(name)) header.entries.set(name, [scalar(name), value]);
    return NIL;
  });
}

function writeStatus(recorder: Value | undefined, code: Value, run: Run): Value | undefined {
  if (
    recorder?.kind !== "object" ||
    recorder.builtin !== "recorder" ||
    (numberOf(code) ?? 0) < 200 ||
    (numberOf(code) ?? 0) > 599
  )
    return undefined;
  run.change(recorder);
  if (!recorder.fields.has("#code")) recorder.fields.set("#code", code);
  return NIL;
}

export const HTTP: Builtins = {
  "net/http.HandlerFunc": ({ args: [handler] }) => (handler.kind === "function" ? handler : undefined),
  "net/http.StatusText": () => UNKNOWN,
  "net/http.Error": ({ args: [recorder, message, code], run }) => {
    const text = textOf(message);
    return writeStatus(recorder, code, run) && write(recorder, text === undefined ? UNKNOWN : scalar(`${text}\n`), run);
  },
  "net/http.NotFound": ({ args: [recorder], run }) =>
    writeStatus(recorder, scalar(404), run) && write(recorder, UNKNOWN, run),
  "net/http.Redirect": ({ args, run }) => writeStatus(args[0], args[3], run) && write(args[0], UNKNOWN, run),
  "next#ServeHTTP": ({ args, run }) => writeStatus(args[0], scalar(204), run),
  "recorder#WriteHeader": ({ self, args, run }) => writeStatus(self, args[0], run),
  "recorder#Header": ({ self }) => (self?.kind === "object" ? self.fields.get("#header") : undefined),
  "recorder#Write": ({ self, args: [bytes], run }) =>
    write(
      self,
      run.dialect.call("#convert", {
        args: [{ kind: "type", type: { kind: "string" } }, bytes],
        keywords: new Map(),
        self: undefined,
        run,
      }) ?? UNKNOWN,
      run,
    ),
  "header#Get": onHeader((header, name, _value, run) =>
    contains(header, scalar(name), run) ? header.entries.get(name)?.[1] : scalar(""),
  ),
  "header#Set": setHeader(true),
  "header#Add": setHeader(false),
  "header#Del": onHeader((header, name, _value, run) => {
    run.change(header);
    return scalar(header.entries.delete(name));
  }),
  "request#BasicAuth": ({ self }) => {
    const header = entriesOf(self?.kind === "object" ? self.fields.get("Header") : undefined);
    return header?.entries.has("Authorization") === false
      ? list([scalar(""), scalar(""), scalar(false)], "tuple")
      : undefined;
  },
  "request#Context": ({ self }) => (self?.kind === "object" ? self.fields.get("#context") : undefined),
  "request#WithContext": ({ self, args }) =>
    self?.kind === "object" ? { ...self, fields: new Map(self.fields).set("#context", args[0]) } : undefined,
  "context.Background": () => pointerTo("background"),
  "context.WithValue": () => pointerTo("context"),
  "background#Value": () => NIL,
  "background#Err": () => NIL,
};

const TEXT = { kind: "string" } as const;

export const HTTP_STOCK: Record<string, Stock> = {
  "context.Context": {
    code: (names) => `${names.external("context", "Background")}()`,
    value: () => pointerTo("background"),
  },
  "net/http.ResponseWriter": {
    code: (names) => `${names.external("net/http/httptest", "NewRecorder")}()`,
    value: () =>
      pointerTo("recorder", { "#text": scalar(""), "#header": pointerTo("header", { "#entries": dict([]) }) }),
  },
  "net/http.Handler": {
    code(names) {
      const http = (name: string): string => names.external("net/http", name);
      return names.isCode
        ? `${http("HandlerFunc")}(func(w ${http("ResponseWriter")}, _ *${http("Request")}) { w.WriteHeader(204) })`
        : "<a handler that answers 204>";
    },
    value: () => pointerTo("next"),
  },
  "*net/http.Request": {
    slots: [
      { name: "Method", type: TEXT },
      { name: "Path", type: { kind: "string", format: "route" } },
      { name: "Header", type: { kind: "map", key: TEXT, value: TEXT } },
    ],
    code(names, [method, path, header]) {
      const entries = header.slice(header.indexOf("{") + 1, -1).replace(/: ("(?:[^"\\]|\\.)*")(?=, |$)/g, ": {$1}");
      if (!entries && /^"\w+""\/[\w/.-]*"$/.test(method + path) && !path.includes("//"))
        return `${names.external("net/http/httptest", "NewRequest")}(${method}, ${path}, nil)`;
      const url = `&${names.external("net/url", "URL")}{Path: ${path}}`;
      return `&${names.external("net/http", "Request")}{Method: ${method}, URL: ${url}, Header: ${names.external("net/http", "Header")}{${entries}}}`;
    },
    value: ([Method, Path, entries]) =>
      pointerTo("request", {
        Method,
        URL: pointerTo("url", { Path, RawPath: scalar(""), RawQuery: scalar("") }),
        Header: pointerTo("header", { "#entries": entries }),
        ContentLength: scalar(0),
        "#context": pointerTo("background"),
      }),
  },
};
HTTP_STOCK["net/http.HandlerFunc"] = HTTP_STOCK["net/http.Handler"];

/** What a recorder shows of the response. */
export function responseChecks(actual: string, recorder: ValueOf<"object">, quote: (text: string) => string): Check[] {
  const facts: [string, Value | undefined][] = [
    ["Code", recorder.fields.get("#code")],
    ...[...(entriesOf(recorder.fields.get("#header"))?.entries ?? [])].map(([name, [, value]]): [string, Value] => [
      `Header().Get(${quote(String(name))})`,
      value,
    ]),
    ["Body.String()", recorder.fields.get("#text")],
  ];
  return facts.flatMap(([member, value]): Check[] =>
    value?.kind === "scalar"
      ? [
          {
            actual: `${actual}.${member}`,
            is: "equal",
            expected: typeof value.value === "string" ? quote(value.value) : `${value.value}`,
          },
        ]
      : [],
  );
}
