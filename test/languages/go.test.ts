import { expect, test } from "vitest";
import { manifests, reachIn } from "../helpers/reach.js";

const goTest = (body) => `package shop\n\nimport "testing"\n\nfunc TestIt(t *testing.T) {\n${body}\n}\n`;
const reach = (source, body, more = {}) =>
  reachIn({ ...manifests.go, "shop.go": `package shop\n\n${source}\n`, "shop_test.go": goTest(body), ...more });

test("reflection finds the methods whose names another file of the package spells", async () => {
  const source = `import "reflect"
func call(hook any, name string) { reflect.ValueOf(hook).MethodByName(name).Call(nil) }
type Flag struct{}
func (Flag) BeforeParse() {}
func (Flag) Describe() {}`;
  const parse = 'package shop\n\nfunc Parse() { call(Flag{}, "BeforeParse") }\n';
  expect(await reach(source, "Parse()", { "parse.go": parse })).toEqual({
    direct: "Parse",
    indirect: "call",
    possible: "Flag.BeforeParse",
    none: "Flag.Describe",
  });
});

test.each([
  [
    "a type that embeds an error is one",
    `type Failure struct{ error }
func (f Failure) Unwrap() error { return f.error }
type Gift struct{}
func (Gift) Unwrap() {}`,
    "_ = []any{Failure{}, Gift{}}",
    { possible: "Failure.Unwrap", none: "Gift.Unwrap" },
  ],
  [
    "the standard library looks for a file system's optional methods",
    `type Disk struct{}
func (Disk) Open(name string) {}
func (Disk) Glob(pattern string) {}
func (Disk) Wipe() {}
type Index struct{}
func (Index) Glob(pattern string) {}`,
    "_ = []any{Disk{}, Index{}}",
    { possible: "Disk.Glob Disk.Open", none: "Disk.Wipe Index.Glob" },
  ],
  [
    "a field of an alias for a struct holds a function",
    `type step = struct{ run func() }
func load() {}
func unused() {}
func Run(each func(func())) { for _, one := range []step{{run: func() { load() }}} { each(one.run) } }`,
    "Run(nil)",
    { direct: "Run", possible: "load", none: "unused" },
  ],
  [
    "an embedded type's methods are promoted, unless they are hidden",
    `type Base struct{}
func (Base) ID() {}
func (Base) Name() {}
type User struct{ Base }
func (*User) Name() {}`,
    "u := &User{}\nu.ID()\nu.Name()",
    { direct: "Base.ID User.Name", none: "Base.Name" },
  ],
  [
    "an interface is met by the created types that have all its methods",
    `type Shape interface { Area(); Side() }
type Square struct{}
func (Square) Area() {}
func (Square) Side() {}
type Circle struct{}
func (Circle) Area() {}
type Cube struct{}
func (Cube) Area() {}
func (Cube) Side() {}
func Measure(s Shape) { s.Area() }`,
    "Measure(Square{})\n_ = Circle{}",
    { direct: "Measure", indirect: "Square.Area", none: "Circle.Area Cube.Area Cube.Side Square.Side" },
  ],
  [
    "results, fields and ranges give the receiver",
    `type Line struct{}
func (l *Line) Price() {}
type Order struct{ lines []*Line }
func Load() (*Order, error) { return nil, nil }
func (o *Order) Total() { for _, line := range o.lines { line.Price() } }`,
    "order, _ := Load()\norder.Total()",
    { direct: "Load Order.Total", indirect: "Line.Price" },
  ],
  [
    "the standard library may call the methods of its interfaces",
    `import "sort"
type byName []string
func (b byName) Len() int { return 0 }
func (b byName) Less(i, j int) bool { return true }
func (b byName) Swap(i, j int) {}
func (b byName) First() {}
func Sort(names []string) { sort.Sort(byName(names)) }`,
    "Sort(nil)",
    { direct: "Sort", possible: "byName.Len byName.Less byName.Swap", none: "byName.First" },
  ],
  [
    "another library may call any exported method of what it is given",
    `import "example.org/tui"
type model struct{}
func (model) View() {}
func (model) reset() {}
func Run() { tui.Start(model{}) }`,
    "Run()",
    { direct: "Run", possible: "model.View", none: "model.reset" },
  ],
  [
    "a function in a field runs only if that field is called",
    `type Job struct{ start, stop func() }
func begin() {}
func end() {}
func New() *Job { return &Job{start: begin, stop: end} }
func (j *Job) Start() { j.start() }`,
    "New().Start()",
    { direct: "Job.Start New", possible: "begin", none: "end" },
  ],
  [
    "templates and decoders call methods",
    `import "encoding/json"
type Date struct{}
func (*Date) UnmarshalJSON([]byte) error { return nil }
type Page struct{ Dates []Date }
func (Page) Title() {}
func (Page) Footer() {}
func Load() string { json.Unmarshal(nil, &Page{}); return "<h1>{{ .Title }}</h1>" }`,
    "Load()",
    { direct: "Load", possible: "Date.UnmarshalJSON Page.Title", none: "Page.Footer" },
  ],
  [
    "a library's struct may call what is put in it",
    `import "example.org/cluster"
type keeper struct{}
func (*keeper) Reconcile() {}
func Options() cluster.Options { return cluster.Options{Keeper: &keeper{}} }`,
    "Options()",
    { direct: "Options", possible: "keeper.Reconcile" },
  ],
  [
    "init and initialisers run on load",
    "func table() int { return 1 }\nvar limit = table()\nfunc setUp() {}\nfunc init() { setUp() }\nfunc Unused() {}",
    "",
    { indirect: "init setUp table", none: "Unused" },
  ],
  [
    "a method with other parameters is another method",
    `type Closer interface { End(code int) }
type File struct{}
func (File) End(code int) {}
type Log struct{}
func (Log) End() {}
func (Log) Error(args ...any) {}
func (Log) String(code int) {}
func Finish(c Closer, err error) { c.End(1); println(err.Error()) }`,
    "Finish(File{}, nil)\n_ = Log{}",
    { direct: "Finish", indirect: "File.End", none: "Log.End Log.Error Log.String" },
  ],
  [
    "a table of structs without a name holds functions",
    `type Rule func()
func trim() {}
func fold() {}
func show() {}
func Clean(use func(Rule)) {
	steps := []struct { run func(); rule Rule; help func() }{{run: trim, rule: fold, help: show}}
	for _, step := range steps { step.run(); use(step.rule) }
}`,
    "Clean(nil)",
    { direct: "Clean", possible: "fold trim", none: "show" },
  ],
  [
    "what a constructor only keeps in a field waits for a call of that field",
    `type Menu struct { open, shut, both, other func() }
func NewMenu(open, shut, both func()) *Menu {
	if open == nil { return nil }
	return &Menu{open: open, shut: shut, both: both, other: both}
}
func (m *Menu) Open() { m.open(); m.other() }
func (m *Menu) Shut() { m.shut() }
type App struct{}
func (App) show() {}
func hide() {}
func blink() {}
func Start() *Menu { return NewMenu(App{}.show, func() { hide() }, blink) }`,
    "Start().Open()",
    { direct: "Menu.Open Start", indirect: "NewMenu", possible: "App.show blink", none: "Menu.Shut hide" },
  ],
  [
    "a namesake of a standard method has other parameters",
    "type Store struct{}\nfunc (Store) Open() {}\nfunc (Store) Write(key, value string) {}\nfunc (Store) Read(into []byte) {}",
    "_ = Store{}",
    { possible: "Store.Read", none: "Store.Open Store.Write" },
  ],
  [
    "a file server lists a folder",
    "type Folder struct{}\nfunc (Folder) Readdir(count int) {}\nfunc (Folder) Size() {}",
    "_ = Folder{}",
    { possible: "Folder.Readdir", none: "Folder.Size" },
  ],
])("%s", async (_, source, body, expected) => {
  expect(await reach(source, body)).toEqual(expected);
});

