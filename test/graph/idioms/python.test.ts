import { expect, test } from "vitest";
import { manifests, reachIn } from "../../helpers/reach.js";

// In each of these `hit` really runs.
test.each([
  [
    "a private method that a subclass has a namesake of",
    "class A:\n    def __p(self): hit()\n    def go(self): self.__p()\nclass B(A):\n    def __p(self): pass\n    def own(self): self.__p()",
    "B().go(); B().own()",
  ],
  [
    "a local function whose name is assigned later",
    `def f(x):
    def func(): hit()
    if x:
        func = str
    func()`,
    "f(0)",
  ],
  [
    "a function defined under a nonlocal name",
    `def f():
    def h(): pass
    def s():
        nonlocal h
        def h(): hit()
    s(); h()`,
    "f()",
  ],
  [
    "the body of a local class that nothing uses",
    `def f():
    class B:
        x = hit()`,
    "f()",
  ],
  [
    "the fields of a class that a test only defines",
    `class Field:
    def __init__(self): hit()`,
    `class B:
    x = Field()`,
  ],
  [
    "a keyword in a local class's bases",
    `class A:
    def __init_subclass__(cls, k=None): k()
def g(): hit()
def f():
    class B(A, k=g): pass`,
    "f()",
  ],
  [
    "a subscripted base",
    `class A:
    def __class_getitem__(c, k): hit(); return c
def f():
    class B(A[int]): pass`,
    "f()",
  ],
  [
    "a property that a pattern reads by position",
    `class P:
    __match_args__ = ("x",)
    @property
    def x(self): return hit()
def f(p):
    match p:
        case P(v): return v`,
    "f(P())",
  ],
  [
    "a method taken from a class's dictionary",
    `class A:
    def go(self): hit()
class B:
    go = A.__dict__["go"]`,
    "B().go()",
  ],
  [
    "a private method under its mangled name",
    `class A:
    def __p(self): hit()`,
    "A()._A__p()",
  ],
  [
    "a base's setter called by fset",
    `class A:
    @property
    def x(self): return 1
    @x.setter
    def x(self, v): hit()
class B(A):
    @A.x.setter
    def x(self, v): A.x.fset(self, v)`,
    "b = B(); b.x = 1; b.x",
  ],
  [
    "an object of another class from __new__",
    `class A:
    def __new__(cls): return B()
    def go(self): pass
class B:
    def go(self): hit()`,
    "A().go()",
  ],
  [
    "a subclass that __new__ picks",
    `class A:
    def __new__(cls): return object.__new__(B)
    def go(self): pass
class B(A):
    def __init__(self): hit()
    def go(self): hit()`,
    "A().go()",
  ],
  [
    "the methods that yield from passes on",
    `class A:
    def __iter__(self): return self
    def __next__(self): return 1
    def send(self, v): return hit()
    def throw(self, *a): return hit()
def g(): yield from A()`,
    "x = g(); next(x); x.send(1); x.throw(ValueError())",
  ],
  [
    "__repr__ of an item in a printed list",
    `class A:
    def __repr__(self): hit(); return ""
def f(): return str([A()])`,
    "f()",
  ],
  [
    "__repr__ by str.format",
    `class A:
    def __repr__(self): hit(); return ""
def f(): return "{!r}".format(A())`,
    "f()",
  ],
  [
    "__repr__ in place of __str__ in an f-string",
    `class A:
    def __repr__(self): hit(); return ""
def f(): return f"{A()}"`,
    "f()",
  ],
  [
    "__repr__ in place of __str__ by %s",
    `class A:
    def __repr__(self): hit(); return ""
def f(): return "x %s" % A()`,
    "f()",
  ],
  [
    "repr given to map",
    `class A:
    def __repr__(self): hit(); return ""
def f(xs): return list(map(repr, xs))`,
    "f([A()])",
  ],
  [
    "__repr__ by a logger",
    `import logging
class A:
    def __repr__(self): hit(); return ""
def f(): logging.error("%r", A())`,
    "f()",
  ],
  [
    "__repr__ by pprint",
    `import pprint
class A:
    def __repr__(self): hit(); return ""
def f(): return pprint.pformat(A())`,
    "f()",
  ],
  [
    "a property that a format string names",
    `class A:
    @property
    def x(self): return hit()
def f(a): return "{0.x}".format(a)`,
    "f(A())",
  ],
  [
    "a property on attrgetter's path",
    `import operator
class A:
    @property
    def x(self): return hit()
class B:
    a = A()
def f(b): return operator.attrgetter("a.x")(b)`,
    "f(B())",
  ],
  [
    "methods picked from vars() by a prefix",
    `class A:
    def check_a(self): hit()
    def run(self):
        for n, m in vars(type(self)).items():
            if n.startswith("check_"): m(self)`,
    "A().run()",
  ],
  [
    "methods picked from __dict__ by a prefix",
    `class A:
    def check_a(self): hit()
    def run(self):
        for n, m in self.__class__.__dict__.items():
            if n.startswith("check_"): m(self)`,
    "A().run()",
  ],
  [
    "a property that a list of names holds",
    `class A:
    @property
    def x(self): return hit()
    FIELDS = ("x",)
def f(a): return {n: getattr(a, n) for n in a.FIELDS}`,
    "f(A())",
  ],
  [
    "a method whose name is passed to another file",
    `import util
class A:
    def x(self): return hit()
def f(a): return util.call(a, "x")`,
    "f(A())",
    { "util.py": "def call(o, n): return getattr(o, n)()\n" },
  ],
  [
    "a method that is looked up first and called later",
    `import util
class A:
    def x(self): return hit()
def f(a): return util.call(a, "x")`,
    "f(A())",
    { "util.py": "def call(o, n):\n    m = getattr(o, n, None)\n    if m: return m()\n" },
  ],
  [
    "a setter run by setattr on an unknown object",
    `class A:
    @property
    def x(self): return 1
    @x.setter
    def x(self, v): hit()
def update(o, **k):
    for n, v in k.items(): setattr(o, n, v)`,
    "a = A(); update(a, x=1); a.x",
  ],
  [
    "an object given for a class that it does not extend",
    `class A:
    def go(self): pass
class Duck:
    def go(self): hit()
def f(a: A): a.go()`,
    "f(Duck()); f(A())",
  ],
  [
    "a class registered with an abstract base",
    `import abc
class I(abc.ABC):
    @abc.abstractmethod
    def go(self): ...
@I.register
class A:
    def go(self): hit()
def f(i: I): i.go()`,
    "f(A())",
  ],
  [
    "a subclass given for a dict",
    `class D(dict):
    def get(self, k): hit()
    def merge(self): hit()
def f(s: dict): s.merge(); return s.get(1)`,
    "f(D())",
  ],
  [
    "a field replaced on an unknown object",
    `class B:
    def go(self): hit()
class C:
    def go(self): pass
class A:
    def __init__(self): self.b = C()
    def run(self): self.b.go()
def install(a): a.b = B()`,
    "a = A(); a.run(); install(a); a.run()",
  ],
  [
    "an object appended to a comprehension's list",
    `class A:
    def go(self): pass
class B:
    def go(self): hit()
def f():
    xs = [A() for _ in range(1)]
    xs.append(B())
    for x in xs: x.go()`,
    "f()",
  ],
  [
    "a module's variable that the test replaces",
    `class A:
    def go(self): pass
class B:
    def go(self): hit()
backend = A()
def f(): backend.go()`,
    "f(); lib.backend = B(); f()",
  ],
  [
    "a module's variable that the test patches",
    `class A:
    def go(self): pass
class B:
    def go(self): hit()
backend = A()
def f(): backend.go()`,
    'f(); pytest.MonkeyPatch().setattr(lib, "backend", B()); f()',
  ],
  [
    "a class that is given to a library",
    `import sqlite3
class S:
    def step(self, v): hit()
    def finalize(self): return hit()
def f():
    c = sqlite3.connect(":memory:"); c.create_aggregate("s", 1, S); c.execute("select s(1)").fetchall()`,
    "f()",
  ],
  [
    "the one method of an object given to a library",
    `import logging
class F:
    def filter(self, r): return hit()
def f():
    l = logging.getLogger("x"); l.addFilter(F()); l.error("x")
`,
    "f()",
  ],
])("Python reaches %s", async (_, source, body, more = {}) => {
  const { none } = await reachIn({
    ...manifests.python,
    "lib.py": `def hit(): return 1\ndef unused(query): query.filter(1)\n${source}\n`,
    "test_lib.py": `import lib, pytest\nfrom lib import *\ndef test_it():\n${body.replace(/^/gm, "    ")}\n`,
    ...more,
  });
  expect(none).toBe("unused");
});
