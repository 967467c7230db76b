import { words } from "../../collections.js";
import type { FactorRule } from "../types.js";
import { sensitive } from "./sensitive.js";

// Not `balance`, `checkout`, `total` or `order`: load balancers, Git and plain counting use them as often.
const MONEY_WORDS = words(`
  pay payment payments payout payroll price prices pricing charge refund refunds invoice invoices billing tax taxes vat
  discount coupon fee fees currency money wallet withdraw deposit purchase subtotal`);

/** It computes or moves money. */
export const money: FactorRule = sensitive("money", MONEY_WORDS);
