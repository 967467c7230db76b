import { expect, test } from "vitest";
import { analyzeFiles, manifests, reachIn, testsIn } from "../helpers/reach.js";

const spec = (body, imports = 'import * as lib from "./lib";') => `${imports}\ntest("works", async () => { ${body} });`;
const reach = (source, body, more = {}) =>
  reachIn({ ...manifests.javascript, "lib.ts": source, "lib.test.ts": spec(body), ...more });

test.each([
  [
    "a local name hides a function of the file",
    "function tax() {} export function gross(tax) { return tax(); }",
    "lib.gross(() => 1)",
    { direct: "gross", none: "tax" },
  ],
  [
    "an override runs only where its class is created",
    `export class Base { run() { return this.step(); } step() {} }
     export class Fast extends Base { step() {} } export class Slow extends Base { step() {} }`,
    "new lib.Fast().run()",
    { direct: "Base.run", indirect: "Fast.step", none: "Base.step Slow.step" },
  ],
  [
    "super and inherited constructors",
    `class A { constructor() {} size() {} } class B extends A { size() { return super.size(); } } export class C extends B {}`,
    "new lib.C().size()",
    { direct: "A.constructor B.size", indirect: "A.size" },
  ],
  [
    "reading runs the getter, and assigning the setter",
    "export class Cart { get total() { return 1; } set note(text) {} get note() { return 1; } clear() {} }",
    "const cart = new lib.Cart(); cart.total; cart.note = 'a'; typeof cart.clear;",
    { direct: "Cart.note Cart.total", none: "Cart.clear Cart.note" },
  ],
  [
    "return types, fields and collections give the receiver",
    `class Line { price() {} } class Other { price() {} } new Other();
     class Order { lines: Line[] = [new Line()]; total() { for (const line of this.lines) line.price(); } }
     export async function load(): Promise<Order> { return new Order(); }`,
    "(await lib.load()).total()",
    { direct: "Order.total load", indirect: "Line.price", none: "Other.price" },
  ],
  [
    "an unknown receiver matches by name, among created classes",
    "export class A { save() {} } export class B { save() {} } export function keep(thing) { thing.save(); }",
    "lib.keep(new lib.A())",
    { direct: "keep", possible: "A.save", none: "B.save" },
  ],
  [
    "an interface is met by name as well as by `implements`",
    `interface Store { put(): void } export class Disk implements Store { put() {} } export class Duck { put() {} }
     export function write(store: Store) { store.put(); }`,
    "lib.write(new lib.Disk()); lib.write(new lib.Duck())",
    { direct: "write", indirect: "Disk.put", possible: "Duck.put" },
  ],
  [
    "a record's functions are reached by name",
    "export const api = { list() {}, admin: { drop() {}, count: () => 1 } };",
    "lib.api.list(); lib.api.admin.count()",
    { direct: "api.admin.count api.list", none: "api.admin.drop" },
  ],
  [
    "a record that is handed to a library may have any of them called",
    'import { serve } from "kit"; const hooks = { open() {}, close() {} }; export function start() { serve(hooks); }',
    "lib.start()",
    { direct: "start", possible: "hooks.close hooks.open" },
  ],
  [
    "a table of functions is called through",
    "function a() {} function b() {} function c() {} const table = { a, b }; export function pick(key) { table[key](); }",
    "lib.pick('a')",
    { direct: "pick", indirect: "a b", none: "c" },
  ],
  [
    "a computed method name is bounded by its prefix",
    "export class Walker { walk(type) { this['visit' + type](); } visitCall() {} reset() {} }",
    "new lib.Walker().walk('Call')",
    { direct: "Walker.walk", possible: "Walker.visitCall", none: "Walker.reset" },
  ],
  [
    "copying fields by key calls no method",
    "export class Row { copy(keys) { const out = {}; for (const key of keys) out[key] = this[key]; } save() {} }",
    "new lib.Row().copy([])",
    { direct: "Row.copy", none: "Row.save" },
  ],
  [
    "a callback that is called is reached, and one that is kept is possible",
    `function now() {} function later() {} const kept = [];
     function run(fn) { fn(); } function keep(fn) { kept.push(fn); } export function main() { run(now); keep(later); }`,
    "lib.main()",
    { direct: "main", indirect: "keep now run", possible: "later" },
  ],
  [
    "an initialiser runs on load, but what it returns waits for its variable",
    "function log() {} function logger() { return () => log(); } export const unused = logger(); export function main() {}",
    "lib.main()",
    { direct: "main", indirect: "logger", none: "log" },
  ],
  [
    "what an initialiser registers is possible for those who use the registry",
    `const actions = []; const idle = []; function register(action) { actions.push(action); } function park(action) { idle.push(action); }
     export const save = register({ run() {} }); export const drop = park({ run() {} });
     export function runAll() { for (const action of actions) action.run(); }`,
    "lib.runAll()",
    { direct: "runAll", indirect: "park register", possible: "save.run", none: "drop.run" },
  ],
  [
    "a library may call the methods of its subclass",
    'import { Stream } from "kit"; export class Upper extends Stream { _transform() {} } export class Lower extends Stream { _transform() {} }',
    "new lib.Upper()",
    { possible: "Upper._transform", none: "Lower._transform" },
  ],
  [
    "binding a method does not call it",
    "export class Form { constructor() { this.send = this.send.bind(this); this.reset = this.reset.bind(this); } send() {} reset() {} }",
    "new lib.Form().send()",
    { direct: "Form.constructor Form.send", none: "Form.reset" },
  ],
  [
    "a constructor function that the project keeps waits for a `new`",
    `function View() {} View.prototype.render = function () {}; const settings = new Map();
     function set(name, value) { settings.set(name, value); } export function setUp() { set("view", View); }
     export function render() { new (settings.get("view"))().render(); }`,
    "lib.setUp()",
    { direct: "setUp", indirect: "set", none: "View View.render render" },
  ],
  [
    "a test may have a member read or called by spelling its name",
    `export class Box { get code() {} get size() {} get other() {} open() {} shut() {} } export function call(box, key) { box[key](); }`,
    "const box = new lib.Box(); expect(box).toMatchObject({ code: 1 }); expect(box).toHaveProperty('size'); lib.call(box, 'open')",
    { direct: "call", possible: "Box.code Box.open Box.size", none: "Box.other Box.shut" },
  ],
  [
    "an object can be made from a prototype",
    "class User { name() {} } export function load() { return Object.create(User.prototype); }",
    "lib.load().name()",
    { direct: "User.name load" },
  ],
  [
    "the runtime may call toString and iterators",
    "export class Money { toString() {} *[Symbol.iterator]() {} round() {} }",
    "String(new lib.Money())",
    { possible: "Money.[Symbol.iterator] Money.toString", none: "Money.round" },
  ],
  [
    "prototypes, mixins and defined getters",
    `export function View() {} View.prototype.render = function () { return this.width; }; View.prototype.hide = function () {};
     Object.defineProperty(View.prototype, "width", { get() {} }); Object.defineProperty(View.prototype, "height", { get() {} });
     const shared = { greet() {} }; export const host = {}; Object.assign(host, shared);`,
    "new lib.View().render(); lib.host.greet()",
    { direct: "View View.render shared.greet", possible: "View.width", none: "View.height View.hide" },
  ],
  [
    "going through a prototype reads its getters",
    "export class Day { get week() {} } export class Hour { get day() {} }",
    "const day = new lib.Day(); for (const name of names()) Object.getPrototypeOf(day)[name];",
    { possible: "Day.week", none: "Hour.day" },
  ],
  [
    "a static method is not the field of the same name",
    `export class Day { constructor(why) { this.invalid = why; } static invalid() { return new Day(); } plus() {} }
     export class Span { plus() {} }`,
    "new lib.Span(); lib.Day.invalid().plus()",
    { direct: "Day.invalid Day.plus", indirect: "Day.constructor", none: "Span.plus" },
  ],
  [
    "an overridden hook runs through its prototype, and a static method overrides none",
    `class Base { toJSON() {} toString() {} valueOf() {} }
     export class Order extends Base { toJSON() { Base.prototype.toJSON.call(this); } static toString() {} valueOf() {} }`,
    "new lib.Order()",
    { possible: "Base.toJSON Base.toString Order.toJSON Order.toString Order.valueOf", none: "Base.valueOf" },
  ],
  [
    "a member under a symbol is none of the named ones",
    "const KEY = Symbol(); export class Day { get week() {} size() { return this[KEY]; } }",
    "new lib.Day().size()",
    { direct: "Day.size", none: "Day.week" },
  ],
  [
    "a key that is a symbol or a name still leads to the named member",
    'const KEY = Symbol(); export class Day { week() {} run(own) { const key = own ? KEY : "week"; this[key](); } }',
    "new lib.Day().run()",
    { direct: "Day.run", possible: "Day.week" },
  ],
  [
    "a method that uses its object is not meant where a member of its name is only passed on",
    `export class Locale { months() { return this.names; } days() { return 7; } years() { return this.all; } }
     export const sum = (span) => [span.months, span.days, span.years.bind(span)];`,
    "lib.sum(new lib.Locale())",
    { direct: "sum", possible: "Locale.days Locale.years", none: "Locale.months" },
  ],
  [
    "a member that is given back by a computed name may be a getter, but no method that needs its object",
    "export class Span { at(unit) { return this[unit]; } get days() { return this.n; } plus() { return this.n; } }",
    "new lib.Span().at(unit)",
    { direct: "Span.at", possible: "Span.days", none: "Span.plus" },
  ],
  [
    "a method that is bound by a computed name may be any",
    "export class Span { at(name) { return this[name].bind(this); } plus() { return this.n; } }",
    "new lib.Span().at(name)()",
    { direct: "Span.at", possible: "Span.plus" },
  ],
  [
    "assigning by a computed name may run any setter",
    `export class Settings { static set zone(value) {} static get locale() {} static reset() {} }
     export function put(name, value) { Settings[name] = value; }`,
    "lib.put(name, 1)",
    { direct: "put", possible: "Settings.zone", none: "Settings.locale Settings.reset" },
  ],
  [
    "what is added through another name for a prototype belongs to the class",
    `export function Pairs() {} const shared = Pairs.prototype;
     shared.append = function () {}; shared.clear = function () {};`,
    "new lib.Pairs().append()",
    { direct: "Pairs shared.append", none: "shared.clear" },
  ],
  [
    "a name that is taken from an object at top level brings no other along",
    "const api = { list() {}, drop() {} }; export const { list, drop } = api;",
    "lib.list()",
    { direct: "api.list", none: "api.drop" },
  ],
  [
    "an emitter calls only the methods that it has itself",
    `import { EventEmitter } from "node:events";
     export class Bus extends EventEmitter { emit() {} replay() {} }`,
    "listen(new lib.Bus())",
    { possible: "Bus.emit", none: "Bus.replay" },
  ],
  [
    "members that are defined by descriptors are reached by their names",
    `export function Request() {}
     Object.defineProperties(Request.prototype, {
       url: { enumerable: true, get() {} }, host: { get() {} }, check: { value: function () {} }, clear: { value() {} } });
     export const unused = (request) => [request.host, request.clear()];`,
    "const request = new lib.Request(); request.url; request.check()",
    { direct: "Request", possible: "Request.check Request.url", none: "Request.clear Request.host unused" },
  ],
  [
    "a method may be bound by the call that it is given to, or by its own class",
    `export class Client { get() { return this.a; } }
     export class Store { constructor() { autoBind(this); } add() { return this.a; } }
     export const wrap = (client, store) => [promisify(client.get).bind(client), { onClick: store.add }];`,
    "lib.wrap(new lib.Client(), new lib.Store())",
    { direct: "Store.constructor wrap", possible: "Client.get Store.add" },
  ],
  [
    "defining a property gives the object back",
    `function log() {} export const named = () => Object.defineProperty(log, "name", { value: "a" });`,
    "lib.named()()",
    { direct: "log named" },
  ],
  [
    "a computed call on an unknown receiver may be of a method that its file spells",
    `export class Day { isAfter() {} clone() {} }
     const best = (method, days) => days[0][method](days[1]);
     export const max = (days) => best("isAfter", days);`,
    "lib.max([new lib.Day()])",
    { direct: "max", indirect: "best", possible: "Day.isAfter", none: "Day.clone" },
  ],
])("%s", async (_, source, body, expected) => {
  expect(await reach(source, body)).toEqual(expected);
});

