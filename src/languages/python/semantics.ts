import { anyOf, words } from "../../collections.js";
import type { Semantics } from "../semantics.js";
import { PythonModules } from "./modules.js";

/** The index has the calls of these, or the graph works them out. */
const SEEN_IN_SYNTAX = words("__init__ __new__ __post_init__ __init_subclass__ __repr__");
/** Only a notebook calls these, or Python 2. */
const NOT_FOR_TESTS = /^_(?:repr|ipython)_|^__(?:unicode|nonzero|cmp|long|[ri]?div|[gs]etslice|delslice)__$/;
/** Syntax and built-in functions call these, so they count also where the project calls one by its name. */
const SPECIAL_METHOD = new RegExp(
  `^__(?:${[
    "a?(?:enter|exit|iter|next)|await|reversed|missing|contains|len|call",
    "[ri]?(?:add|sub|mul|matmul|truediv|floordiv|mod|divmod|pow|[lr]shift|or|and|xor)|neg|pos|abs|invert|round",
    "[gs]et(?:item|attr|state)?|getattribute|del(?:item|attr|ete)?|set_name|dir",
    "eq|ne|[lg][te]|hash|str|format|bool|int|float|complex|index|bytes|fspath",
    "(?:deep)?copy|reduce(?:_ex)?|getnewargs(?:_ex)?",
  ].join("|")})__$`,
);
/** Standard classes that call no more of a subclass than its special methods and those of a collection. */
const PASSIVE_BASES = `object ABC Generic TypedDict NamedTuple \\w*Enum \\w*Flag \\w*Exception \\w*Error \\w*Warning
  str int float tuple dict list set frozenset deque`;
const COLLECTION_BASES = `(?:Mutable)?(?:Mapping|Sequence|Set) Collection Container Sized Hashable Callable Awaitable
  (?:Async)?Itera(?:ble|tor) (?:Abstract)?(?:Async)?ContextManager List Dict Tuple OrderedDict defaultdict User(?:Dict|List)`;
const OTHER_HOOKS = words("keys close find_spec create_module exec_module invalidate_caches");
const FILE_METHODS = words(
  "read read1 readinto readline readlines write writelines flush seek tell fileno isatty readable writable seekable closed",
);

export const semantics: Semantics = {
  modules: (project) => new PythonModules(project),
  isStatic: false,
  constructors: ["__new__", "__init__", "__post_init__", "__attrs_post_init__"],
  allocator: "__new__",
  overloadsOperators: true,
  hasDictionaries: true,
  descriptorMethod: "__get__",
  callMethod: "__call__",
  standIns: new Map([
    ["__str__", "__repr__"],
    ["__getitem__", "__class_getitem__"],
  ]),
  passedToElements: new Map([
    ["__str__", "__repr__"],
    ["__repr__", "__repr__"],
  ]),
  stubFailure: /NotImplementedError/,
  undecorated: "__wrapped__",
  missingName: "__getattr__",
  subclassHook: "__init_subclass__",
  isImplicit: (name, has) =>
    SPECIAL_METHOD.test(name) ||
    OTHER_HOOKS.has(name) ||
    (/^a?(?:send|throw|close)$/.test(name) && (has("__next__") || has("__anext__"))) ||
    (FILE_METHODS.has(name) && (has("read") || has("write") || has("readable") || has("__getattr__"))),
  isProtocol: (name) => /^_\w+_$/.test(name) && !SEEN_IN_SYNTAX.has(name) && !NOT_FOR_TESTS.test(name),
  isLibrary: (origin, dependencies) =>
    /\.[A-Z]\w*$/.test(origin) ||
    dependencies.has(
      origin
        .replace(/[.(].*/, "")
        .toLowerCase()
        .replaceAll("_", "-"),
    ),
  passiveBases: new RegExp(
    `(?:^|\\.)${anyOf(PASSIVE_BASES)}$|^(?:collections(?:\\.abc)?|typing|contextlib)\\.${anyOf(COLLECTION_BASES)}$|^typing\\w*\\.Protocol$`,
  ),
  passiveDecorators:
    words(`staticmethod classmethod property cached_property abstractmethod abstractproperty setter getter
    deleter overload override final wraps cache lru_cache contextmanager asynccontextmanager deprecated dataclass
    total_ordering no_type_check atomic login_required permission_required staff_member_required user_passes_test
    csrf_exempt require_POST require_GET require_http_methods method_decorator singledispatch
    option argument version_option confirmation_option pass_context pass_obj with_appcontext`),
  collectionMethods:
    words(`get pop popitem setdefault update items values copy clear append extend insert add remove discard
    index count _from_iterable`),
  elementMethods: words("get pop popleft setdefault __enter__"),
  sameElementsMethods: words("values copy"),
  mixers: new Set(),
};
