import { Trait, UNKNOWN, Use } from "../file-index.js";
import { mixText } from "../hash.js";
import { type ScriptBlock, scriptBlocksOf } from "./parse.js";
import type { Walk } from "./walk.js";

/** A Vue or Svelte component may use each name that its markup mentions. */
export function defineComponent(w: Walk, path: string, text: string): void {
  const { b } = w;
  const markup = text.replace(/<(script|style)\b[\s\S]*?(?:<\/\1\s*>|$)/gi, "");
  const declared = b.exports.find((entry) => entry.name === "default");
  const id = b.define("variable", "template", "template", 1, b.definitions[0].endLine);
  b.definitions[id].value = UNKNOWN;
  b.definitions[id].hash = mixText(0, markup.replace(/\s+/g, " "));
  const position = b.enter(id);
  for (const word of new Set(markup.match(/[A-Za-z_$][\w$]*(?:-[a-z]\w*)*/g))) {
    const camel = word.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    for (const name of [word, camel, camel[0].toUpperCase() + camel.slice(1), word.replace(/^\$/, "")]) {
      if (b.topLevelBindings(name)) b.use(b.freeName(name), Use.Value, 1);
    }
    b.use(b.member(UNKNOWN, camel), Use.Value, 1);
  }
  if (declared) b.use(declared.value, Use.Value, 1);
  for (const script of scriptBlocksOf(text)) if (isInstanceScript(path, script.tag)) runWithComponent(w, script);
  b.leave(position);
  if (declared) declared.value = b.exprOf(id);
  else b.exports.push({ name: "default", value: b.exprOf(id) });
}

/** It runs for each instance of the component, and not when the file is loaded. */
function isInstanceScript(path: string, tag: string): boolean {
  return path.endsWith(".vue") ? /\ssetup\b/.test(tag) : !/\s(?:context=["']?)?module\b/.test(tag);
}

function runWithComponent(w: Walk, script: ScriptBlock): void {
  const { b } = w;
  const [first, last] = [w.line(script), w.lineAt(script.end)];
  b.adoptLoadTimeCode(first, last);
  b.definitions.forEach(({ kind, parent, line }, id) => {
    if (kind === "variable" && parent === 0 && id !== b.owner && line >= first && line <= last) {
      b.definitions[id].traits |= Trait.Mentioned;
      b.use(b.exprOf(id), Use.Read, line);
    }
  });
}
