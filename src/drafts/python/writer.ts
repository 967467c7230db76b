import { compareText, words } from "../../collections.js";
import type { ErrorFacts } from "../../design/cases/expectation.js";
import { type Check, longEscape, type Names, quoted } from "../../design/notation.js";
import type { CodeSymbol } from "../../graph/types.js";
import { parseTree } from "../../languages/tree-sitter.js";
import { childOf, isWithin, parentOf } from "../../project/paths.js";
import { pathBetween } from "../style.js";
import { freeName, indented, Locals, oneLine, pascalCase, remarksOf, spaced, textOf } from "../text.js";
import {
  type Call,
  type DraftCase,
  type DraftWriter,
  OBSERVATIONS_VARIABLE,
  type Observation,
  type Site,
  type Suite,
} from "../types.js";
import { moduleOf } from "./modules.js";

const RESERVED =
  words(`and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield self result raised observe len list repr set str isinstance`);
const MAX_NAME = 70;

/** Without a `name`, the module itself. */
interface Import {
  module: string;
  name?: string;
  /** The folder from which a module of the project is imported. */
  root?: string;
  /** No test loads it yet, so loading it may fail. */
  isUntried?: boolean;
}

export class PythonWriter implements DraftWriter {
  readonly comment = "#";
  readonly path: string;
  readonly moveTo: string | undefined;
  readonly names: Names;
  private readonly usesClasses: boolean;
  private readonly locals = new Locals<Import>((name) => RESERVED.has(name));

  constructor(private readonly site: Site) {
    const { code, setup, stem, style, source } = site;
    const name = `test_${stem.toLowerCase()}_draft.py`;
    const { draftsDir } = code.request;
    this.path = childOf(draftsDir, name);
    // pytest runs a file wherever it is. The others need it below the folder that they start in.
    const isAtHome = setup.name === "pytest" || (!draftsDir.startsWith("../") && isWithin(setup.cwd, draftsDir));
    const beside =
      style.nearest?.workspace === source.workspace ? parentOf(style.nearest.path) : childOf(setup.cwd, "tests");
    this.moveTo = isAtHome ? undefined : childOf(beside, name);
    if (this.moveTo) this.path += ".txt";
    this.usesClasses = setup.name !== "pytest";
    this.names = {
      symbol: (symbol) => this.nameSymbol(symbol),
      external: (module, member) => this.locals.import(`${module} ${member}`, member, { module, name: member }),
      variable: (wanted) => this.locals.variable(wanted.replace(/(?<=[a-z])[A-Z]/g, "_$&").toLowerCase()),
      isCode: true,
      quote: style.quote,
    };
  }

  private isInWorkspace(): boolean {
    const { code, source } = this.site;
    const place = this.moveTo ?? this.path;
    return !place.startsWith("../") && code.project.classify(place).workspace === source.workspace;
  }

  private module(module: string): string {
    return this.locals.import(module, module, { module });
  }

  private nameSymbol({ name, file }: CodeSymbol): string {
    const { project, graph, reach } = this.site.code;
    const [first, ...members] = (name as string).split(".");
    const { root, name: module } = moduleOf(file, project);
    // pytest would collect an imported `test_x` or `TestX` as a test.
    const wanted = /^[tT]est/.test(first) ? `_${first}` : first;
    const isSure = (path: string): boolean =>
      project.byPath.get(path)?.kind === "test" ||
      (path.endsWith("/__init__.py") && reach.testsLoading(path).length > 0);
    const isUntried =
      !graph.importersOf(file.path).some(isSure) ||
      !this.isInWorkspace() ||
      !new RegExp(`^(?:def|async def|class) ${first}\\b`, "m").test(project.readText(file.path) ?? "");
    return [
      this.locals.import(`${module} ${first}`, wanted, { module, name: first, root, isUntried }),
      ...members,
    ].join(".");
  }

  private quoted(text: string): string {
    return quoted(text, this.site.style.quote, longEscape);
  }

  check({ actual, is, expected }: Check): string[] {
    const isSingleton = /^(?:None|True|False)$/.test(expected);
    if (!this.usesClasses)
      return [
        is === "instance"
          ? `assert isinstance(${actual}, ${expected})`
          : `assert ${actual} ${isSingleton ? "is" : "=="} ${expected}`,
      ];
    return [`self.assert${is === "instance" ? "IsInstance" : isSingleton ? "Is" : "Equal"}(${actual}, ${expected})`];
  }

  private made({ code, isAsync, isGenerator }: Call): string {
    return isAsync ? `${this.module("asyncio")}.run(${code})` : isGenerator ? `list(${code})` : code;
  }

  accept(call: Call, checks: Check[]): string[] {
    const isKept = checks.some(({ actual }) => /\bresult\b/.test(actual));
    return [`${isKept ? "result = " : ""}${this.made(call)}`, ...checks.flatMap((check) => this.check(check))];
  }

  refuse(call: Call, { symbol, outside = "Exception", message }: ErrorFacts): string[] {
    const dot = outside.lastIndexOf(".");
    const errorClass =
      symbol?.definition.kind === "class"
        ? this.nameSymbol(symbol)
        : dot < 0
          ? outside
          : this.names.external(outside.slice(0, dot), outside.slice(dot + 1));
    const guard = `with ${this.usesClasses ? "self.assertRaises" : `${this.module("pytest")}.raises`}(${errorClass})${message !== undefined ? " as raised" : ""}:`;
    const actual = `str(raised.${this.usesClasses ? "exception" : "value"})`;
    return [
      guard,
      `\t${this.made(call)}`,
      ...(message !== undefined ? this.check({ actual, is: "equal", expected: this.quoted(message) }) : []),
    ];
  }

