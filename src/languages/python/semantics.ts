import { words } from "../../collections.js";
import type { Semantics } from "../semantics.js";
import { PythonModules } from "./modules.js";

export const semantics: Semantics = {
  modules: (project) => new PythonModules(project),
  isStatic: false,
  constructors: ["__new__", "__init__", "__post_init__", "__attrs_post_init__"],
  callMethod: "__call__",
  missingName: "__getattr__",
  implicitMethods:
    /^(?:__(?!(?:init|new|post_init)__)\w+__|_missing_|_generate_next_value_|read|readline|write|flush|close|seek|tell|fileno|isatty|keys)$/,
  passiveBases:
    /(?:^|\.)(?:object|ABC|Generic|Protocol|TypedDict|NamedTuple|\w*Enum|\w*Flag|\w*Exception|\w*Error|\w*Warning|str|int|float|tuple)$/,
  passiveDecorators:
    words(`staticmethod classmethod property cached_property abstractmethod abstractproperty setter getter
    deleter overload override final wraps cache lru_cache contextmanager asynccontextmanager deprecated dataclass
    total_ordering no_type_check atomic login_required permission_required staff_member_required user_passes_test
    csrf_exempt require_POST require_GET require_http_methods method_decorator singledispatch`),
  elementMethods: words("get pop popleft setdefault __enter__"),
  sameElementsMethods: words("values copy"),
  mixers: new Set(),
};
