import { words } from "../../collections.js";
import type { FactorRule } from "../types.js";
import { describeCall, impact } from "./factor.js";

// Not `token`, `session`, `sign` or `role`: parsers, agents, arithmetic and markup use them as often.
const SECURITY_WORDS = words(`
  auth authenticate authenticated authentication authorize authorized authorise authorization authn authz oauth oidc saml
  login logout signin signup password passwd credential credentials permission permissions privilege acl rbac
  jwt csrf xsrf cors hmac encrypt decrypt sanitize sanitise otp totp mfa`);

/** It decides who may do what, or handles secrets. */
export const security: FactorRule =
  () =>
  ({ symbol, effects, nameWords }) => {
    if (effects.security) return impact("security", 2, describeCall(effects.security), effects.security);
    const word = nameWords.find((one) => SECURITY_WORDS.has(one));
    return word === undefined ? undefined : impact("security", 2, `its name has "${word}"`, symbol);
  };
