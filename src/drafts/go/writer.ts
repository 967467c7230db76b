import { compareText, words } from "../../collections.js";
import type { ErrorFacts } from "../../design/cases/expectation.js";
import { type Check, longEscape, type Names, quoted } from "../../design/notation.js";
import type { CodeSymbol } from "../../graph/types.js";
import { parseTree } from "../../languages/tree-sitter.js";
import { childOf, nameOf, parentOf, relativeTo } from "../../project/paths.js";
import { freeName, indented, Locals, namesUsedIn, oneLine, remarksOf, spaced, textOf } from "../text.js";
import {
  type Call,
  type DraftCase,
  type DraftWriter,
  OBSERVATIONS_VARIABLE,
  type Observation,
  type Site,
  type Suite,
} from "../types.js";

const RESERVED =
  words(`break case chan const continue default defer else fallthrough for func go goto if import interface
  map package range return select struct switch type var t err got got2 got3 got4 len new nil string int bool error`);
/** The end of a file's name limits it to a system or an architecture, and must do the same for its draft. */
const PLATFORM =
  /(?:_(?:aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows))?(?:_(?:386|amd64|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x|wasm))?(?=\.go$)/;
const TESTIFY = "github.com/stretchr/testify";

export class GoWriter implements DraftWriter {
  readonly comment = "//";
  readonly path: string;
  readonly moveTo: string;
  readonly names: Names;
  private readonly locals: Locals<string>;
  private readonly usesTestify: boolean;

  constructor(private readonly site: Site) {
    const { code, source, stem, style } = site;
    const name = `${stem.toLowerCase()}_draft${PLATFORM.exec(source.path)?.[0] ?? ""}_test.go`;
    // Go ignores a folder whose name starts with `_`, so the draft cannot stop `go build ./...` there.
    this.path = childOf(code.request.draftsDir, `_go/${name}`);
    this.moveTo = childOf(parentOf(source.path), name);
    this.locals = new Locals((one) => RESERVED.has(one) || this.isDeclared(one));
    this.usesTestify = style.nearest?.workspace === source.workspace && style.text.includes(`"${TESTIFY}/`);
    this.names = {
      symbol: (symbol) => this.nameSymbol(symbol),
      external: (module, member) =>
        `${this.package(module, nameOf(module.replace(/[/.]v\d+$/, "")).replace(/^go-|\W/g, ""))}.${member}`,
      variable: (wanted) => this.locals.variable(wanted),
      isCode: true,
      quote: '"',
    };
  }

  private isDeclared(name: string): boolean {
    const { code, source } = this.site;
    const symbol = code.graph.lookup(source.path, [name]);
    return !!symbol?.name && parentOf(symbol.file.path) === parentOf(source.path);
  }

  private package(path: string, name: string): string {
    return this.locals.import(path, name, path);
  }

  private nameSymbol({ name, file }: CodeSymbol): string {
    const dir = parentOf(file.path);
    if (dir === parentOf(this.site.source.path)) return name as string;
    const inModule = relativeTo(file.workspace.dir, dir);
    const path = inModule === "." ? `${file.workspace.name}` : `${file.workspace.name}/${inModule}`;
    return `${this.package(path, this.site.code.graph.indexOf(file.path)?.packageName ?? nameOf(dir))}.${name}`;
  }

  private quoted(text: string): string {
    return quoted(text, '"', longEscape);
  }

  private require(name: string, ...args: string[]): string[] {
    return [`${this.names.external(`${TESTIFY}/require`, name)}(${["t", ...args].join(", ")})`];
  }

  private failIf(condition: string, format: string, ...values: string[]): string[] {
    const failure =
      values.length > 0
        ? `t.Fatalf(${[this.quoted(format), ...values].join(", ")})`
        : `t.Fatal(${this.quoted(format)})`;
    return [`if ${condition} {`, `\t${failure}`, "}"];
  }

  check({ actual, is, expected }: Check): string[] {
    const label = actual.replaceAll("%", "%%");
    if (is === "something")
      return this.usesTestify
        ? this.require("NotNil", actual)
        : this.failIf(`${actual} == nil`, `${actual} is nil`.replaceAll("%", ""));
    if (is === "nothing")
      return this.usesTestify
        ? this.require("Nil", actual)
        : this.failIf(`${actual} != nil`, `${actual} is not nil`.replaceAll("%", ""));
    if (this.usesTestify) return this.require("EqualValues", expected, actual);
    const condition = expected === "true" ? `!${actual}` : expected === "false" ? actual : `${actual} != ${expected}`;
    return this.failIf(condition, `${label} = %#v, want %#v`, actual, expected);
  }

  /** The call, with a variable for each result in `kept`. */
  private made({ code, results, returnsError }: Call, kept: ReadonlySet<string>): string {
    const variables = [...results.map((name) => (kept.has(name) ? name : "_")), ...(returnsError ? ["err"] : [])];
    return variables.length === 0
      ? code
      : `${variables.join(", ")} ${variables.every((name) => name === "_") ? "=" : ":="} ${code}`;
  }

  accept(call: Call, checks: Check[]): string[] {
    const noError = (): string[] =>
      this.usesTestify ? this.require("NoError", "err") : this.failIf("err != nil", "unexpected error: %v", "err");
    const made = this.made(call, namesUsedIn(checks.map(({ actual }) => actual)));
    return [made, ...(call.returnsError ? noError() : []), ...checks.flatMap((check) => this.check(check))];
  }

