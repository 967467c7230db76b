import { describe, expect, test } from "vitest";
import { manifests, reachIn } from "../helpers/reach.js";

const goFunctions = (names) => names.map((name) => `func ${name}() {}`).join("\n");
const go = (source, body, more = {}) =>
  reachIn({
    ...manifests.go,
    "shop.go": `package shop\n\n${source}\n`,
    "shop_test.go": `package shop\n\nimport (\n"os"\n"testing"\n)\n\nfunc TestIt(t *testing.T) {\n${body}\n}\n`,
    ...more,
  });
const python = (source, body) =>
  reachIn({
    ...manifests.python,
    "lib.py": `${source}\n`,
    "test_lib.py": `import lib, pytest\n\ndef test_it():\n    ${body}\n`,
  });
const script = (source, body) =>
  reachIn({
    ...manifests.javascript,
    "lib.js": source,
    "lib.test.js": `import * as lib from "./lib.js";\ntest("works", () => { ${body} });`,
  });

describe("a branch behind a command-line flag", () => {
  const parser = `${goFunctions(["height", "quiet", "sort", "tail", "other"])}
const usage = "Usage:\\n --height --quiet --sort --tail"
func Parse(args ...string) {
  for _, arg := range args {
    switch arg {
    case "--height":
      height()
    case "-q", "--quiet":
      quiet()
    case "--sort":
      sort()
      fallthrough
    case "--tail":
      tail()
    default:
      other()
    }
  }
  print(usage)
}`;

  test.each([
    ["with its value", 'Parse("--height=4")', "height other tail", "quiet sort"],
    ["among other letters", 'Parse("-xq")', "other quiet tail", "height sort"],
    ["late in a long text", `Parse("${"word ".repeat(60)}--sort")`, "other sort tail", "height quiet"],
    ["in no way", "Parse()", "other tail", "height quiet sort"],
  ])("runs when the test gives it %s", async (_, body, indirect, none) => {
    expect(await go(parser, body)).toEqual({ direct: "Parse", indirect, none });
  });

  test.each([
    ["puts flags together", 'Parse("--" + t.Name())'],
    ["reads a file", "data, _ := os.ReadFile(t.Name())\nParse(string(data))"],
    ["names a folder of data", 'Parse(t.Name(), "testdata/cases")'],
  ])("may run for a test that %s", async (_, body) => {
    expect(await go(parser, body)).toEqual({ direct: "Parse", indirect: "height other quiet sort tail" });
  });

  test("runs when the code itself passes the flag on", async () => {
    expect(await go(`${parser}\nfunc Run() { Parse("--height", "4") }`, "Run()")).toEqual({
      direct: "Run",
      indirect: "Parse height other tail",
      none: "quiet sort",
    });
  });

  test.each([
    ["a key", 'lib.main(Object.keys({ "--help": true }))'],
    ["dashes that it chooses", 'lib.main([(short ? "-" : "--") + name])'],
    ["a file that the code reads", 'lib.main(["settings.ini"])'],
    ["a command line that the code fills in", 'lib.main(lib.line("a"))'],
  ])("may be given by %s", async (_, body) => {
    const source = `function help() {}
export function main(args) { if (args.includes("--help")) help(); }
export const line = (name) => name + " --help";`;
    expect((await script(source, body)).indirect).toBe("help");
  });

  test("may be cut short for getopt", async () => {
    const source = 'import getopt\ndef version(): pass\ndef main(flag):\n    if flag == "--version": version()';
    expect(await python(source, 'lib.main("--vers")')).toEqual({ direct: "main", indirect: "version" });
  });

  test("in Python, unless the condition may hold without it", async () => {
    const source = `${["a", "b", "c", "d", "e", "f"].map((name) => `def ${name}(): pass`).join("\n")}
def main(args, force=False):
    if "--all" in args: a()
    elif args[0] in ("-b", "--brief"): b()
    elif args[0] == "--count" or force: c()
    elif args[0] != "--dry": d()
    match args[0]:
        case "--edit" | "-e": e()
        case "--file": f()`;
    expect(await python(source, 'lib.main(["--file"])')).toEqual({ direct: "main", indirect: "c d f", none: "a b e" });
  });

  test("in JavaScript, unless a case falls through to it", async () => {
    const source = `${["a", "b", "c", "d", "e"].map((name) => `function ${name}() {}`).join("\n")}
export function main(args) {
  if (args.includes("--all")) a(); else e();
  switch (args[0]) {
    case "-b": case "--brief": { b(); break; }
    case "--count": c();
    case "--dry": d();
  }
}`;
    expect(await script(source, 'lib.main(["--count"])')).toEqual({ direct: "main", indirect: "c d e", none: "a b" });
  });
});

