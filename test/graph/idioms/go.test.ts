import { expect, test } from "vitest";
import { manifests, reachIn } from "../../helpers/reach.js";

const PACKAGES = `container/heap context encoding/json encoding/xml fmt io io/fs log/slog net/http net/http/httptest
  net/url os reflect sort`.split(/\s+/);
const importsFor = (source) =>
  PACKAGES.filter((path) => new RegExp(`\\b${path.split("/").at(-1)}\\.`).test(source))
    .map((path) => `import "${path}"\n`)
    .join("");

// In each of these `hit` really runs.
test.each([
  [
    "an interface's method expression",
    `type I interface{ Go() }
type A struct{}
func (A) Go() { hit() }
func F() { I.Go(A{}) }`,
    "F()",
  ],
  [
    "a type argument of a function that is not called there",
    `type A[T any] struct{}
func (A[T]) Go() { hit() }
func build[T any, M interface{ Go() }]() { var m M; m.Go() }
var F = build[int, A[int]]`,
    "F()",
  ],
  [
    "the zero value that a map gives",
    `type I interface{ Go() }
type A struct{}
func (A) Go() { hit() }
func F() { m := map[int]A{}; var i I = m[0]; i.Go() }`,
    "F()",
  ],
  [
    "the elements of a made slice",
    `type I interface{ Go() }
type A struct{}
func (A) Go() { hit() }
func F() { m := make([]A, 1); var i I = m[0]; i.Go() }`,
    "F()",
  ],
  [
    "the elements of a decoded field",
    `type A struct{}
func (*A) Go() { hit() }
type B struct{ As []*A \`json:"as"\` }
func F() { var b B; json.Unmarshal([]byte(\`{"as":[{}]}\`), &b); var i interface{ Go() } = b.As[0]; i.Go() }`,
    "F()",
  ],
  [
    "a method declared on an alias",
    `type A struct{}
type B = A
func (B) Go() { hit() }
func F() { var i interface{ Go() } = A{}; i.Go() }`,
    "F()",
  ],
  [
    "sort.Interface split over two types",
    `type L []int
func (L) Len() int { hit(); return 2 }
func (L) Swap(i, j int) { hit() }
type By struct{ L }
func (By) Less(i, j int) bool { return true }
func F() { sort.Sort(By{}) }`,
    "F()",
  ],
  [
    "a heap over a standard slice",
    `type H struct{ sort.IntSlice }
func (h *H) Push(x any) { hit() }
func (h *H) Pop() any { return hit() }
func F() { h := &H{sort.IntSlice{1}}; heap.Push(h, 1); heap.Pop(h) }`,
    "F()",
  ],
  [
    "a wrapper of a ResponseWriter",
    `type W struct{ http.ResponseWriter }
func (w W) Header() http.Header { hit(); return http.Header{} }
func F() { http.Error(W{httptest.NewRecorder()}, "", 400) }`,
    "F()",
  ],
  [
    "Unwrap by a ResponseController",
    `type W struct{ http.ResponseWriter }
func (w W) Unwrap() http.ResponseWriter { hit(); return w.ResponseWriter }
func F() { http.NewResponseController(W{httptest.NewRecorder()}).Flush() }`,
    "F()",
  ],
  [
    "FlushError by a ResponseController",
    `type W struct{ http.ResponseWriter }
func (w W) FlushError() error { hit(); return nil }
func F() { http.NewResponseController(W{httptest.NewRecorder()}).Flush() }`,
    "F()",
  ],
  [
    "a wrapper of a context",
    `type C struct{ context.Context }
func (C) Done() <-chan struct{} { hit(); return nil }
func F() { _, c := context.WithCancel(C{context.Background()}); c() }`,
    "F()",
  ],
  [
    "a wrapper of a slog.Handler",
    `type H struct{ slog.Handler }
func (H) Handle(context.Context, slog.Record) error { hit(); return nil }
func F() { slog.New(H{slog.Default().Handler()}).Info("") }`,
    "F()",
  ],
  [
    "a slog.Leveler",
    `type L struct{}
func (L) Level() slog.Level { hit(); return 0 }
func F() { slog.New(slog.NewTextHandler(io.Discard, &slog.HandlerOptions{Level: L{}})).Info("") }`,
    "F()",
  ],
  [
    "a wrapper of a file system",
    `type D struct{ fs.FS }
func (D) ReadFile(string) ([]byte, error) { hit(); return nil, nil }
func F() { fs.ReadFile(D{}, "a") }`,
    "F()",
  ],
  [
    "a wrapper of a FileInfo",
    `type I struct{ fs.FileInfo }
func (I) Name() string { hit(); return "" }
func F() { s, _ := os.Stat("."); fs.FormatFileInfo(I{s}) }`,
    "F()",
  ],
  [
    "a cookie jar",
    `type J struct{}
func (J) SetCookies(*url.URL, []*http.Cookie) {}
func (J) Cookies(*url.URL) []*http.Cookie { hit(); return nil }
type T struct{}
func (T) RoundTrip(*http.Request) (*http.Response, error) { return &http.Response{Header: http.Header{"Set-Cookie": {"a=b"}}}, nil }
func F() { (&http.Client{Jar: J{}, Transport: T{}}).Get("x://y") }`,
    "F()",
  ],
  [
    "a transport's CloseIdleConnections",
    `type T struct{ http.RoundTripper }
func (T) CloseIdleConnections() { hit() }
func F() { (&http.Client{Transport: T{}}).CloseIdleConnections() }`,
    "F()",
  ],
  [
    "a rune scanner",
    `type R struct{ n int }
func (r *R) Read([]byte) (int, error) { return 0, io.EOF }
func (r *R) ReadRune() (rune, int, error) { r.n++; if r.n > 1 { return ' ', 1, nil }; return '1', 1, nil }
func (r *R) UnreadRune() error { hit(); return nil }
func F() { var i int; r := &R{}; r.Read(nil); fmt.Fscan(r, &i) }`,
    "F()",
  ],
  [
    "an xml.TokenReader",
    `type R struct{}
func (R) Token() (xml.Token, error) { hit(); return nil, io.EOF }
func F() { var x int; xml.NewTokenDecoder(R{}).Decode(&x) }`,
    "F()",
  ],
  [
    "a loop over a value's methods",
    `type A struct{}
func (A) Go() { hit() }
func F() { v := reflect.ValueOf(A{}); for i := range v.NumMethod() { v.Method(i).Call(nil) } }`,
    "F()",
  ],
])("Go reaches %s", async (_, source, body) => {
  const { none } = await reachIn({
    ...manifests.go,
    "shop.go": `package shop\n${importsFor(source)}func hit() int { return 1 }\nfunc unused() {}\n${source}\n`,
    "shop_test.go": `package shop\nimport "testing"\nfunc TestIt(t *testing.T) { ${body} }\n`,
  });
  expect(none).toBe("unused");
});