test("JSX calls its components, and a handler waits for its event", async () => {
  const page = `function save() {} function Row() { return <i />; } function Unused() { return <b />; }
    export const Page = () => <form onSubmit={save}><Row /></form>;`;
  const files = {
    ...manifests.javascript,
    "page.tsx": page,
    "page.test.tsx": spec("render(<Page />)", 'import { Page } from "./page";'),
  };
  expect(await reachIn(files)).toEqual({ direct: "Page", indirect: "Row", possible: "save", none: "Unused" });
});

test("a Vue component's markup uses the functions of its script", async () => {
  const component =
    '<template><a @click="save" /></template>\n<script setup>\nfunction save() {}\nfunction unused() {}\n</script>\n';
  const files = {
    ...manifests.javascript,
    "Form.vue": component,
    "form.test.js": spec("mount(Form)", 'import Form from "./Form.vue";'),
  };
  expect(await reachIn(files)).toEqual({ possible: "save", none: "unused" });
});

test.each([
  ["Cart.vue", "<script>\nload();\n</script>\n<script setup>"],
  ["Cart.svelte", "<script module>\nload();\n</script>\n<script>"],
])("the instance script of %s runs when the component is used, not when it is loaded", async (name, head) => {
  const found = await testsIn({
    ...manifests.javascript,
    "lib.js": "export function load() {} export function useCart() {} export function track() {}",
    [name]: `${head}\nimport { load, track, useCart } from "./lib";\nconst cart = useCart();\ntrack();\n</script>\n`,
    "loads.test.js": spec("", `import "./${name}";`),
    "shows.test.js": spec("mount(Cart)", `import Cart from "./${name}";`),
  });
  expect(found).toEqual({ load: "loads.test.js shows.test.js", useCart: "shows.test.js", track: "shows.test.js" });
});