describe("a Go branch that tests a field or variable", () => {
  const source = `${goFunctions(["trace", "strict", "hook", "loose", "shown"])}
var debug, verbose bool
type Size struct { strict bool }
type Parser struct { strict bool; hook func(); Shown bool }
type Twin struct { strict bool; hook func(); Shown bool }
func (p *Parser) Run() {
  if verbose { trace() }
  if p.Shown { shown() }
  if !p.strict { loose() } else { strict() }
  if p.hook == nil { return }
  hook()
}`;
  const run = (setUp) => go(source, `var p Parser\n${setUp}\np.Run()`);

  test.each([
    ["nothing sets them", "", "", "hook strict trace"],
    ["they are only set to zero", "p = Parser{strict: false}\np.hook = nil", "", "hook strict trace"],
    ["another struct's field has the name", "_ = Size{true}\n_ = Size{strict: true}", "", "hook strict trace"],
    ["they are assigned", "p.strict = true\nverbose = true", "strict trace", "hook"],
    ["a literal names one", "p = Parser{hook: t.Fail}", "hook", "strict trace"],
    ["a literal lists them", "p = Parser{true, nil, false}", "strict", "hook trace"],
    ["their addresses are taken", "println(&p.strict, &verbose)", "strict trace", "hook"],
    ["another struct is converted", "p = Parser(Twin{strict: true})", "hook strict", "trace"],
  ])("when %s", async (_, setUp, reached, none) => {
    const indirect = `loose shown ${reached}`.trim().split(" ").sort().join(" ");
    expect(await run(setUp)).toEqual({ direct: "Parser.Run", indirect, none });
  });

  test.each([
    ["is embedded", '//go:embed banner.txt\nvar banner string\nfunc Run() { if banner != "" { a() } }', "Run()"],
    [
      "is an interface that holds false",
      "type O struct{ on any }\nfunc Run(o O) { if o.on != nil { a() } }",
      "Run(O{on: false})",
    ],
    [
      "is set in a map's key",
      "type O struct{ on bool }\nfunc Run(all map[O]int) { for o := range all { if o.on { a() } } }",
      "Run(map[O]int{{on: true}: 1})",
    ],
  ])("runs when it %s", async (_, code, body) => {
    expect(await go(`func a() {}\n${code}`, body)).toEqual({ direct: "Run", indirect: "a" });
  });

  test("runs when the variable has a value from the start, or is given one on load", async () => {
    const found = await go(
      `${goFunctions(["a", "b", "c"])}
var first = os.Getenv("A") != ""
var second bool
const third = false
func Run() {
  if first { a() }
  if second { b() }
  if third { c() }
}`,
      "Run()",
      { "init.go": "package shop\n\nfunc init() { second = true }\n" },
    );
    expect(found).toMatchObject({
      direct: expect.stringContaining("Run"),
      indirect: expect.stringMatching(/^a b/),
      none: "c",
    });
  });
});

test("what only a failing Go test runs is no evidence, unless the branch may end before it fails", async () => {
  const body = `if Total() != 1 {
  t.Errorf("got %s", Dump())
}
if Total() != 2 {
  if Known() { return }
  t.Fatal("wrong")
}`;
  const source = 'func Total() int { return 1 }\nfunc Dump() string { return "" }\nfunc Known() bool { return true }';
  expect(await go(source, body)).toEqual({ direct: "Known Total", none: "Dump" });
});

test("a `select` evaluates the channel of a case that would fail the test", async () => {
  const body = "select {\ncase err := <-Errors():\nt.Fatal(err)\ndefault:\n}";
  expect(await go("func Errors() chan error { return nil }", body)).toEqual({ direct: "Errors" });
});

describe("a method that only says it is not implemented", () => {
  const source = `class Base:
    def save(self): raise NotImplementedError
    def size(self): raise NotImplementedError
    def run(self, all=False):
        if all: self.save()
    def guess(self):
        try: return self.size()
        except NotImplementedError: return 0`;

  test.each([
    [
      "does not run in a test that passes",
      "lib.Base().run()",
      { direct: "Base.run", none: "Base.guess Base.save Base.size" },
    ],
    [
      "runs where the test expects that",
      "with pytest.raises(NotImplementedError): lib.Base().run(True)",
      { direct: "Base.run", indirect: "Base.save", none: "Base.guess Base.size" },
    ],
    [
      "runs where its caller catches that",
      "lib.Base().guess()",
      { direct: "Base.guess", indirect: "Base.size", none: "Base.run Base.save" },
    ],
  ])("%s", async (_, body, expected) => {
    expect(await python(source, body)).toEqual(expected);
  });

  const stub = "class Base:\n    def save(self): raise NotImplementedError\n";

  test.each([
    ["catches all errors", `${stub}def run():\n    try: Base().save()\n    except Exception: pass`, "lib.run()"],
    ["suppresses it", `${stub}def run():\n    with suppress(NotImplementedError): Base().save()`, "lib.run()"],
    ["is expected to fail", `${stub}def run(): Base().save()`, "pytest.xfail(); lib.run()"],
    [
      "raises an error of its own",
      `${stub.replace("NotImplementedError", "NotImplementedYet")}def run(): Base().save()`,
      "lib.run()",
    ],
  ])("may run in code that %s", async (_, code, body) => {
    expect(await python(code, body)).toEqual({ direct: "run", indirect: "Base.save" });
  });

  test("in Go, runs only where a panic is recovered", async () => {
    const stub =
      'type Leaf struct{}\nfunc (Leaf) Add() { panic("a leaf has no children") }\nfunc Fill(l Leaf, n int) { if n > 0 { l.Add() } }';
    expect(await go(stub, "Fill(Leaf{}, 0)")).toEqual({ direct: "Fill", none: "Leaf.Add" });
    expect(await go(stub, "defer func() { recover() }()\nFill(Leaf{}, 1)")).toEqual({
      direct: "Fill",
      indirect: "Leaf.Add",
    });
  });
});
