import { words } from "../../collections.js";
import type { Semantics } from "../semantics.js";
import { JavaScriptModules } from "./resolve/modules.js";

export const semantics: Semantics = {
  modules: (project) => new JavaScriptModules(project),
  isStatic: false,
  hidesNames: true,
  binders: words("bind call apply"),
  globalObjects: ["global", "globalThis", "window"],
  constructors: ["constructor"],
  allocator: "constructor",
  isImplicit: (name, has) =>
    /^(?:\[.*|to(?:Locale)?String|valueOf|toJSON|then|handleEvent)$/.test(name) ||
    (/^(?:next|return|throw)$/.test(name) && has("next")),
  isLibrary: (origin, dependencies) =>
    /^(?:Proxy|\w*Stream)$/.test(origin) || dependencies.has(/^(?:@[^/]+\/)?[^/.(]*/.exec(origin)?.[0] ?? ""),
  passiveBases:
    /(?:^|\.)(?:\w*Error|Object|Array|(?:Weak)?(?:Map|Set)|EventEmitter|EventTarget|Event|(?:node:)?events)$/,
  passiveDecorators: words("override deprecated readonly bind boundMethod autobind memoize Memoize"),
  collectionMethods: words(`get set add has delete clear push pop keys values entries forEach name message stack
    on once off emit addListener prependListener removeListener removeAllListeners`),
  elementMethods: words("get pop shift at find findLast"),
  sameElementsMethods: words("filter slice concat values sort toSorted reverse toReversed splice"),
  mixers: words("assign mixin extend merge setPrototypeOf inherits"),
};
