import { expect, test } from "vitest";
import { goMod, summaryOf } from "./helpers.js";

const handlers = (...names) =>
  names.map((name) => `func ${name}(w http.ResponseWriter, r *http.Request) {}\n`).join("");
const spec = (body) =>
  `package shop\nimport ("net/http"; "net/http/httptest"; "testing")\nfunc TestIt(t *testing.T) {\n${body}\n}\n`;
const serve = (method, path) =>
  `Routes().ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(${method}, ${path}, nil))`;

test("net/http: patterns, subtrees, methods of a server, and tables of requests", async () => {
  const found = await summaryOf({
    "go.mod": goMod,
    "api.go": `package shop
import "net/http"
type server struct{}
func (s *server) add(w http.ResponseWriter, r *http.Request) {}
func logged(next http.HandlerFunc) http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) { next(w, r) } }
${handlers("show", "drop", "files")}
func Routes() http.Handler {
	s, mux := &server{}, http.NewServeMux()
	mux.HandleFunc("POST /orders", logged(s.add))
	mux.Handle("GET /orders/{id}", http.HandlerFunc(show))
	mux.HandleFunc("DELETE /orders/{id}", drop)
	mux.HandleFunc("/files/", files)
	return mux
}`,
    "table_test.go":
      spec(`for _, row := range []struct{ method, path string }{{http.MethodPost, "/orders"}, {"GET", "/orders/7"}} {
      ${serve("row.method", "row.path")}\n}`),
    "server_test.go": spec('server := httptest.NewServer(Routes())\nhttp.Get(server.URL + "/files/a/b.txt")'),
  });
  expect(found).toMatchObject({
    "server.add": "[POST /orders] table",
    show: "[GET /orders/{id}] table",
    drop: "[DELETE /orders/{id}]",
    files: "[ANY /files/*] server",
  });
});

test("a test that starts a server and uses the project's own client may request anything", async () => {
  const found = await summaryOf({
    "go.mod": goMod,
    "api.go": `package shop
import "net/http"
${handlers("health", "drop")}
func Routes() *http.ServeMux { mux := http.NewServeMux(); mux.HandleFunc("/health", health); mux.HandleFunc("/drop", drop); return mux }
func Drop(base string) { http.Get(base + "/drop") }`,
    "a_test.go": spec('server := httptest.NewServer(Routes())\nhttp.Get(server.URL + "/health")\nDrop(server.URL)'),
  });
  expect(found).toMatchObject({ health: "[ANY /health] a", drop: "[ANY /drop] ?a" });
});

test("chi: nested routes and mounted routers", async () => {
  const found = await summaryOf({
    "go.mod": goMod,
    "api.go": `package shop
import ("net/http"; "github.com/go-chi/chi/v5")
${handlers("show", "drop", "stats")}
func admin() chi.Router { r := chi.NewRouter(); r.Get("/stats", stats); return r }
func Routes() http.Handler {
	r := chi.NewRouter()
	r.Route("/orders", func(r chi.Router) {
		r.Get("/{id:[0-9]+}", show)
		r.With(nil).Delete("/{id}", drop)
	})
	r.Mount("/admin", admin())
	return r
}`,
    "a_test.go": spec(`${serve('"GET"', '"/orders/7"')}\n${serve('"GET"', '"/admin/stats"')}`),
  });
  expect(found).toMatchObject({
    show: "[GET /orders/{id:[0-9]+}] a",
    drop: "[DELETE /orders/{id}]",
    stats: "[GET /admin/stats] a",
  });
});

test("gin: groups that are passed on, with their middleware", async () => {
  const found = await summaryOf({
    "go.mod": goMod,
    "api.go": `package shop
import "github.com/gin-gonic/gin"
func show(c *gin.Context) {}
func drop(c *gin.Context) {}
func auth(c *gin.Context) {}
func orders(group *gin.RouterGroup) { group.GET("/:id", show); group.DELETE("/:id", drop) }
func Routes() *gin.Engine { r := gin.New(); api := r.Group("/api", auth); orders(api.Group("/orders")); return r }`,
    "a_test.go": spec(serve('"GET"', '"/api/orders/7"')),
  });
  expect(found).toMatchObject({
    show: "[GET /api/orders/:id] a",
    drop: "[DELETE /api/orders/:id]",
    auth: expect.stringMatching(/a$/),
  });
});

test("cobra: a test runs the command that it names", async () => {
  const found = await summaryOf({
    "go.mod": goMod,
    "cli.go": `package shop
import "github.com/spf13/cobra"
func push(cmd *cobra.Command, args []string) {}
func pull(cmd *cobra.Command, args []string) error { return nil }
func Root() *cobra.Command {
	root := &cobra.Command{Use: "shop"}
	root.AddCommand(&cobra.Command{Use: "push [remote]", Run: push}, &cobra.Command{Use: "pull", RunE: pull})
	return root
}`,
    "a_test.go":
      'package shop\nimport "testing"\nfunc TestIt(t *testing.T) { root := Root(); root.SetArgs([]string{"push"}); root.Execute() }',
  });
  expect(found).toMatchObject({ push: "[push] a", pull: "[pull] ?a" });
});

test("asynq and cron: being registered makes a function possible", async () => {
  const found = await summaryOf({
    "go.mod": goMod,
    "jobs.go": `package shop
import ("context"; "github.com/hibiken/asynq"; "github.com/robfig/cron/v3")
const TypeMail = "mail:send"
func mail(ctx context.Context, task *asynq.Task) error { return nil }
func sweep() {}
func Queue() *asynq.ServeMux { mux := asynq.NewServeMux(); mux.HandleFunc(TypeMail, mail); return mux }
func Clock() { c := cron.New(); c.AddFunc("@hourly", sweep); c.Start() }`,
    "a_test.go": 'package shop\nimport "testing"\nfunc TestIt(t *testing.T) { Queue() }',
  });
  expect(found).toMatchObject({ mail: "[mail:send] ?a", sweep: "[@hourly]" });
});

test("cobra: commands that are put together on load wait for a test that runs one", async () => {
  const spec = (name, body, imports = "") =>
    `package shop\nimport ("testing"; ${imports})\nfunc Test${name}(t *testing.T) { t.Run("", func(*testing.T) { ${body} }) }`;
  const found = await summaryOf({
    "go.mod": goMod,
    "cli.go": `package shop
import "github.com/spf13/cobra"
var root = &cobra.Command{Use: "shop"}
var pushCommand = &cobra.Command{Use: "push", Run: func(cmd *cobra.Command, args []string) { push() }}
func push() {}
func trim() {}
func init() { root.AddCommand(pushCommand) }
func Main() { root.Execute() }`,
    "helper_test.go": spec("Helper", "trim(); root.Flags()"),
    "main_test.go": spec("Program", "Main()"),
    "hook_test.go": spec("Hook", "pushCommand.Run(nil, nil)"),
    "value_test.go": spec("Value", "run := pushCommand.Run; run(nil, nil)"),
    "library_test.go": spec("Library", "fang.Start(nil, root)", '"github.com/charmbracelet/fang"'),
  });
  expect(found.push).toBe("?hook ?library ?main ?value");
});
