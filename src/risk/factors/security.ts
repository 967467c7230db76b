import { words } from "../../collections.js";
import type { FactorRule } from "../types.js";
import { sensitive } from "./sensitive.js";

// Not `token`, `session`, `sign` or `role`: parsers, agents, arithmetic and markup use them as often.
const SECURITY_WORDS = words(`
  auth authenticate authenticated authentication authorize authorized authorise authorization authn authz oauth oidc saml
  login logout signin signup password passwd credential credentials permission permissions privilege acl rbac
  jwt csrf xsrf cors hmac encrypt decrypt sanitize sanitise otp totp mfa`);

/** It decides who may do what, or handles secrets. */
export const security: FactorRule = sensitive("security", SECURITY_WORDS);
