import { expect, test } from "vitest";
import { manifests, reachIn, testsIn } from "../helpers/reach.js";

const reach = (source, body) =>
  reachIn({
    ...manifests.python,
    "lib.py": `${source}\n`,
    "test_lib.py": `import lib\n\ndef test_it():\n    ${body}\n`,
  });

test.each([
  [
    "a descriptor gives another object than itself",
    `from typing import Generic
class Option(Generic):
    def __get__(self, owner, kind): return owner.values[self]
class Plugins:
    def on_build(self): pass
class Config:
    plugins = Option()
def build(config: Config): config.plugins.on_build()`,
    "lib.Plugins(); lib.build(lib.Config())",
    { direct: "build", possible: "Option.__get__ Plugins.on_build" },
  ],
  [
    "a framework calls the methods of what its hook returns",
    `import kit
class Join:
    def as_sql(self): pass
class Note:
    def render(self): pass
class Tags(kit.Field):
    def get_restriction(self): return Join()
    def describe(self): return Note()
def show(tags: Tags): tags.describe()`,
    "lib.Tags()",
    { possible: "Join.as_sql Tags.describe Tags.get_restriction", none: "Note.render show" },
  ],
  [
    "a decorator leaves the keeping to another",
    `class Checker:
    def __init__(self): self.all = {}
    def checks(self, name):
        def keep(fn):
            self.all[name] = fn
        return keep
    def check(self, name): self.all[name]()
main = Checker()
by_draft: dict[str, Checker] = dict(first=main)
def checks(name):
    def wrap(fn):
        fn = by_draft["first"].checks(name)(fn)
        return fn
    return wrap
@checks("email")
def is_email(): pass`,
    'lib.main.check("email")',
    { direct: "Checker.__init__ Checker.check", indirect: "Checker.checks checks", possible: "is_email" },
  ],
  [
    "a metaclass may keep the classes that are defined with it",
    `KINDS = {}
class Tags(type):
    def __init__(cls, name, bases, body): KINDS[name] = cls
class Kinds(type):
    def __new__(mcs, name, bases, body):
        made = super().__new__(mcs, name, bases, body)
        KINDS[name] = made
        return made
class Fields(type):
    def __new__(mcs, name, bases, body):
        body["fields"] = []
        return super().__new__(mcs, name, bases, body)
class Tag(metaclass=Tags): pass
class Kind(metaclass=Kinds): pass
class Form(metaclass=Fields): pass
class Block(Tag):
    def __init__(self): pass
class Gift(Kind):
    def __init__(self): pass
class Login(Form):
    def __init__(self): pass`,
    'lib.KINDS["Block"]()',
    { possible: "Block.__init__ Fields.__new__ Gift.__init__ Kinds.__new__ Tags.__init__", none: "Login.__init__" },
  ],
  [
    "a framework calls the methods of a class within its own",
    `import kit
class Form(kit.Form):
    class Meta:
        def get_translations(self): pass
class Plain:
    class Meta:
        def get_secret(self): pass`,
    "lib.Form(); lib.Plain()",
    { possible: "Form.Meta.get_translations", none: "Plain.Meta.get_secret" },
  ],
  [
    "a loop over all members finds those that a decorator has marked, whoever has a namesake",
    `def converts(fn): return fn
class Converter:
    def __init__(self):
        self.all = {}
        for name in dir(self):
            self.all[name] = getattr(self, name)
    @converts
    def text(self): pass
    def plain(self): pass
def other(thing): thing.text(); thing.plain()`,
    "lib.Converter()",
    { direct: "Converter.__init__", indirect: "converts", possible: "Converter.text", none: "Converter.plain other" },
  ],
  [
    "a library calls the methods of what an adapter gives it",
    `import kit
class Headers:
    def get_all(self): pass
class Response:
    def info(self) -> Headers: return Headers()
def store(): kit.extract(Response())`,
    "lib.store()",
    { direct: "store", possible: "Headers.get_all Response.info" },
  ],
  [
    "a framework reads the fields of a mixin, and calls the private methods that extend its own",
    `import kit
class Rows:
    def __init__(self): pass
class Mixin:
    def __init__(self): self._iterable_class = Rows
    def _clone(self): return super()._clone()
    def _own(self): pass
class Query(Mixin, kit.Query): pass
def copy(query): query._clone(); query._own()`,
    "lib.Query()",
    { direct: "Mixin.__init__", possible: "Mixin._clone Rows.__init__", none: "Mixin._own copy" },
  ],
  [
    "asyncio's Protocol is a framework's class, and typing's is not",
    `import asyncio, typing
class Wire(asyncio.Protocol):
    def connection_lost(self): pass
class Sized(typing.Protocol):
    def size(self): ...
class Box(Sized):
    def weigh(self): pass`,
    "lib.Wire(); lib.Box()",
    { possible: "Wire.connection_lost", none: "Box.weigh" },
  ],
  [
    "a cached function is called past its cache",
    `import functools
@functools.lru_cache
def rate(): pass
@functools.lru_cache
def tax(): pass`,
    "lib.rate.__wrapped__(); lib.tax.cache_clear()",
    { possible: "rate", none: "tax" },
  ],
  [
    "a function of the project has the name of a standard helper",
    `def cast(value, kind): pass
def update_wrapper(wrapper, wrapped): pass
class Column:
    def cast(self, kind, size): pass
def read(text): cast(text, int); update_wrapper(read, read); Column().cast(str, 5)`,
    'lib.read("1")',
    { direct: "read", indirect: "Column.cast cast update_wrapper" },
  ],
  ["a module lists its own names", "def __dir__(): pass", "dir(lib)", { direct: "__dir__" }],
  [
    "generated code names a private class",
    `class _Hash(int):
    def __reduce__(self): pass
class _Other(int):
    def __reduce__(self): pass
def make(): exec("wrapper = __import__('lib')._Hash")`,
    "lib.make()",
    { direct: "make", possible: "_Hash.__reduce__", none: "_Other.__reduce__" },
  ],
  [
    "a decorator may leave the registering to another function",
    `COMMANDS = {}
def register(name, fn): COMMANDS[name] = fn
def command(fn): register(fn.__name__, fn); return fn
@command
def status(): pass
def other(): pass`,
    "lib.other()",
    { direct: "other", indirect: "command register", none: "status" },
  ],
  [
    "the import system calls a finder",
    `import sys
class Redirect:
    def __init__(self): sys.meta_path.append(self)
    def find_spec(self, name, path): pass
    def forget(self): pass`,
    "lib.Redirect()",
    { direct: "Redirect.__init__", possible: "Redirect.find_spec", none: "Redirect.forget" },
  ],
  [
    "a library reads the properties of an adapter that it is given",
    `class Adapter:
    @property
    def host(self): pass
    def _secret(self): pass
def add_cookies(jar): jar.add_cookie_header(Adapter())`,
    "lib.add_cookies(jar)",
    { direct: "add_cookies", possible: "Adapter.host", none: "Adapter._secret" },
  ],
  [
    "what a decorator adds to an object of its module waits until that object is used",
    `from kit import Dispatcher
calls = Dispatcher()
jobs = Dispatcher()
def callable_as(name):
    def keep(fn):
        calls.register_function(fn, name)
        return fn
    return keep
def job(fn):
    jobs.add(fn)
    return fn
@callable_as("list")
def list_orders(): pass
@job
def sweep(): pass
def serve(request): return calls.dispatch(request)`,
    "lib.serve(1)",
    { direct: "serve", indirect: "callable_as job", possible: "list_orders", none: "sweep" },
  ],
  [
    "a framework may call the methods of a plain class that one of its own names",
    `from kit import View
class Search:
    def narrow(self, rows): pass
    def _words(self): pass
class Orders(View):
    filters = (Search,)
def unused(other): other.narrow()`,
    "lib.Orders()",
    { possible: "Search.narrow", none: "Search._words unused" },
  ],
  [
    "a property can be made from the locals of a function",
    `def shout(text): pass
class Tag:
    def label():
        def fset(self, value): shout(value)
        return locals()
    label = property(**label())`,
    "lib.Tag().label = 1",
    { indirect: "Tag.label", possible: "shout" },
  ],
  [
    "what only a notebook or Python 2 calls is no hook",
    `class Table:
    def __rich__(self): pass
    def _repr_html_(self): pass
    def __unicode__(self): pass`,
    "lib.Table()",
    { possible: "Table.__rich__", none: "Table.__unicode__ Table._repr_html_" },
  ],
  [
    "a field that starts as None holds what others put there",
    `class Mailer:
    def send(self): pass
class Cache:
    def flush(self): pass
class Memory:
    def flush(self): pass
class Job:
    mailer = None
    def __init__(self): self.cache = None
    def reset(self): self.cache = Memory()
    def run(self): self.mailer.send(); self.cache.flush()
def attach(job):
    setattr(job, name, Mailer())
    job.cache = Cache()
    return job`,
    "job = lib.Job(); lib.attach(job); job.run()",
    {
      direct: "Job.__init__ Job.run attach",
      indirect: "Cache.flush Memory.flush",
      possible: "Mailer.send",
      none: "Job.reset",
    },
  ],
  [
    "setattr with a computed name may run any setter",
    `class Form:
    def fill(self, name, value): setattr(self, name, value)
    @property
    def size(self): pass
    @size.setter
    def size(self, value): pass
    def clear(self): pass`,
    "lib.Form().fill(name, 1)",
    { direct: "Form.fill", possible: "Form.size", none: "Form.clear Form.size" },
  ],
  [
    "a mixin's call finds the sibling base, in the order of resolution",
    `class Base:
    def save(self): pass
    def drop(self): pass
class Audit:
    def save(self): super().save()
class Order(Audit, Base): pass`,
    "lib.Order().save()",
    { direct: "Audit.save", indirect: "Base.save", none: "Base.drop" },
  ],
  [
    "annotations and fields give the receiver",
    `class Tax:
    def of(self): pass
class Fee:
    def of(self): pass
class Cart:
    def __init__(self, tax: "Tax | None"): self.tax = tax
    def total(self): return self.tax.of()`,
    "lib.Fee(); lib.Cart(lib.Tax()).total()",
    { direct: "Cart.__init__ Cart.total", indirect: "Tax.of", none: "Fee.of" },
  ],
  [
    "properties run when they are read or set",
    `class Box:
    @property
    def size(self): pass
    def _width(self): pass
    def _height(self): pass
    width = property(_width)
    height = property(_height)`,
    "box = lib.Box(); box.size; box.width",
    { direct: "Box.size", indirect: "Box._width", none: "Box._height" },
  ],
  [
    "special methods may run once their class is created, and repr only when it is asked for",
    `class Lock:
    def __enter__(self): pass
    def __exit__(self, *error): pass
    def __eq__(self, other): pass
    def __repr__(self): pass
class Other:
    def __eq__(self, other): pass`,
    "with lib.Lock(): pass",
    { direct: "Lock.__enter__ Lock.__exit__", possible: "Lock.__eq__", none: "Lock.__repr__ Other.__eq__" },
  ],
  [
    "an enum's members are its instances",
    "import enum\nclass Size(enum.Enum):\n    BIG = 1\n    def label(self): pass\n    def next(self): pass",
    "lib.Size.BIG.label()",
    { direct: "Size.label", none: "Size.next" },
  ],
  [
    "a sum is of the class of its parts",
    "class Money:\n    def __add__(self, other): return Money()\n    def round(self): pass",
    "(lib.Money() + lib.Money()).round()",
    { direct: "Money.__add__ Money.round" },
  ],
  [
    "a class method creates the class that it is called on",
    `class Base:
    @classmethod
    def make(cls): return cls()
class A(Base):
    def __init__(self): pass
class B(Base):
    def __init__(self): pass`,
    "lib.A.make()",
    { direct: "Base.make", indirect: "A.__init__", none: "B.__init__" },
  ],
  [
    "a class that is kept in an attribute is created where that is called",
    `class Reader:
    def __init__(self): pass
class Writer:
    def __init__(self): pass
class App:
    reader = Reader
    writer = Writer
    def load(self): return self.reader()
    def dump(self): return self.writer()`,
    "lib.App().load()",
    { direct: "App.load", indirect: "Reader.__init__", none: "App.dump Writer.__init__" },
  ],
  [
    "getattr is bounded by its receiver and prefix",
    `class Shell:
    def run(self, name): getattr(self, f"do_{name}")()
    def do_list(self): pass
    def stop(self): pass`,
    'lib.Shell().run("list")',
    { direct: "Shell.run", possible: "Shell.do_list", none: "Shell.stop" },
  ],
  [
    "a method that getattr picks runs from where it is kept, and a loop over names only copies fields",
    `class Walker:
    def pick(self, node):
        self.known[node] = handler = getattr(self, type(node).__name__.upper(), None)
        return handler
    def walk(self, node): self.pick(node)(node)
    def NAME(self, node): pass
class Row:
    def copy(self, into, names):
        for name in names: into.last = getattr(self, name)
    def drop(self): pass`,
    "lib.Walker().walk(1); lib.Row().copy(object(), [])",
    { direct: "Row.copy Walker.walk", indirect: "Walker.pick", possible: "Walker.NAME", none: "Row.drop" },
  ],
  [
    "a stub may run when a test passes its very class on, and expects the failure",
    `class Base:
    def token(self): raise NotImplementedError
class Signed(Base):
    def token(self): return 1
def build(options): options["maker"]().token()`,
    'with pytest.raises(NotImplementedError): lib.build({"maker": lib.Base})',
    { direct: "build", possible: "Base.token", none: "Signed.token" },
  ],
  [
    "a decorator's wrapper runs with the function, and a registered function with its registry",
    `import functools, kit
bus = kit.Bus()
idle = kit.Bus()
def note(): pass
def logged(fn):
    def wrapper(): note(); return fn()
    return wrapper
@logged
def pay(): bus.send()
@bus.on("paid")
def thank(): pass
@idle.on("paid")
def ignore(): pass
@functools.cache
def unused(): pass`,
    "lib.pay()",
    { direct: "pay", indirect: "logged note", possible: "thank", none: "ignore unused" },
  ],
  [
    "a library may call the methods of an adapter that it is given",
    "class Adapter:\n    def get_host(self): pass\nclass Row:\n    def get_id(self): pass\ndef fill(jar, rows):\n    jar.extract_cookies(Adapter())\n    rows.append(Row())",
    "lib.fill(None, [])",
    { direct: "fill", possible: "Adapter.get_host", none: "Row.get_id" },
  ],
  [
    "a stub that others override runs only for a test that creates its class",
    `class Base:
    def load(self): raise NotImplementedError
    def dump(self): raise NotImplementedError
class Json(Base):
    def load(self): pass
    def dump(self): pass
class Bare:
    def parse(self): raise NotImplementedError
class Full(Bare):
    def parse(self): pass
def use(kind: type[Base]): kind().load()
def keep(kind): pass
def parse(parser: Bare): parser.parse()`,
    "lib.use(lib.Json); lib.keep(lib.Base)\n    pytest.raises(NotImplementedError, lib.parse, lib.Bare())",
    { direct: "keep parse use", indirect: "Bare.parse Json.load", none: "Base.dump Base.load Full.parse Json.dump" },
  ],
  [
    "a method of a decorated function may run it",
    "import kit\n@kit.job\ndef mail(): pass\n@kit.job\ndef clean(): pass\ndef order(): mail.later()\ndef other(): clean.later(); clean()",
    "lib.order()",
    { direct: "order", possible: "mail", none: "clean other" },
  ],
  [
    "the project's own decorator may fill a table",
    `TABLE = {}
def command(name):
    def keep(fn):
        TABLE[name] = fn
        return fn
    return keep
@command("add")
def add(): pass
def other(): add()
def run(name): TABLE[name]()`,
    'lib.run("a")',
    { direct: "run", indirect: "command", possible: "add", none: "other" },
  ],
  [
    "subclasses and the module's own functions can be looked up",
    `import sys
class Rule: pass
class Size(Rule):
    def check(self): pass
def on_start(): pass
def unused(): pass
def run(event):
    for rule in Rule.__subclasses__(): rule().check()
    getattr(sys.modules[__name__], "on_" + event)()`,
    'lib.run("a")',
    { direct: "run", possible: "Size.check on_start", none: "unused" },
  ],
  [
    "the main block does not run on import",
    'def main(): pass\ndef tax(): pass\nif __name__ == "__main__":\n    main()',
    "lib.tax()",
    { direct: "tax", none: "main" },
  ],
  [
    "a nested class is found through its attribute",
    "class App:\n    class Page:\n        def __init__(self): pass\n    def open(self): return self.Page()",
    "lib.App().open()",
    { direct: "App.open", indirect: "App.Page.__init__" },
  ],
  [
    "a special method that is overridden runs only through super",
    `class Base:
    def __eq__(self, other): pass
    def __len__(self): pass
    def __hash__(self): pass
class Order(Base):
    def __eq__(self, other): pass
    def __len__(self): return super().__len__()`,
    "lib.Order()",
    { possible: "Base.__hash__ Base.__len__ Order.__eq__ Order.__len__", none: "Base.__eq__" },
  ],
  [
    "a base that may be either of two classes has the methods of both",
    `class Plain:
    def save(self): pass
class Fast:
    def save(self): pass
    def drop(self): pass
Base = Plain
if __debug__: Base = Fast
class Order(Base): pass`,
    "lib.Order().save()",
    { direct: "Plain.save", possible: "Fast.save", none: "Fast.drop" },
  ],
  [
    "a dictionary has none of the project's methods",
    `class Feed:
    def items(self): pass
def keys():
    table = {"a": 1}
    return table.items()`,
    "lib.Feed(), lib.keys()",
    { direct: "keys", none: "Feed.items" },
  ],
  [
    "a private method may be called by the code that its file generates",
    `class Rule:
    code = "return .rule._encode(.values)"
    def _encode(self): pass
    def _unused(self): pass`,
    "lib.Rule()",
    { possible: "Rule._encode", none: "Rule._unused" },
  ],
  [
    "names from the code's own list may be any method of what a member of that name holds",
    `from kit import VERBS
class Mapper:
    def get(self): pass
    def trace(self): pass
def mark(fn): fn.mapping = Mapper()`,
    'lib.mark(test_it, "get")\n    for name in lib.VERBS: getattr(test_it.mapping, name)()',
    { direct: "mark", possible: "Mapper.get Mapper.trace" },
  ],
  [
    "an application that is given to a server is only called",
    `import kit
class App:
    def __call__(self, environ, start_response): pass
    def shell(self): pass
def serve(): kit.run(App())`,
    "lib.serve()",
    { direct: "serve", possible: "App.__call__", none: "App.shell" },
  ],
  [
    "decorators run with the function that encloses them",
    `import functools
def mark(fn): return fn
def tag(name): return mark
def wraps(fn): return fn
def build():
    @wraps
    def inner(): unused()
def unused(): pass`,
    '@lib.tag("a")\n    def test(): pass\n    lib.build()',
    { direct: "build mark tag", indirect: "wraps", none: "unused" },
  ],
  [
    "a property that a module's variable reads runs on import",
    `class Router:
    @property
    def urls(self): pass
    @property
    def names(self): pass
router = Router()
patterns = router.urls`,
    "pass",
    { indirect: "Router.urls", none: "Router.names" },
  ],
  [
    "a type test and a subscript ask the class itself",
    `class Shown:
    @classmethod
    def __subclasshook__(cls, other): pass
    def __class_getitem__(cls, item): pass
    def __getitem__(self, key): pass`,
    'isinstance(1, lib.Shown), lib.Shown["a"]',
    { direct: "Shown.__class_getitem__ Shown.__subclasshook__", none: "Shown.__getitem__" },
  ],
  [
    "a special method is implicit also where the project calls one by name",
    `class Endpoint:
    def __await__(self): pass
def unused(job): return job.__await__()`,
    "lib.Endpoint()",
    { possible: "Endpoint.__await__", none: "unused" },
  ],
  [
    "a standard collection calls only its own methods on a subclass",
    `from collections.abc import Mapping
class Request(Mapping[str, str]):
    def __len__(self): pass
    def get(self, key): pass
    def form(self): pass`,
    "lib.Request()",
    { possible: "Request.__len__ Request.get", none: "Request.form" },
  ],
  [
    "a dictionary in a field may be replaced",
    `class Registry:
    def get(self, name): pass
class App:
    def __init__(self): self.plugins = {}
    def find(self): self.plugins.get("a")
def install(app): app.plugins = Registry()`,
    "app = lib.App(); lib.install(app); app.find()",
    { direct: "App.__init__ App.find install", possible: "Registry.get" },
  ],
])("%s", async (_, source, body, expected) => {
  expect(await reach(source, body)).toEqual(expected);
});

