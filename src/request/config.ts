import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import type { JSONVisitor } from "jsonc-parser";
import { InputError } from "../errors.js";
import { faultsOf } from "./checks.js";
import { isInside, realPath } from "./paths.js";
import type { Config } from "./settings.js";
import { configShape } from "./shapes.js";

export const CONFIG_NAME = "test-insight.config.json";
const MAX_CONFIG_BYTES = 2 * 2 ** 20;

/** The config file in force. `chosen` is the `config` option. */
export function findConfig(root: string, chosen: string | false | undefined): string | null {
  if (chosen === false) return null;
  const file = path.resolve(root, chosen ?? CONFIG_NAME);
  if (!existsSync(file)) {
    if (chosen === undefined) return null;
    throw new InputError("config_not_found", `The config file ${chosen} does not exist. Check the path.`);
  }
  if (chosen === undefined && !isInside(root, realPath(file))) {
    throw invalid(file, "it is a link out of the analysed folder. To use it, name it with --config");
  }
  return file;
}

export async function readConfig(root: string, file: string): Promise<Config> {
  const value = await parse(file, readText(file));
  const faults = faultsOf(configShape, value);
  if (faults) throw invalid(file, faults);

  const config = value as Config;
  // The repository is untrusted, so it may not have us read, and quote in a message, the user's other files.
  for (const input of [config.coverage ?? [], config.results ?? [], config.baseline ?? []].flat()) {
    if (!isInside(root, realPath(path.resolve(root, input)))) {
      throw invalid(file, `${input} is outside the analysed folder. Pass such a file with a flag`);
    }
  }
  return config;
}

function readText(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_CONFIG_BYTES) throw invalid(file, "it must be a file of at most 2 MB");
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw invalid(file, `it cannot be read (${(error as NodeJS.ErrnoException).code}). Check its permissions`);
  }
}

async function parse(file: string, text: string): Promise<unknown> {
  if (text.includes("\0")) throw invalid(file, "it is not UTF-8 text. Save it as UTF-8");
  const jsonc = await import("jsonc-parser");
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const keys: Set<string>[] = [];
  const visitor: JSONVisitor = {
    onObjectBegin: () => void keys.push(new Set()),
    onObjectEnd: () => void keys.pop(),
    // A merge can leave two lists of waivers, and the second would silently replace the first.
    onObjectProperty(key, _offset, _length, line) {
      if (keys.at(-1)?.has(key)) throw invalid(file, `the key "${key}" is repeated at line ${line + 1}. Join the two`);
      keys.at(-1)?.add(key);
    },
    onError(error, _offset, _length, line, column) {
      const fault = jsonc
        .printParseErrorCode(error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase();
      throw invalid(file, `${fault} at line ${line + 1}, column ${column + 1}. It must be JSON; comments are allowed`);
    },
  };
  try {
    jsonc.visit(text, visitor, options);
    const value: unknown = jsonc.parse(text, [], options);
    return value === undefined ? {} : value;
  } catch (error) {
    throw error instanceof RangeError ? invalid(file, "it is nested too deeply") : error;
  }
}

function invalid(file: string, fault: string): InputError {
  return new InputError("invalid_config", `Invalid config file ${path.basename(file)}: ${fault}`);
}