test("the pages of vue-router are shown only by a RouterView", async () => {
  const page = (hook) => `<script setup>\nimport { ${hook} } from "./lib";\n${hook}();\n</script>\n`;
  const found = await testsIn({
    ...manifests.javascript,
    "lib.js": "export function useHome() {} export function useCart() {}",
    "Home.vue": page("useHome"),
    "Cart.vue": page("useCart"),
    "App.vue": "<template><router-view /></template>",
    "router.js": `import { createRouter } from "vue-router"; import Home from "./Home.vue";
      export const router = createRouter({
        routes: [{ path: "/", component: Home }, { path: "/cart", component: () => import("./Cart.vue") }] });`,
    "link.test.js": spec("mount(Link, { plugins: [router] })", 'import { router } from "./router";'),
    "app.test.js": spec(
      "mount(App, { plugins: [router] })",
      'import { router } from "./router"; import App from "./App.vue";',
    ),
  });
  expect(found).toMatchObject({ useHome: "app.test.js", useCart: "app.test.js" });
});

test("a module can be had from a getter, a made require, a stubbing loader or a local", async () => {
  const files = {
    "package.json": '{ "scripts": { "test": "node --test" } }',
    "lazy.js": 'module.exports = { get a() { return require("./a"); } };',
    ...Object.fromEntries([..."abcd"].map((name) => [`${name}.js`, `exports.${name}1 = () => 1;`])),
    "all.test.js": `const require = createRequire(import.meta.url); require("./lazy").a.a1(); require("./b").b1();
      proxyquire("./c", {}).c1(); test("works", async () => { const d = await import("./d"); check(d); });`,
  };
  expect(await reachIn(files)).toEqual({ direct: "a a1 b1 c1", possible: "d1" });
});

