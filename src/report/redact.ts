import { words } from "../collections.js";
import { isSecretName } from "./secret-names.js";
import type { Report } from "./types/report.js";

export { isSecretName };

export const REDACTED = "[REDACTED]";

// Every repetition below is bounded, or can start only once in a run of its characters, so the time is linear.
const TOKEN_SHAPES = [
  /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}/,
  /xox[abeprs]-[A-Za-z0-9-]{10,}/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9]{16,}/,
  /sk-(?=[\w-]{0,60}[A-Za-z0-9]{20})[\w-]+/,
  /AIza[\w-]{35}|ya29\.[\w-]{20,}/,
  /(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{30,}|SG\.[\w-]{22}\.[\w-]{43}/,
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
];
const TOKEN = new RegExp(`(?<![\\w-])(?:${TOKEN_SHAPES.map((shape) => shape.source).join("|")})`, "g");
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)(?:[\w+/=\s:,]|\\[rn]|-(?!-)){16,}/g;
const CONNECTION =
  /\b((?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?|mssql|sqlserver|oracle)(?:\+\w{1,20})?:\/\/)[^\s"'`\\]+/g;
const USER_INFO = /:\/\/(?:[^\s/:@"'`]{0,200}:[^\s/"'`]{1,200}|\w{20,200})@/g;
const WEBHOOK = /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]+/g;
const AUTHORIZATION = /\b(Bearer|Basic) (?=[\w.~+/=-]{0,200}[\d=_-])[\w.~+/=-]{8,}/g;

const NAME = String.raw`(?<![\w$-])(?<name>-{0,2}[A-Za-z_$][\w$-]{0,80})`;
const LITERAL = String.raw`(?<quote>\\?["'\`])(?<value>(?:(?!\k<quote>)(?:[^\\\n]|\\.)){1,4000})\k<quote>`.replace(
  "\\`",
  "`",
);
const COMPARISON = "[!=]==?|is not|is|equals";
const TYPE = String.raw`(?:: ?[\w.|\[\] ]{1,30}| string )`;
const METHOD = String.raw`\.(?:equals|startsWith|startswith|endsWith|endswith|toBe|toEqual)\(`;
const BINDING = String.raw`\s{0,8}(?:${COMPARISON}|${TYPE}?=|:=?|\|\||\?\?|or|${METHOD})\s{0,8}`;
/** `password = "x"`, `"token": "x"`, `env["SECRET"] !== "x"`, `getenv("SECRET", "x")`. */
const NAME_THEN_LITERAL = new RegExp(
  String.raw`${NAME}(?=(?<between>(?:\\?["'])?[\])]?${BINDING}[bfru]?|(?<=\(["'][\w-]+)["'], ?)${LITERAL})`,
  "g",
);
const LITERAL_THEN_NAME = new RegExp(String.raw`${LITERAL} ?[!=]==? ?(?<name>[\w$.]{1,200})`, "g");
/** `API_TOKEN=x`, `--password=x`, `?api_key=x`, `--token x`. */
const BARE_ASSIGNMENT = new RegExp(
  String.raw`${NAME}(?=(?<between>=|(?<=--[\w-]+) (?!-))(?<value>[^\s"'\x60=&;,()[\]{}<>$\\][^\s"'\x60&;,()[\]{}<>\\]{0,4000}))`,
  "g",
);
const NUMBER_BINDING = new RegExp(String.raw`${NAME}(?=(?<between> ?[!=]?==? ?)(?<value>\d{4,40})\b)`, "g");
const HINT = /pass|pw|secret|token|key|cred|auth|dsn|salt|bearer|pin|otp|cookie|jwt|pat\b|signature/i;

/** Too short or too plain to be anyone's secret, such as the values that designs make up to test a length. */
function isHarmless(value: string): boolean {
  return value.length < 4 || /^(.)\1*$|^(?:true|false|null|none|nil|undefined|string|\$\{[^}]*\})$/i.test(value);
}

/** Hides what `pattern` finds after a secret-like name. It looks ahead, so that other names hide nothing from it. */
function redactBound(text: string, pattern: RegExp): string {
  let result = "";
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    const { name, between, quote = "", value } = match.groups as Record<string, string>;
    if (match.index < done || !isSecretName(name) || isHarmless(value)) continue;
    const start = match.index + name.length + between.length + quote.length;
    // Code must still parse, so a bare value becomes a text where a keyword argument or comparison may stand.
    const isCode = !quote && (pattern === NUMBER_BINDING || /^[a-z_]+$/.test(name));
    if (
      isCode &&
      pattern === BARE_ASSIGNMENT &&
      /[(,]\s*$/.test(text.slice(Math.max(0, match.index - 40), match.index))
    ) {
      continue;
    }
    result += text.slice(done, start) + (isCode && pattern === NUMBER_BINDING ? `"${REDACTED}"` : REDACTED);
    done = start + value.length;
  }
  return result + text.slice(done);
}

/** Hides secrets in prose, code or a log. Quotes stay, so that redacted code still parses. */
export function redactText(text: string): string {
  let result = text.replace(TOKEN, REDACTED);
  if (result.includes("PRIVATE KEY")) result = result.replace(PRIVATE_KEY, `$1${REDACTED}`);
  if (result.includes("://")) {
    result = result.replace(CONNECTION, `$1${REDACTED}`).replace(USER_INFO, `://${REDACTED}@`);
    result = result.replace(WEBHOOK, `$1${REDACTED}`);
  }
  result = result.replace(AUTHORIZATION, `$1 ${REDACTED}`);
  if (!HINT.test(result)) return result;
  result = [NAME_THEN_LITERAL, BARE_ASSIGNMENT, NUMBER_BINDING].reduce(redactBound, result);
  if (!result.includes("=")) return result;
  return result.replace(LITERAL_THEN_NAME, (whole, quote: string, value: string, name: string) =>
    isSecretName(name) && !isHarmless(value) ? quote + REDACTED + whole.slice(quote.length + value.length) : whole,
  );
}

/** Variables without which the printed command would not run as the project's own script does. */
const RUNNER_VARIABLE =
  /^(?:NODE_\w+|TS_NODE_\w+|BABEL_\w+|PYTHON\w+|PYTEST_\w+|DJANGO_SETTINGS_MODULE|GO[A-Z0-9]+|TZ|LANG|LC_\w+|DEBUG)$/;
const SETTING = /^(?:\d{0,5}|[a-z]{1,12}|\.{1,2}(?:\/[\w./-]*)?|[\w./-]+\.(?:json|ya?ml|toml|[cm]?[jt]s))$/;

/** Any variable may hold a secret, so a value is shown only when it is plainly a setting. */
function redactVariable(name: string, value: string): string {
  const isSetting = !isSecretName(name) && (RUNNER_VARIABLE.test(name) || SETTING.test(value));
  return isSetting ? redactText(value) : REDACTED;
}

export function redactArgv(argv: string[]): string[] {
  return argv.map((word, position) => {
    const [, name, value] = /^(-{0,2}[\w.-]+)=(.+)$/s.exec(word) ?? [];
    if (name && /^[A-Z_][A-Z\d_]*$/.test(name)) return `${name}=${redactVariable(name, value)}`;
    if (name && isSecretName(name) && !isHarmless(value)) return `${name}=${REDACTED}`;
    const flag = argv[position - 1] ?? "";
    const followsSecretFlag = /^--(?!no-)[\w-]+$/.test(flag) && isSecretName(flag) && !word.startsWith("-");
    return followsSecretFlag ? REDACTED : redactText(word);
  });
}

/** Fields that hold only paths, numbers or our own words. A changed path would name no file. */
const VERBATIM = words(`path old_path test_path target_path cwd move_to missed_lines missed_changed_lines fingerprint
  language category change reach evidence_level priority axis gap_type confidence cost kind need state files`);
/** Fields that join the report's lists. They change only for a token in a route's name, and then all alike. */
const IDS = words("id target targets symbol target_symbols ranking reaches via");

function redactField(key: string, value: unknown, owner: Record<string, unknown>): unknown {
  if (typeof value === "string") {
    if (VERBATIM.has(key)) return value;
    if (IDS.has(key)) return value.includes(" /") ? value.replace(TOKEN, REDACTED) : value;
    if (key !== "value") return redactText(value);
    const binding = `${owner.name} = `;
    return redactText(binding + value).slice(redactText(binding).length);
  }
  if (typeof value !== "object" || value === null) return value;
  if (key === "argv") return redactArgv(value as string[]);
  if (key === "env") {
    return Object.fromEntries(Object.entries(value).map(([name, text]) => [name, redactVariable(name, text)]));
  }
  if (Array.isArray(value)) return value.map((item) => redactField(key, item, owner));
  const record = value as Record<string, unknown>;
  let copy = record;
  for (const field in record) {
    const redacted = redactField(field, record[field], record);
    if (redacted === record[field]) continue;
    if (copy === record) copy = { ...record };
    copy[field] = redacted;
  }
  return copy;
}

/** The report with its secrets hidden. The given one is not changed, so its commands can still be run. */
export function redactReport(report: Report): Report {
  return redactField("", report, {}) as Report;
}
