import { longEscape, type Names, quoted } from "../../design/notation.js";
import type { Sent } from "../../design/routes/request.js";
import { VERBS } from "../../frameworks/entries/http/dialect.js";

/** Where a request is written. */
export interface Desk {
  names: Names;
  /** The expression for the application, or the variable that holds it. */
  app: string;
  /** The variable for the answer. */
  response: string;
}

/** How one kind of client sends a request, and reads its answer. */
export interface Client {
  send(sent: Sent, desk: Desk): string[];
  status(response: string): string;
  /** The condition that the answer's body holds a text, which is given as a literal. */
  holds(response: string, text: string, names: Names): string;
}

const MALFORMED = "{";
const JSON_TYPE = "application/json";

function literal(value: unknown, names: Names, isPython: boolean): string {
  const inner = (one: unknown): string => literal(one, names, isPython);
  if (typeof value === "string") return quoted(value, names.quote, isPython ? longEscape : undefined);
  if (Array.isArray(value)) return `[${value.map(inner).join(", ")}]`;
  if (typeof value === "object" && value !== null) {
    const key = (name: string): string => (isPython || !/^[a-z]\w*$/i.test(name) ? inner(name) : name);
    const entries = Object.entries(value)
      .map(([name, one]) => `${key(name)}: ${inner(one)}`)
      .join(", ");
    return isPython || entries === "" ? `{${entries}}` : `{ ${entries} }`;
  }
  return isPython
    ? ({ true: "True", false: "False", null: "None", undefined: "None" }[String(value)] ?? String(value))
    : String(value ?? null);
}

const script = (value: unknown, names: Names): string => literal(value, names, false);
const python = (value: unknown, names: Names): string => literal(value, names, true);

/** The second argument of `fetch`, with the comma before it. */
function fetchOptions({ method, body }: Sent, names: Names, more: string[] = []): string {
  const options = [
    ...(method === "GET" ? [] : [`method: ${script(method, names)}`]),
    ...(body && method !== "GET"
      ? [`headers: ${script({ "content-type": JSON_TYPE }, names)}`, `body: JSON.stringify(${script(body, names)})`]
      : []),
    ...more,
  ];
  return options.length > 0 ? `, { ${options.join(", ")} }` : "";
}

const FETCHED: Omit<Client, "send"> = {
  status: (response) => `${response}.status`,
  holds: (response, text) => `(await ${response}.text()).includes(${text})`,
};

export const supertest: Client = {
  send: ({ method, address, body }, { names, app, response }) => [
    `const ${response} = await ${names.external("supertest", "default")}(${app}).${method.toLowerCase()}(${script(address, names)})${body ? `.send(${script(body, names)})` : ""};`,
  ],
  status: (response) => `${response}.status`,
  holds: (response, text) => `${response}.text.includes(${text})`,
};

/** For a project without supertest: a server on a free port of this machine, for one request. */
export const listening: Client = {
  ...FETCHED,
  send(sent, { names, app, response }) {
    const server = `${response}Server`;
    return [
      `const ${server} = ${names.external("node:http", "createServer")}(${app}).listen(0, ${script("127.0.0.1", names)});`,
      `await ${names.external("node:events", "once")}(${server}, ${script("listening", names)});`,
      `const ${response} = await fetch(${script("http://127.0.0.1:", names)} + ${server}.address().port + ${script(sent.address, names)}${fetchOptions(sent, names, [`redirect: ${script("manual", names)}`])}).finally(() => ${server}.close());`,
    ];
  },
};

export const inject: Client = {
  send: ({ method, address, body }, { names, app, response }) => [
    `const ${response} = await ${app}.inject(${script({ method, url: address, ...(body && { payload: body }) }, names)});`,
  ],
  status: (response) => `${response}.statusCode`,
  holds: (response, text) => `${response}.body.includes(${text})`,
};

export const honoRequest: Client = {
  ...FETCHED,
  send: (sent, { names, app, response }) => [
    `const ${response} = await ${app}.request(${script(sent.address, names)}${fetchOptions(sent, names)});`,
  ],
};

/** `anyMethod` starts the call for a method that the client has no function for. It is given literals. */
function pythonClient(
  options: (sent: Sent, names: Names) => string[],
  text: string,
  anyMethod: (method: string, address: string) => string,
): Client {
  return {
    send(sent, { names, app, response }) {
      const [verb, address] = [sent.method.toLowerCase(), python(sent.address, names)];
      const start = VERBS.includes(verb) ? `${verb}(${address}` : anyMethod(python(sent.method, names), address);
      return [`${response} = ${app}.${[start, ...options(sent, names)].join(", ")})`];
    },
    status: (response) => `${response}.status_code`,
    holds: (response, wanted) => `(${wanted} in ${response}.${text})`,
  };
}

const keywordBody = ({ body, isForm, method }: Sent, names: Names): string[] =>
  body && method !== "GET" ? [`${isForm ? "data" : "json"}=${python(body, names)}`] : [];

export const flaskClient = pythonClient(
  keywordBody,
  "get_data(as_text=True)",
  (method, address) => `open(${address}, method=${method}`,
);
export const starletteClient = pythonClient(
  (sent, names) => [...keywordBody(sent, names), "follow_redirects=False"],
  "text",
  (method, address) => `request(${method}, ${address}`,
);
export const djangoClient = pythonClient(
  ({ body, isForm, method }, names) => {
    if (!body || method === "GET") return [];
    return [python(body, names), ...(isForm ? [] : [`content_type=${python(JSON_TYPE, names)}`])];
  },
  "content.decode()",
  (method, address) => `generic(${method}, ${address}`,
);

export const recorder: Client = {
  send({ method, address, body, isMalformed }, { names, app, response }) {
    const text = (value: string): string => quoted(value, '"', longEscape);
    const content = isMalformed ? MALFORMED : body && JSON.stringify(body);
    const reader = content ? `${names.external("strings", "NewReader")}(${text(content)})` : "nil";
    const request = `${names.external("net/http/httptest", "NewRequest")}(${text(method)}, ${text(address)}, ${reader})`;
    return [
      `${response} := ${names.external("net/http/httptest", "NewRecorder")}()`,
      `${app}.ServeHTTP(${response}, ${request})`,
    ];
  },
  status: (response) => `${response}.Code`,
  holds: (response, text, names) => `${names.external("strings", "Contains")}(${response}.Body.String(), ${text})`,
};