test.each(["module.exports =", "const own = module.exports ="])(
  "a prototype with accessors is reached member by member: %s",
  async (head) => {
    const { targets } = await analyzeFiles({
      "package.json": '{ "scripts": { "test": "node --test" } }',
      "request.js": `${head} {
        get path() { return this.url; },
        set path(value) { this.url = value; },
        get host() { return this.header; },
        accepts() { return this.header; },
        inspect() { return this.url; },
      };`,
      "app.js": `const request = require("./request");
        exports.create = () => Object.create(request);
        exports.other = (made) => made.accepts(made.host);`,
      "app.test.js": 'require("./app").create().path;',
    });
    const members = targets.filter(({ path, symbol }) => path === "request.js" && symbol);
    expect(Object.fromEntries(members.map(({ line, reach }) => [line, reach]))).toEqual({
      2: "direct",
      3: "none",
      4: "none",
      5: "none",
      6: "possible",
    });
  },
);

test("the members of an exported object with accessors can be imported by name", async () => {
  const files = {
    "package.json": '{ "scripts": { "test": "node --test" } }',
    "a.js": "module.exports = { get size() { return this.n; }, one() {}, two() {}, three() {} };",
    "a.test.js": 'const { one } = require("./a"); one();',
    "b.test.mjs": 'import { two } from "./a.js"; two();',
  };
  expect(await reachIn(files)).toEqual({ direct: "default.one default.two", none: "default.size default.three" });
});