  refuse(call: Call, { symbol, outside, message }: ErrorFacts, isThrown: boolean): string[] {
    if (isThrown) return this.panics(call, message);
    const made = this.made(call, new Set());
    const isVisible =
      symbol?.definition.kind === "variable" &&
      (/^\p{Lu}/u.test(symbol.name ?? "") || this.isDeclared(symbol.name ?? ""));
    const [, module, member] = /^(.+)\.([A-Z]\w*)$/.exec(outside ?? "") ?? [];
    const sentinel = isVisible ? this.nameSymbol(symbol) : module && this.names.external(module, member);
    const text = message === undefined ? undefined : this.quoted(message);
    if (this.usesTestify)
      return [
        made,
        ...(sentinel
          ? this.require("ErrorIs", "err", sentinel)
          : text
            ? this.require("EqualError", "err", text)
            : this.require("Error", "err")),
      ];
    if (sentinel)
      return [
        made,
        ...this.failIf(
          `!${this.names.external("errors", "Is")}(err, ${sentinel})`,
          "error = %v, want %v",
          "err",
          sentinel,
        ),
      ];
    return [
      made,
      ...(text
        ? this.failIf(`err == nil || err.Error() != ${text}`, "error = %v, want %q", "err", text)
        : this.failIf("err == nil", "want an error")),
    ];
  }

  private panics({ code }: Call, message: string | undefined): string[] {
    const text = message === undefined ? undefined : this.quoted(message);
    const check = text
      ? this.failIf(
          `got := ${this.names.external("fmt", "Sprint")}(recover()); got != ${text}`,
          "panic = %q, want %q",
          "got",
          text,
        )
      : this.failIf("recover() == nil", "want a panic");
    return ["defer func() {", ...indented(check), "}()", code];
  }

  private shown({ results, isPlain }: Call): string {
    return `${this.names.external("fmt", "Sprintf")}(${[this.quoted(results.map(() => (isPlain ? "%#v" : "%+v")).join(" ")), ...results].join(", ")})`;
  }

  observe(call: Call, id: string): string[] {
    const record = (kind: string, text: string): string =>
      `${this.observerName()}(${this.quoted(id)}, "${kind}", ${text})`;
    const failure = call.returnsError
      ? ["if err != nil {", `\t${record("error", "err.Error()")}`, "\treturn", "}"]
      : [];
    return [
      "defer func() { _ = recover() }()",
      this.made(call, new Set(call.results)),
      ...failure,
      record(call.isPlain ? "literal" : "text", this.shown(call)),
    ];
  }

  /** The probes of one package share its names. */
  private observerName(): string {
    return `observe_${this.site.stem}`;
  }

  observer(): string[] {
    const [os, marshal] = [this.package("os", "os"), this.names.external("encoding/json", "Marshal")];
    return [
      `func ${this.observerName()}(id, kind, text string) {`,
      `\tline, _ := ${marshal}(map[string]string{"id": id, "kind": kind, "text": text})`,
      `\tfile, _ := ${os}.OpenFile(${os}.Getenv("${OBSERVATIONS_VARIABLE}"), ${os}.O_APPEND|${os}.O_CREATE|${os}.O_WRONLY, 0600)`,
      "\tdefer file.Close()",
      "\tfile.Write(append(line, 10))",
      "}",
    ];
  }

  expectObserved(call: Call, { kind, text }: Observation): string[] {
    if (kind === "error") return this.refuse(call, { message: text }, false);
    if (kind === "literal" && !/^(?:[-+]Inf|NaN)$/.test(text))
      return this.accept(call, [{ actual: "got", is: "equal", expected: text }]);
    return this.accept(
      call,
      call.results.length > 0 ? [{ actual: this.shown(call), is: "equal", expected: this.quoted(text) }] : [],
    );
  }

  private renderCase(one: DraftCase): string[] {
    const skip = one.todo ? [`t.Skip(${this.quoted(oneLine(one.todo).replaceAll("%", "% "))})`] : [];
    return [
      ...remarksOf(one, "//"),
      `t.Run(${this.quoted(oneLine(one.title))}, func(t *${this.names.external("testing", "T")}) {`,
      ...indented([...skip, ...one.body]),
      "})",
    ];
  }

  render(header: string[], preamble: string[], suites: Suite[]): string {
    const { code: codebase, source } = this.site;
    const index = codebase.graph.indexOf(source.path);
    const taken = new Set<string>();
    const blocks = suites.map(({ target, cases }) => {
      const written = (target.name ?? "").replace(/[^\p{L}\d]+/gu, "_");
      const name = freeName(
        `Test${/^\p{Lu}/u.test(written) ? "" : "_"}${written}`,
        (one) => taken.has(one) || this.isDeclared(`${one}Draft`),
      );
      taken.add(name);
      return [
        `func ${name}Draft(t *${this.names.external("testing", "T")}) {`,
        ...indented(spaced(cases.map((one) => this.renderCase(one)))),
        "}",
      ];
    });
    const code = spaced([preamble, ...blocks]);
    const imports = this.locals.usedIn(code).sort((a, b) => compareText(a[1], b[1]));
    const groups = [false, true].map((isOutside) =>
      imports
        .filter(([, path]) => /^[^/]*\./.test(path) === isOutside)
        .map(([name, path]) => `${name === nameOf(path) ? "" : `${name} `}${this.quoted(path)}`),
    );
    const constraints = index?.directives.filter((line) => line.startsWith("//go:build ")) ?? [];
    return textOf(
      spaced([
        header,
        constraints,
        [`package ${index?.packageName}`],
        ["import (", ...indented(spaced(groups)), ")"],
        code,
      ]),
      "\t",
    );
  }

  async parses(text: string): Promise<boolean> {
    return !(await parseTree("go", text)).failure;
  }
}
