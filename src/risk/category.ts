import { words } from "../collections.js";
import { Trait } from "../languages/file-index.js";
import type { Category } from "../report/types/risk.js";
import { touchesData } from "./effects.js";
import { wordsOf } from "./subject.js";
import type { Subject } from "./types.js";

const MODEL_PATH = /(^|\/)(migrations?|alembic|entities)\/|(^|\/)models(\.py$|\/.*\.py$)|\.(model|entity)\.\w+$/;
const SERVICE_PATH = /(^|[/._-])(services?|domain|use-?cases?|controllers?|handlers?)([/._-])/;
const CONFIG_WORDS = words("config configuration settings env dotenv");
const CONCURRENCY_WORDS = words("retry backoff debounce throttle mutex semaphore concurrent parallel enqueue dequeue");

export function readsConfiguration({ effects, symbol }: Subject): boolean {
  return effects.environment !== undefined || wordsOf(symbol.definition.name).some((word) => CONFIG_WORDS.has(word));
}

/** What kind of code it is, which decides the kind of test it needs. The most specific kind wins. */
export function categorize(subject: Subject): Category {
  const { symbol, effects, nameWords } = subject;
  if (symbol.entry) return symbol.entry.kind === "schedule" ? "concurrency" : "entry_point";
  if (MODEL_PATH.test(symbol.file.path)) return "persistence_model";
  if (touchesData(effects) || effects.fileWrite || effects.process) {
    return "data_access";
  }
  if (effects.concurrency || nameWords.some((word) => CONCURRENCY_WORDS.has(word))) return "concurrency";
  if (readsConfiguration(subject)) return "configuration";
  if (subject.isPublic) return "public_api";
  const isMethod = (symbol.definition.traits & Trait.Member) !== 0;
  return isMethod || SERVICE_PATH.test(symbol.file.path) ? "service" : "utility";
}