test("a module may export under numbers, be wrapped as a function, or lie in a folder that a test loads", async () => {
  const files = {
    "package.json": '{ "scripts": { "test": "node --test" } }',
    "lib/status.js": 'exports["404"] = () => {}; exports["500"] = () => {};',
    "lib/save.js": "module.exports = function save() {};",
    "lib/locale/de.js": "exports.ordinal = () => {};",
    "lib/plugin/utc.js": "exports.utc = () => {};",
    "test/unit/all.test.js": `const status = require("../../lib/status"); const save = require("../../lib/save");
      status[404](); Bluebird.method(save)();`,
    "test/unit/keys.test.js": 'for (const name of names) require(join(__dirname, "../../lib/locale", name));',
  };
  expect(await reachIn(files)).toEqual({ direct: "404 save", possible: "ordinal", none: "500 utc" });
});

test("a variable named exports that is module.exports still exports", async () => {
  const files = {
    "package.json": '{ "scripts": { "test": "node --test" } }',
    "lib/filters.js":
      "var exports = module.exports = {}; function random() { Math.random(); } exports.random = random;",
    "lib/checks.js": "var exports = module.exports; exports.odd = () => {}; exports.even = () => {};",
    "test/all.test.js": 'register(require("../lib/filters")); require("../lib/checks").odd();',
  };
  expect(await reachIn(files)).toEqual({ direct: "odd", possible: "random", none: "even" });
});

test("code that is written as text may call a method", async () => {
  const files = {
    "package.json": '{ "scripts": { "test": "node --test" } }',
    "lib/compile.js": 'exports.compile = () => new Function("context", "context.variables()");',
    "lib/context.js": "exports.Context = class Context { variables() {} clear() {} };",
    "test/all.test.js": `const { compile } = require("../lib/compile"); const { Context } = require("../lib/context");
      compile()(new Context());`,
  };
  expect(await reachIn(files)).toEqual({ direct: "compile", possible: "Context.variables", none: "Context.clear" });
});

test("CommonJS exports are followed by name", async () => {
  const files = {
    "package.json": '{ "scripts": { "test": "node --test" } }',
    "a.js": "exports.one = function () { return exports.two(); }; exports.two = () => 2; exports.three = () => 3;",
    "b.js": "function four() {} function five() {} module.exports = { four, five };",
    "c.js": "module.exports = function six() {}; module.exports.seven = function () {};",
    "all.test.js": 'const { one } = require("./a"); one(); require("./b").four(); require("./c")();',
  };
  expect(await reachIn(files)).toEqual({ direct: "four one six", indirect: "two", none: "five seven three" });
});

test("a local name for a module that is a function calls it", async () => {
  const files = {
    ...manifests.javascript,
    "parse.cjs": "module.exports = parse; function parse() {}",
    "parse.test.cjs": 'test("works", () => { var parse = require("./parse.cjs"); parse(); });',
  };
  expect(await reachIn(files)).toEqual({ direct: "parse" });
});

test("a call of JSON.parse does not keep a library from calling a method of that name", async () => {
  const files = {
    ...manifests.javascript,
    "tags.js": `import { extend } from "kit";
      class Tag { parse() {} }
      export function install(text) { extend(new Tag(), JSON.parse(text)); }`,
    "tags.test.js": 'import { install } from "./tags.js"; test("works", () => install("{}"));',
  };
  expect(await reachIn(files)).toEqual({ direct: "install", possible: "Tag.parse" });
});

test("Flow, which the first parser rejects, reads as other code does", async () => {
  const flow = `// @flow
type Size = {| width: number |};
export class Box<T> { +size: ?Size; #check(): void {} fill(item: T): void { this.#check(); } empty() {} }`;
  const files = {
    ...manifests.javascript,
    "box.js": flow,
    "box.test.js": spec("new Box().fill(1)", 'import { Box } from "./box.js";'),
  };
  expect(await reachIn(files)).toEqual({ direct: "Box.fill", indirect: "Box.#check", none: "Box.empty" });
});

test.each(["Object.assign(this, given);", "for (const name in given) this[name] = given[name];"])(
  "options may replace a default: %s",
  async (statement) => {
    const source = `class Nowhere { put() {} }
      export class Disk { put() {} drop() {} }
      export class Store { cache = new Nowhere(); constructor(given) { ${statement} } save() { this.cache.put(); } }`;
    expect(await reach(source, "new lib.Store({ cache: new lib.Disk() }).save()")).toMatchObject({
      possible: "Disk.put",
      none: "Disk.drop",
    });
  },
);
