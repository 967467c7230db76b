import type { Gate, RouteFacts } from "../../frameworks/entries/route-facts.js";
import { type Stmt, visitExprs } from "../outline.js";
import type { Program } from "../program.js";
import type { Setting } from "./reader.js";
import { explore } from "./trial.js";

const GUARD =
  /auth(?!or(?!i))|login|guard|protect|permission|admin|staff|superuser|token|jwt|bearer|api_?key|current_?\w*user|require_?(?:user|role|session)|user_passes/i;
/** What guards from outside the project answer to a stranger. */
const REFUSALS: [RegExp, number][] = [
  [/^django\.contrib\.(?:auth\.(?:decorators|mixins)|admin\.views\.decorators)\.(?!UserPasses)/, 302],
  [/^fastapi\.security\.OAuth2PasswordBearer/, 401],
  [/^flask_jwt_extended\.jwt_required/, 401],
];

/** These let every request through. */
const HARMLESS =
  /^(?:json|urlencoded|cors|helmet|compression|morgan|cookieParser|bodyParser|static|log\w*(?<!login)|Logger|Recover(?:y|er)|RequestID|catchAsync|asyncHandler|atomic)$/;

/** A parameter with a converter or an expression of the project's own. */
const CONSTRAINED = /<(?!(?:int|str|string|slug|uuid|path):)\w+:|\{\w+:(?!(?:int|path)\})|:\w+[({]/;

/** What may answer before the handler does, or keep a request from finding it. */
export function obstacleIn(
  { gates, options }: Pick<RouteFacts, "gates" | "options">,
  path: string,
): string | undefined {
  if (/\*(?!$)/.test(path)) return "Put in the route's real prefix";
  if (CONSTRAINED.test(path)) return "Put in values that the route's pattern takes";
  const name =
    gates.find((gate) => !HARMLESS.test(gate.name))?.name ?? options.find((one) => one.name === "schema")?.name;
  return name && `Confirm that ${name} lets this request through`;
}

export function isGuard({ name, origin }: Gate): boolean {
  return GUARD.test(`${name} ${origin?.split(".").at(-1) ?? ""}`);
}

/** The status with which a guard refuses a request that has no credentials, where its code or its library says so. */
export function refusalOf(guard: Gate, setting: Setting, program: Program): number | undefined {
  const known = REFUSALS.find(([pattern]) => pattern.test(guard.origin ?? ""));
  const [fn] = guard.functions;
  const outline = fn && fn.outermost === fn ? program.functionOf(program.code.graph.symbolOf(fn)) : undefined;
  if (known || !outline) return known?.[1];
  // A decorator or a factory does its work in the function that it makes.
  const bodies: Stmt[][] = [outline.body];
  visitExprs(outline.body, (expr) => {
    if (expr.kind === "function") bodies.push(expr.outline.body);
  });
  return bodies
    .map((body) => explore(body, setting, () => {}, undefined))
    .flatMap(({ typical, outcomes }) => outcomes.filter(({ sent, calls }) => sent === typical && calls.length === 0))
    .find(({ status }) => status >= 300)?.status;
}
