import { type ExprId, type FileIndex, Op, Trait, Use } from "../file-index.js";
import { IndexBuilder } from "../index-builder.js";
import { CONFIGURED_JSX_RUNTIME, OWN_MODULE } from "../specifiers.js";
import { defineComponent } from "./component.js";
import { hashSymbols } from "./hash.js";
import { JSX_FACTORY } from "./jsx.js";
import { isComponentFile, type ParsedScript, parseJavaScript } from "./parse.js";
import { walkStatements } from "./statements.js";
import { Walk } from "./walk.js";

const DIRECTIVE =
  /@(?:jest-environment|vitest-environment|jsx|flow|ts-nocheck|ts-expect-error|ts-ignore)[\w-]*(?:[ \t]+[^\s*]+)?/g;
const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;

export async function indexJavaScript(path: string, text: string): Promise<FileIndex> {
  const script = await parseJavaScript(path, text);
  try {
    return indexScript(path, text, script);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return indexScript(path, text, { ...script, program: null, failure: "it is nested too deeply" });
  }
}

function indexScript(path: string, text: string, { program, comments, failure, lineAt }: ParsedScript): FileIndex {
  const b = new IndexBuilder(lineAt(text.length - 1));
  const w = new Walk(b, lineAt, text);
  if (!program) {
    salvageImports(w, text);
    return { ...b.finish([]), failure };
  }
  const directives = comments.flatMap(({ value }) => (value.includes("@") ? (value.match(DIRECTIVE) ?? []) : []));
  walkStatements(w, program.body);
  hashSymbols(w, program);
  if (isComponentFile(path)) defineComponent(w, path, text);
  if (w.usesJsx) bindJsxFactory(w, directives);
  bindOwnExports(b);
  const index = b.finish(directives);
  for (const { value } of index.exports) markExported(b, value);
  return index;
}

function markExported(b: IndexBuilder, value: ExprId): void {
  if (b.opOf(value) === Op.Definition) b.definitions[b.first(value)].traits |= Trait.Exported;
  if (b.opOf(value) === Op.Either) for (const option of [b.first(value), b.second(value)]) markExported(b, option);
}

/** A file that does not parse may use anything of what it seems to import, so none of that is called untested. */
function salvageImports(w: Walk, text: string): void {
  for (const { 1: specifier, index } of text.matchAll(SPECIFIER)) {
    const line = w.lineAt(index);
    const module = w.b.addImport({ specifier, name: "*", local: "", line, optional: true });
    w.b.note(module, Use.Load, line);
    w.b.note(module, Use.Value, line);
  }
}

/** In CommonJS, `exports.a()` calls the file's own export. */
function bindOwnExports(b: IndexBuilder): void {
  if (!b.strings.includes("exports") || b.topLevelBindings("exports")) return;
  const own = b.addImport({ specifier: OWN_MODULE, name: "*", local: "", line: 1, typeOnly: true });
  b.bindTopLevel("exports", own);
  if (b.strings.includes("module")) b.redefine(b.member(b.freeName("module"), "exports"), own);
}

function bindJsxFactory(w: Walk, directives: string[]): void {
  const { b } = w;
  const pragma = (name: string): string | undefined =>
    directives.find((one) => one.startsWith(`@${name} `))?.split(/\s+/)[1];
  const source = pragma("jsxImportSource")?.replace(/\/$/, "");
  const id = b.define("variable", JSX_FACTORY, null, 1, 1, Trait.Mentioned);
  const position = b.enter(id);
  const factory = pragma("jsx");
  if (factory) b.call(Op.Call, w.name(factory.split(".")[0]), [], 1);
  for (const runtime of factory ? [] : ["jsx-runtime", "jsx-dev-runtime"]) {
    const specifier = `${source ?? CONFIGURED_JSX_RUNTIME}/${runtime}`;
    const module = b.addImport({ specifier, name: "*", local: "", line: 1, optional: true });
    b.note(module, Use.Load, 1);
    for (const name of ["jsx", "jsxs", "jsxDEV"]) b.call(Op.Call, b.member(module, name), [], 1);
    b.use(b.member(module, "Fragment"), Use.Value, 1);
  }
  b.leave(position);
  b.bindTopLevel(JSX_FACTORY, b.exprOf(id));
}
