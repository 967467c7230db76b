import { words } from "../../collections.js";
import type { ErrorFacts } from "../../design/cases/expectation.js";
import { type Check, type Names, quoted } from "../../design/notation.js";
import type { CodeSymbol } from "../../graph/types.js";
import { exportNameOf } from "../../languages/javascript/design/exports.js";
import { parseJavaScript } from "../../languages/javascript/parse.js";
import { nameOf } from "../../project/paths.js";
import { indented, Locals, oneLine, remarksOf, spaced, textOf } from "../text.js";
import {
  type Call,
  type DraftCase,
  type DraftWriter,
  OBSERVATIONS_VARIABLE,
  type Observation,
  type Site,
  type Suite,
} from "../types.js";
import { type Assertions, assertionsFor } from "./assertions.js";
import { type Layout, layoutOf } from "./layout.js";

const RESERVED =
  words(`arguments await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null package private protected public
  return static super switch this throw true try typeof var void while with yield module exports require process result call observe Map Set JSON Date Error TypeError RangeError`);
const RUNNER_NAMES = words("describe it test expect");
const MODULES: Record<string, string> = {
  vitest: "vitest",
  jest: "@jest/globals",
  "node:test": "node:test",
  playwright: "@playwright/test",
};

/** `name` is `default` for what a module itself is. */
interface Import {
  specifier: string;
  name: string;
}

export class ScriptWriter implements DraftWriter {
  readonly comment = "//";
  readonly path: string;
  readonly moveTo: string | undefined;
  readonly names: Names;

  private readonly layout: Layout;
  private readonly assertions: Assertions;
  private readonly locals = new Locals<Import>((name) => RESERVED.has(name) || RUNNER_NAMES.has(name));

  constructor(private readonly site: Site) {
    this.layout = layoutOf(site);
    this.path = this.layout.path;
    this.moveTo = this.layout.moveTo;

    this.names = {
      symbol: (symbol) => this.nameSymbol(symbol),
      external: (specifier, name) => {
        const wanted =
          name === "default" ? nameOf(specifier.replace(/^node:|\/strict$/g, "")).replace(/\W/g, "") : name;
        // Chai's `expect` may hide the runner's, which the draft then does not use.
        return RUNNER_NAMES.has(name) && specifier === "chai"
          ? this.shadow(specifier, name)
          : this.locals.import(`${specifier} ${name}`, wanted, { specifier, name });
      },
      variable: (wanted) => this.locals.variable(wanted),
      isCode: true,
      quote: site.style.quote,
    };
    this.assertions = assertionsFor(site, this.names, (name) => this.fromRunner(name));
  }

  private shadow(specifier: string, name: string): string {
    return this.locals.fixed(name, { specifier, name });
  }

  /** Jest and Mocha have globals. Vitest has them only if its config says so, and importing is never wrong. */
  private fromRunner(name: string): string {
    const { setup, style } = this.site;
    const specifier = MODULES[setup.name];
    const isGlobal = !specifier || (setup.name === "jest" && !style.text.includes(specifier));
    return isGlobal ? name : this.shadow(specifier, name);
  }

  private nameSymbol(symbol: CodeSymbol): string {
    const { layout } = this;
    const [root, ...members] = (symbol.name as string).split(".");
    const exported = exportNameOf(symbol, this.site) ?? root;
    const specifier = layout.specifierOf(symbol.file.path);
    const isWhole =
      exported === "=" || (layout.usesImport ? layout.isCommonJs(symbol.file.path) : exported === "default");
    const name = isWhole ? "default" : exported;
    const stem = nameOf(specifier)
      .replace(/\..*|\W/g, "")
      .replace(/^\d/, "_$&");
    const local = this.locals.import(
      `${specifier} ${name}`,
      root === "default" || (isWhole && exported !== "=") ? stem || "subject" : root,
      { specifier, name },
    );
    return [local, ...(isWhole && exported !== "=" ? [exported] : []), ...members].join(".");
  }

  private quoted(text: string): string {
    return quoted(text, this.site.style.quote);
  }

  check(check: Check): string[] {
    return [this.assertions.check(check)];
  }

  private made({ code, isGenerator }: Call): string {
    return isGenerator ? `[...${code}]` : code;
  }

  accept(call: Call, checks: Check[]): string[] {
    const isKept = checks.some(({ actual }) => /^result\b/.test(actual));
    const value = call.isAsync
      ? `await ${call.code}`
      : call.isGenerator && !isKept
        ? `Array.from(${call.code})`
        : this.made(call);
    return [`${isKept ? "const result = " : ""}${value};`, ...checks.flatMap((check) => this.check(check))];
  }

  refuse(call: Call, { symbol, outside, message, isText }: ErrorFacts): string[] {
    const isNamed = symbol && exportNameOf(symbol, this.site) !== undefined;
    return this.assertions.fails({
      action: `() => ${this.made(call)}`,
      promise: call.isAsync ? call.code : undefined,
      errorClass: isNamed ? this.nameSymbol(symbol) : outside,
      message: message ? this.quoted(message) : undefined,
      isText,
    });
  }

  observe(call: Call, id: string): string[] {
    return [`await observe(${this.quoted(id)}, () => ${this.made(call)});`];
  }

