import { isSecretName } from "./secret-names.js";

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
export const TOKEN = new RegExp(`(?<![\\w-])(?:${TOKEN_SHAPES.map((shape) => shape.source).join("|")})`, "g");
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)(?:[\w+/=\s:,]|\\[rn]|-(?!-)){16,}/g;
const CONNECTION =
  /\b((?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?|mssql|sqlserver|oracle)(?:\+\w{1,20})?:\/\/)[^\s"'`\\]+/g;
const USER_INFO = /:\/\/(?:[^\s/:@"'`]{0,200}:[^\s/"'`]{1,200}|\w{20,200})@/g;
const WEBHOOK = /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]+/g;
const AUTHORIZATION = /\b(Bearer|Basic) (?=[\w.~+/=-]{0,200}[\d=_-])[\w.~+/=-]{8,}/g;

/** A name that may be a secret's, unless it is part of a path. */
const CANDIDATE =
  /(?<![\w$/-])(?=[\w$-]*?(?:pass|pw|secret|token|key|cred|auth|dsn|salt|bearer|pin|otp|cookie|jwt|pat|sign))[\w$-]+/gi;

// The rest are tried at such a name. A text that starts with ` +` lies between two literals.
const LITERAL = /(?<quote>\\?["'`])(?! [+,])(?<value>(?:(?!\k<quote>)(?:[^\\\n]|\\.))+)\k<quote>/.source;
const TYPE = /: ?[\w.|[\] ]{1,30}| string /.source;
const METHOD = /\.(?:equals|startsWith|startswith|endsWith|endswith|toBe|toEqual)\(/.source;
const BINDING = String.raw`\s{0,8}(?:[!=]==?|is not|is|(?:${TYPE})?=|:=?|\|\||\?\?|or|${METHOD})\s{0,8}`;
/** `password = "x"`, `"token": "x"`, `env["SECRET"] !== "x"`, `getenv("SECRET", "x")`. */
const THEN_LITERAL = new RegExp(
  String.raw`(?:(?:\\?["'])?[\])]?${BINDING}[bfru]?|(?<=\(["'][\w-]+)["'], ?)${LITERAL}`,
  "dy",
);
/** `"x" === user.password`. */
const AFTER_LITERAL = /(?<=["'`](?<value>[^"'`\n]+)["'`] ?[!=]==? ?[\w$.]{0,200})/dy;
/** `pin === 1234`. */
const THEN_NUMBER = / ?[!=]?==? ?(?<value>\d{4,})(?![\w.-])/dy;
/** `API_TOKEN=x`, `?api_key=x`, `--token x`; but not a keyword argument, whose value is code. */
const THEN_WORD = /(?:(?<![(,]\s{0,40}[a-z_]+)=|(?<=--[\w-]+) (?!-))(?![=$])(?<value>[^\s"'`&;,()[\]{}<>\\]+)/dy;

/** Too short or too plain to be anyone's secret, such as the values that designs make up to test a length. */
export function isHarmless(value: string): boolean {
  return value.length < 4 || /^(.)\1*$|^(?:true|false|null|none|undefined|string|\$\{[^}]*\})$/i.test(value);
}

function redactBoundValues(text: string): string {
  let result = "";
  let done = 0;
  for (const { 0: name, index } of text.matchAll(CANDIDATE)) {
    if (index < done || !isSecretName(name)) continue;
    for (const pattern of [AFTER_LITERAL, THEN_LITERAL, THEN_NUMBER, THEN_WORD]) {
      pattern.lastIndex = pattern === AFTER_LITERAL ? index : index + name.length;
      const [start, end] = pattern.exec(text)?.indices?.groups?.value ?? [0, 0];
      if (start < done || isHarmless(text.slice(start, end))) continue;
      // A number becomes a text, so that the code still parses.
      result += text.slice(done, start) + (pattern === THEN_NUMBER ? `"${REDACTED}"` : REDACTED);
      done = end;
    }
  }
  return result + text.slice(done);
}

/** Hides secrets in prose, code or a log. Quotes stay, so that redacted code still parses. */
export function redactText(text: string): string {
  let result = text.replace(TOKEN, REDACTED).replace(AUTHORIZATION, `$1 ${REDACTED}`);
  if (result.includes("PRIVATE KEY")) result = result.replace(PRIVATE_KEY, `$1${REDACTED}`);
  if (result.includes("://")) {
    result = result.replace(CONNECTION, `$1${REDACTED}`).replace(USER_INFO, `://${REDACTED}@`);
    result = result.replace(WEBHOOK, `$1${REDACTED}`);
  }
  return redactBoundValues(result);
}
