import { HOLE } from "../../../languages/file-index.js";

/** One step of a path. `many` stands for any number of steps; `open` for one that starts and ends as given. */
type Segment =
  { kind: "text"; text: string } | { kind: "open"; start: string; end: string; isNumber: boolean } | { kind: "many" };

export type Path = Segment[];

/** How well a request fits a route. */
export interface Fit {
  score: number;
  /** How many steps are spelled out alike in both. */
  texts: number;
  /** An unknown part was taken for a fixed step, or a wildcard was needed. */
  isLoose: boolean;
}

const MANY: Segment = { kind: "many" };
const MAX_SEGMENTS = 40;
/** `*`, `*rest`, `:id?`, `{rest...}`, `{rest:path}`, `<path:rest>`, `[...rest]`, and what is left of a regular expression. */
const MANY_STEPS = /[*?+(]|\.\.\.|:path\}|<path:/;
const PARAMETER = /\{[^{}]*\}|<[^<>]*>|\[[^[\]]*\]|:\w+/g;

/** A route's pattern, in the syntax of any of the frameworks. */
export function routePath(written: string): Path {
  const plain = written
    .replace("{$}", "")
    // A constraint narrows a parameter, and only one that can match a slash widens it.
    .replace(/(:\w+)(?:\(([^()]*)\)|\{((?:[^{}]|\{[^{}]*\})*)\})/g, (_, name, a = "", b = "") =>
      /\.[*+]|^\/|^\*$/.test(a + b) ? "*" : name,
    )
    .replace(/\{(\w+):(?!path\})(?:[^{}]|\{[^{}]*\})*\}/g, (all, name) => (/\.[*+]/.test(all) ? "*" : `{${name}}`))
    .replace(/\{\/[^{}]*\}/g, "/*");
  return stepsOf(plain).flatMap((step) =>
    MANY_STEPS.test(step) || step.includes(HOLE)
      ? [MANY]
      : [segmentOf(step.replace(PARAMETER, HOLE), /^(?:<int:\w+>|\{\w+:int\})$/.test(step))],
  );
}

/** A requested path. An unknown part that fills one step is taken for one step, unless `isLoose`. */
export function requestPath(path: string, isLoose: boolean): Path {
  return stepsOf(path).flatMap((step): Path => {
    const segment = segmentOf(step, false);
    if (segment.kind !== "open") return [segment];
    if (segment.start === "" && segment.end === "") return [isLoose ? MANY : segment];
    if (!isLoose) return [segment];
    return segment.start === "" ? [MANY, segment] : [{ ...segment, end: "" }, MANY];
  });
}

/** The path of an address, without its origin, query and fragment. */
export function pathOf(address: string): string {
  return address.replace(/[?#].*/s, "").replace(/^[a-z\0]+:\/\/[^/]*/i, "");
}

export function underAnyPrefix(path: Path): Path {
  return path[0] === MANY ? path : [MANY, ...path];
}

export function joinPaths(prefix: string, path: string): string {
  if (path === "" || prefix === "") return prefix + path;
  return `${prefix.replace(/\/$/, "")}/${path.replace(/^\//, "")}`;
}

function stepsOf(path: string): string[] {
  const steps = path.toLowerCase().split("/").filter(Boolean);
  return steps.length > MAX_SEGMENTS ? [...steps.slice(0, MAX_SEGMENTS), HOLE] : steps;
}

function segmentOf(step: string, isNumber: boolean): Segment {
  const pieces = step.split(HOLE);
  return pieces.length === 1
    ? { kind: "text", text: step }
    : { kind: "open", start: pieces[0], end: pieces[pieces.length - 1], isNumber };
}

/** The best way in which the request fits the route, if there is one. */
export function fit(request: Path, route: Path): Fit | undefined {
  let known: Map<number, Fit | undefined> | undefined;
  const from = (asked: number, offered: number): Fit | undefined => {
    const [one, other] = [request[asked], route[offered]];
    if (one !== MANY && other !== MANY) {
      if (!one || !other) return one === other ? { score: 0, texts: 0, isLoose: false } : undefined;
      const step = fitStep(one, other);
      const rest = step && from(asked + 1, offered + 1);
      return rest && add(step, rest);
    }
    known ??= new Map();
    const key = asked * (route.length + 1) + offered;
    if (!known.has(key)) {
      const ways = [one && from(asked + 1, offered), other && from(asked, offered + 1)].filter((way) => way);
      const [best] = (ways as Fit[]).sort((a, b) => b.score - a.score);
      known.set(key, best && add({ score: -0.1, texts: 0, isLoose: true }, best));
    }
    return known.get(key);
  };
  return from(0, 0);
}

function add(one: Fit, other: Fit): Fit {
  return { score: one.score + other.score, texts: one.texts + other.texts, isLoose: one.isLoose || other.isLoose };
}

function fitStep(asked: Segment, offered: Segment): Fit | undefined {
  if (asked.kind === "many" || offered.kind === "many") return undefined;
  if (asked.kind === "text") {
    if (offered.kind === "text")
      return asked.text === offered.text ? { score: 3, texts: 1, isLoose: false } : undefined;
    const isTaken = holds(offered, asked.text) && (!offered.isNumber || /^\d+$/.test(asked.text));
    return isTaken ? { score: 1, texts: 0, isLoose: false } : undefined;
  }
  if (offered.kind === "text") {
    // A step that is followed by something unknown is most often followed by a query.
    if (asked.start === offered.text && asked.end === "") return { score: 3, texts: 1, isLoose: true };
    return holds(asked, offered.text)
      ? { score: Math.sign(asked.start.length), texts: 0, isLoose: asked.start === "" }
      : undefined;
  }
  const startsAlike = asked.start.startsWith(offered.start) || offered.start.startsWith(asked.start);
  const endsAlike = asked.end.endsWith(offered.end) || offered.end.endsWith(asked.end);
  return startsAlike && endsAlike ? { score: 1, texts: 0, isLoose: false } : undefined;
}

function holds({ start, end }: { start: string; end: string }, text: string): boolean {
  return text.startsWith(start) && text.endsWith(end);
}