  observer(): string[] {
    const [append, isEqual] = [
      this.names.external("node:fs", "appendFileSync"),
      this.names.external("node:util", "isDeepStrictEqual"),
    ];
    return [
      "async function observe(id, call) {",
      "\tlet seen;",
      "\ttry {",
      "\t\tconst value = await call();",
      "\t\tconst text = JSON.stringify(value);",
      `\t\tif (text !== undefined) seen = { kind: ${isEqual}(JSON.parse(text), value) ? "literal" : text === "{}" ? "none" : "text", text };`,
      "\t} catch (error) {",
      '\t\tseen = { kind: "error", type: error.name, text: error.message };',
      "\t}",
      `\t${append}(process.env.${OBSERVATIONS_VARIABLE}, JSON.stringify({ id, ...seen }) + "\\n");`,
      "}",
    ];
  }

  expectObserved(call: Call, { kind, text }: Observation): string[] {
    // A function that is not async may still give a promise, which the probe has awaited.
    const awaited = { ...call, code: this.made(call), isAsync: true };
    if (kind === "error")
      return this.refuse(
        { ...awaited, code: call.isAsync ? call.code : `(async () => ${awaited.code})()` },
        { message: text },
      );
    const isPlain = kind === "literal" && !text.includes("__proto__");
    const check: Check = isPlain
      ? { actual: "result", is: /^[[{]/.test(text) ? "alike" : "equal", expected: text }
      : { actual: "JSON.stringify(result)", is: "equal", expected: this.quoted(text) };
    return [`const result = await ${awaited.code};`, ...this.check(check)];
  }

  private renderCase(one: DraftCase, test: string): string[] {
    const isAsync = one.isAsync || one.body.some((line) => /^(?:const \w+ = )?await /.test(line));
    const parameters = one.fixtures?.length ? `{ ${one.fixtures.join(", ")} }` : "";
    const head = `${test}${one.todo ? ".skip" : ""}(${this.quoted(oneLine(one.title))}, ${isAsync ? "async " : ""}(${parameters}) => {`;
    return [
      ...remarksOf(one, "//"),
      head,
      ...indented([...(one.todo ? [`// TODO: ${oneLine(one.todo)}`] : []), ...one.body]),
      "});",
    ];
  }

  /** An import at the top would load the module even though every case is skipped. */
  private withOwnImports(one: DraftCase): DraftCase {
    const imports = this.locals.usedIn(one.body).filter(([, { specifier }]) => specifier.startsWith("."));
    const lines = imports.map(
      ([local, { specifier, name }]) =>
        `const { ${local === name ? name : `${name}: ${local}`} } = await import(${this.quoted(specifier)});`,
    );
    return { ...one, body: [...lines, ...one.body], isAsync: true };
  }

  private renderImports(used: [string, Import][]): string[] {
    const bySpecifier = Map.groupBy(used, ([, { specifier }]) => specifier);
    const isLocal = ([specifier]: [string, unknown]): number => Number(specifier.startsWith("."));
    return [...bySpecifier]
      .sort((a, b) => isLocal(a) - isLocal(b))
      .flatMap(([specifier, imports]) => {
        const { usesImport } = this.layout;
        const whole = imports.find(([, { name }]) => name === "default")?.[0];
        const named = imports
          .filter(([local]) => local !== whole)
          .map(([local, { name }]) => (local === name ? name : `${name}${usesImport ? " as" : ":"} ${local}`));
        const clauses = [whole ?? [], named.length > 0 ? `{ ${named.sort().join(", ")} }` : []].flat();
        if (usesImport) return `import ${clauses.join(", ")} from ${this.quoted(specifier)};`;
        return clauses.map((clause) => `const ${clause} = require(${this.quoted(specifier)});`);
      });
  }

  render(header: string[], preamble: string[], suites: Suite[]): string {
    const { setup, style } = this.site;
    const isPlaywright = setup.name === "playwright";
    const prefersTest = setup.name !== "mocha" && /^\s*test\(/m.test(style.text) && !/^\s*it\(/m.test(style.text);
    const test = this.fromRunner(isPlaywright || prefersTest ? "test" : "it");
    const describe = isPlaywright ? `${test}.describe` : this.fromRunner("describe");
    const { obstacle } = this.site;
    const blocks = suites.map(({ target, cases }) => [
      `${describe}(${this.quoted(target.name ?? target.id)}, () => {`,
      ...indented(spaced(cases.map((one) => this.renderCase(obstacle ? this.withOwnImports(one) : one, test)))),
      "});",
    ]);
    const code = spaced([preamble, ...blocks]);
    const environment = /@(?:vitest|jest)-environment [\w-]+/.exec(style.text)?.[0];
    // Jest reads this from the file's first block comment only. A skipped case may lack a value, which must not stop a build.
    const lines = spaced([
      [
        ...(environment ? [`/** ${environment} */`] : []),
        ...header,
        ...(this.layout.isTyped ? ["// @ts-nocheck"] : []),
      ],
      this.renderImports(
        this.locals.usedIn(code).filter(([, { specifier }]) => !obstacle || !specifier.startsWith(".")),
      ),
      code,
    ]);
    return textOf(style.semicolons ? lines : lines.map((line) => line.replace(/;$/, "")), style.indent);
  }

  async parses(text: string): Promise<boolean> {
    return (await parseJavaScript(this.moveTo ?? this.path, text)).program !== null;
  }
}
