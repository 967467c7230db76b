import { words } from "../collections.js";

const SECRET_WORD = /(password|passwd|passphrase|passcode|secret|token|apikey|credentials?)$|^(pwd|dsn|salt|bearer)$/;
/** Words that mean a secret only at the end of a name, as in `DB_PASS`. */
const SECRET_ENDINGS = words("pass pw pin otp auth authorization cookie jwt pat signature secrets passwords");
const KEY_KINDS = words(`access account admin aes api app auth client crypto deploy encryption hmac jwt licence license
  master private service session shared sign signing ssh subscription webhook`);
const LOOKUP_KEYS = words(
  "cache context foreign group hash lookup map meta partition primary public query sort state storage",
);
/** A name that ends so describes a secret without holding one, as in `tokenType`. */
const DESCRIPTIONS = words(`at class column count dir enabled endpoint env error expires expiry field file format header
  index kind label len length limit message method mode name param path pattern policy prefix regex required scheme
  size state status suffix timeout title ttl type types uri url var`);
const QUESTIONS = words("has is max min needs num requires should use");

/** Whether a variable, property, flag or header of this name is likely to hold a secret. */
export function isSecretName(name: string): boolean {
  const member = name.slice(name.lastIndexOf(".") + 1);
  const parts = (member.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((part) => part.toLowerCase());
  const last = parts.at(-1);
  if (last === undefined || DESCRIPTIONS.has(last) || QUESTIONS.has(parts[0])) return false;
  if (SECRET_ENDINGS.has(last) || parts.some((part) => SECRET_WORD.test(part))) return true;
  const kind = parts[parts.lastIndexOf("key") - 1];
  if (kind === undefined) return false;
  // `STRIPE_KEY` is a secret where `rowKey` is not.
  return KEY_KINDS.has(kind) || (member.endsWith("_KEY") && !LOOKUP_KEYS.has(kind));
}
