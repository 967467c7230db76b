import type { Scanner } from "./contract.js";

/** A bare specifier resolves from this module, never from the analysed repository. */
export const loadScanner = (specifier: string): Promise<Scanner> => import(specifier);
