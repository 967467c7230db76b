import { words } from "../collections.js";
import { isHarmless, REDACTED, redactText, TOKEN } from "./redact-text.js";
import { isSecretName } from "./secret-names.js";
import type { Report } from "./types/report.js";

export { isSecretName, REDACTED, redactText };

/** Variables without which the printed command would not run as the project's own script does. */
const RUNNER_VARIABLE =
  /^(?:NODE_\w+|TS_NODE_\w+|BABEL_\w+|PYTHON\w+|PYTEST_\w+|DJANGO_SETTINGS_MODULE|GO[A-Z0-9]+|TZ|LANG|LC_\w+|DEBUG)$/;
const SETTING = /^(?:\d{0,5}|[a-z]{1,12}|\.{1,2}(?:\/[\w./-]*)?|[\w./-]+\.(?:json|ya?ml|toml|[cm]?[jt]s))$/;

/** Any variable may hold a secret, so a value is shown only when it is plainly a setting. */
export function redactVariable(name: string, value: string): string {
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
  language category change reach evidence_level priority axis gap_type confidence cost kind need state tests`);
/** Fields that join the report's lists. They change only for a token in a route's name, and then all alike. */
const IDS = words("id target targets asserted_targets symbol target_symbols ranking reaches via");

function redactField(key: string, value: unknown, owner: Record<string, unknown>): unknown {
  if (typeof value === "string") {
    if (VERBATIM.has(key)) return value;
    if (IDS.has(key)) return value.includes(" /") ? value.replace(TOKEN, REDACTED) : value;
    if (key !== "value") return redactText(value);
    // A design's test data, whose name stands in another field.
    const binding = isSecretName(String(owner.name)) ? "secret = " : "";
    return redactText(binding + value).slice(binding.length);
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