  observe(call: Call, id: string): string[] {
    return [`observe(${this.quoted(id)}, lambda: ${this.made(call)})`];
  }

  observer(): string[] {
    const [ast, json, os] = ["ast", "json", "os"].map((name) => this.module(name));
    return [
      "def observe(case, call):",
      "\ttry:",
      "\t\tvalue = call()",
      '\t\tseen = {"kind": "none" if value is None else "text", "text": repr(value)}',
      "\texcept Exception as error:",
      '\t\tvalue, seen = None, {"kind": "error", "type": type(error).__name__, "text": str(error)}',
      "\ttry:",
      `\t\tif value is not None and ${ast}.literal_eval(seen["text"]) == value:`,
      '\t\t\tseen["kind"] = "literal"',
      "\texcept Exception:",
      "\t\tpass",
      `\twith open(${os}.environ["${OBSERVATIONS_VARIABLE}"], "a") as file:`,
      `\t\tfile.write(${json}.dumps({"id": case, **seen}) + "\\n")`,
    ];
  }

  expectObserved(call: Call, { kind, text, type = "" }: Observation): string[] {
    if (kind === "literal") return this.accept(call, [{ actual: "result", is: "equal", expected: text }]);
    if (kind === "text")
      return this.accept(call, [{ actual: "repr(result)", is: "equal", expected: this.quoted(text) }]);
    const actual = `raised.${this.usesClasses ? "exception" : "value"}.__class__.__name__`;
    return [
      ...this.refuse(call, { message: text }),
      ...this.check({ actual, is: "equal", expected: this.quoted(type) }),
    ];
  }

  private importLines(imports: [string, Import][]): string[] {
    const byModule = [...Map.groupBy(imports, ([, { module, name }]) => `${name ? "from" : "import"} ${module}`)];
    const rank = ([head, [[, { root }]]]: (typeof byModule)[number]): string =>
      `${root ? 2 : head.startsWith("from") ? 1 : 0}${head}`;
    return byModule
      .sort((a, b) => compareText(rank(a), rank(b)))
      .map(([head, named]) => {
        const clauses = named.map(([local, { module, name = module }]) =>
          local === name ? name : `${name} as ${local}`,
        );
        return head.startsWith("from") ? `${head} import ${clauses.sort().join(", ")}` : `import ${clauses[0]}`;
      });
  }

  private renderCase(one: DraftCase, prefix: string, taken: Set<string>): string[] {
    const slug = `${prefix} ${one.title}`
      .replace(/(?<![\w)])-(?=\d)/g, "minus ")
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("_");
    const name = freeName(`test_${slug}`.slice(0, MAX_NAME).replace(/_$/, ""), (other) => taken.has(other), "_");
    taken.add(name);
    const reason = one.todo && this.quoted(oneLine(one.todo));
    const skip =
      reason &&
      (this.usesClasses
        ? `@${this.module("unittest")}.skip(${reason})`
        : `@${this.module("pytest")}.mark.skip(reason=${reason})`);
    // A module that fails to load then fails its own tests, and not the collection of all.
    const imports = this.importLines(this.locals.usedIn(one.body).filter(([, { isUntried }]) => isUntried));
    const body = one.body.length > 0 ? spaced([imports, one.body]) : ["pass"];
    const parameters = [this.usesClasses ? "self" : [], one.fixtures ?? []].flat().join(", ");
    return [...remarksOf(one, "#"), ...(skip ? [skip] : []), `def ${name}(${parameters}):`, ...indented(body)];
  }

  /** Puts on the import path the folders that no existing test shows to be on it. */
  private pathLines(imports: [string, Import][]): string[] {
    const { setup, source, style } = this.site;
    const isTested = style.nearest?.workspace === source.workspace;
    const isKnown = (root: string): boolean =>
      this.isInWorkspace() &&
      (setup.importRoots.includes(root) || (isTested && source.workspace.importRoots.includes(root)));
    const roots = new Set(imports.flatMap(([, { root }]) => (root === undefined || isKnown(root) ? [] : root)));
    return [...roots].map((root) => {
      const relative = this.quoted(pathBetween(this.site, parentOf(this.moveTo ?? this.path), root));
      return `${this.module("sys")}.path.insert(0, str((${this.module("pathlib")}.Path(__file__).parent / ${relative}).resolve()))`;
    });
  }

  render(header: string[], preamble: string[], suites: Suite[]): string {
    const taken = new Set<string>();
    const blocks = suites.flatMap(({ target, cases }) => {
      const title = target.name ?? target.id;
      if (!this.usesClasses) return cases.map((one) => this.renderCase(one, title, taken));
      const base =
        this.site.setup.name === "django"
          ? this.names.external("django.test", "TestCase")
          : `${this.module("unittest")}.TestCase`;
      const name = freeName(`Test${pascalCase(title)}`, (other) => taken.has(other));
      taken.add(name);
      const own = new Set<string>();
      return [[`class ${name}(${base}):`, ...indented(spaced(cases.map((one) => this.renderCase(one, "", own))))]];
    });
    const code = spaced([preamble, ...blocks], 2);
    const paths = this.pathLines(this.locals.usedIn(code));
    const atTop = new Set(this.locals.usedIn(preamble).map(([local]) => local));
    const imports = this.locals
      .usedIn([...paths, ...code])
      .filter(([local, { isUntried }]) => !isUntried || atTop.has(local));
    const [outside, own] = [false, true].map((isOwn) =>
      this.importLines(imports.filter(([, { root }]) => (root !== undefined) === isOwn)),
    );
    return textOf(spaced([spaced([header, outside, paths, own]), code], 2), this.site.style.indent);
  }

  async parses(text: string): Promise<boolean> {
    return !(await parseTree("python", text)).failure;
  }
}