test("a dotted path in a text may be loaded", async () => {
  const files = {
    ...manifests.python,
    "shop/__init__.py": "",
    "shop/settings.py": 'BACKEND = "shop.mail.send"\n',
    "shop/mail.py": "def send(): pass\ndef unused(): pass\n",
    "test_it.py": "from shop.settings import BACKEND\n\ndef test_it():\n    assert BACKEND\n",
  };
  expect(await reachIn(files)).toEqual({ possible: "send", none: "unused" });
});

test.each([
  ["CRLF and a byte order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["carriage returns alone", (text) => text.replaceAll("\n", "\r")],
])("a file saved with %s reads as a clean one", async (_, save) => {
  const source = "# Rates\ndef rate(): pass\ndef tax():\n    return 2 * \\\n        rate()\ndef unused(): pass";
  expect(await reach(save(source), "lib.tax()")).toEqual({ direct: "tax", indirect: "rate", none: "unused" });
});

test("a library may call the methods of what it is given, also by a starred list, and though a test calls one too", async () => {
  const files = {
    ...manifests.python,
    "lib.py": `import kit
class Rule:
    def check(self): pass
    def apply(self): pass
COMMON = (Rule(),)
def load(): return kit.Schema(*COMMON)
`,
    "test_load.py": "import lib\ndef test_it(): lib.load()\n",
    "test_rule.py": "import lib\ndef test_it(): lib.Rule().check()\n",
  };
  expect(await testsIn(files)).toMatchObject({
    "Rule.check": "test_load.py test_rule.py",
    "Rule.apply": "test_load.py",
  });
});

test("a call in another language says nothing about a framework's hook of that name", async () => {
  const files = {
    ...manifests.python,
    "lib.py": "import kit\nclass Json(kit.Field):\n    def _value(self): pass\n",
    "web/menu.js": "export class Menu { _value() {} }\nexport const show = (menu) => menu._value();\n",
    "test_lib.py": "import lib\ndef test_it(): lib.Json()\n",
  };
  expect(await reachIn(files)).toEqual({ possible: "Json._value", none: "Menu._value show" });
});

test("a star import does not hide a submodule behind a library's namesake", async () => {
  const files = {
    ...manifests.python,
    "shop/__init__.py": "from .fields import *\nfrom .widgets import *\n",
    "shop/widgets.py": "from kit import widgets\n__all__ = []\ndef picker(): pass\n",
    "shop/fields.py": "from . import widgets as own\ndef field(): own.picker()\n",
    "test_shop.py": "from shop.fields import field\ndef test_it(): field()\n",
  };
  expect(await reachIn(files)).toEqual({ direct: "field", indirect: "picker" });
});

test("__import__ gives the top package", async () => {
  const files = {
    ...manifests.python,
    "shop/__init__.py": "",
    "shop/tax.py": "def rate(): pass\ndef unused(): pass\n",
    "test_tax.py": 'def test_it(): __import__("shop.tax").tax.rate()\n',
  };
  expect(await reachIn(files)).toEqual({ direct: "rate", none: "unused" });
});

test("generated code may use what its text takes from a module, and private methods", async () => {
  const files = {
    ...manifests.python,
    "filters.py": "def escape(): pass\ndef shout(): pass\ndef unused(): pass\n",
    "stack.py": "class Stack:\n    def _pop(self): pass\n",
    "lib.py": `import filters, stack
def render():
    exec("from filters import shout\\nuse(filters.escape)\\nframes._pop()", {"frames": stack.Stack()})
`,
    "test_lib.py": "import lib\ndef test_it(): lib.render()\n",
  };
  expect(await reachIn(files)).toEqual({ direct: "render", possible: "Stack._pop escape shout", none: "unused" });
});

test.each([
  "def __init__(self, **given):\n        for name in given: setattr(self, name, given[name])",
  "def __init__(self, **given): self.__dict__.update(given)",
  'def __new__(cls, **given): return object.__new__(type("Options", (cls,), given))',
])("options may replace a default: %s", async (method) => {
  const source = `class Nowhere:
    def put(self): pass
class Disk:
    def put(self): pass
    def drop(self): pass
class Options:
    cache = Nowhere()
    ${method}
    def save(self): self.cache.put()`;
  expect(await reach(source, "lib.Options(cache=lib.Disk()).save()")).toMatchObject({
    possible: "Disk.put",
    none: "Disk.drop",
  });
});

test("a library's constructor may call the methods of what a subclass gives it", async () => {
  const source = `import kit
class Server:
    def is_serving(self): pass
class Wire(kit.Wire):
    def __init__(self):
        self.server: Server = Server()
        super().__init__(server=self.server)`;
  expect(await reach(source, "lib.Wire()")).toEqual({ direct: "Wire.__init__", possible: "Server.is_serving" });
});

test("a package of tests may be on the path itself", async () => {
  const files = {
    ...manifests.python,
    "lib.py": "def rate(): pass\ndef unused(): pass\n",
    "tests/__init__.py": "",
    "tests/json.py": "import lib\nlib.unused()\n",
    "tests/basic/__init__.py": "",
    "tests/basic/steps.py": "import lib\ndef pay(): lib.rate()\n",
    "tests/basic/test_pay.py": "import json\nfrom basic.steps import pay\ndef test_it(): pay()\n",
  };
  expect(await testsIn(files)).toEqual({ rate: "test_pay.py", unused: "" });
});

test.each([
  "from typing import Protocol",
  "from typing import *",
  "try:\n    from typing import Protocol\nexcept ImportError:\n    Protocol = object",
])("any class with its methods fits a protocol after: %s", async (head) => {
  const source = `${head}
class Sized(Protocol):
    def size(self): ...
class Box:
    def size(self): pass
def measure(thing: Sized): thing.size()`;
  expect(await reach(source, "lib.measure(lib.Box())")).toEqual({ direct: "measure", possible: "Box.size" });
});