test("what only another platform's file calls is possible", async () => {
  const more = {
    "open_linux.go": "package shop\n\nfunc Open() { unix() }\n",
    "open_other.go": "//go:build !(linux || darwin)\n\npackage shop\n\nfunc Open() { other() }\n",
  };
  expect(await reach("func unix() {}\nfunc other() {}", "Open()", more)).toEqual({
    direct: "Open Open",
    indirect: "unix",
    possible: "other",
  });
});

test("a type that is declared for each platform satisfies an interface on all of them", async () => {
  const file = (tag) => `//go:build ${tag}

package shop

type mapped struct{}
func (mapped) Truncate() {}
func (mapped) Lock() {}
func Open() File { return mapped{} }
`;
  const more = { "mapped.go": file("linux"), "mapped_other.go": file("!linux") };
  expect(await reach("type File interface { Truncate(); Lock() }", "Open().Truncate()", more)).toEqual({
    direct: "Open Open mapped.Truncate mapped.Truncate",
    none: "mapped.Lock mapped.Lock",
  });
});

test("a struct passes a call of a wide interface on to the narrow one that it embeds", async () => {
  const source = `type Basic interface { Rename(); Remove() }
type Full interface { Basic; Chroot() }
type Memory struct{}
func (Memory) Rename() {}
func (Memory) Remove() {}
type Polyfill struct{ Basic }
func (Polyfill) Chroot() {}
func New() Full { return Polyfill{Memory{}} }`;
  expect(await reach(source, "New().Rename()")).toEqual({
    direct: "Memory.Rename New",
    none: "Memory.Remove Polyfill.Chroot",
  });
});

test("a library is not taken to call a builder's chained methods", async () => {
  const source = `import "example.org/kit"
type Query struct{}
func (q Query) Limit() Query { return q }
func (q Query) Describe() string { return "" }
func Register() { kit.Register(Query{}) }
func First() { Query{}.Limit().Describe() }`;
  expect(await reach(source, "Register()")).toEqual({
    direct: "Register",
    possible: "Query.Describe",
    none: "First Query.Limit",
  });
});
