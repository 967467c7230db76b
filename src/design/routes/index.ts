import type { RouteFacts } from "../../frameworks/entries/route-facts.js";
import type { CodeSymbol } from "../../graph/types.js";
import type { DesignCase } from "../../report/types/design.js";
import type { EntryPoint } from "../../report/types/target.js";
import type { Program } from "../program.js";
import { type RouteCase, RouteCases } from "./cases.js";
import { sentOf } from "./request.js";

export interface RouteDesign {
  entry: EntryPoint;
  /** Undefined for a page. */
  facts: RouteFacts | undefined;
  cases: RouteCase[];
  program: Program;
}

/** The cases of a route or a page, as requests. Undefined for any other function. */
export function designRoute(symbol: CodeSymbol, program: Program): RouteDesign | undefined {
  const { entry } = symbol;
  if (entry?.kind === "page") return { entry, facts: undefined, cases: [pageCase(entry)], program };
  const facts = program.code.routes.get(symbol)?.();
  const outline = facts && program.functionOf(symbol);
  if (!entry || !facts || !outline) return undefined;
  return { entry, facts, program, cases: new RouteCases(symbol, entry, facts, outline, program).all() };
}

function pageCase({ name, at }: EntryPoint): RouteCase {
  const path = name.replace(/\/\[\[.*\]\]/, "").replace(/\[(?:\.\.\.)?(\w+)\]/g, ":$1") || "/";
  const sent = sentOf("GET", path, new Map());
  const isOpen = path.includes(":");
  const shown: DesignCase = {
    name: "the page opens",
    kind: "happy_path",
    input: `a visit to \`${sent.address}\``,
    expected: "answers 200, and no script fails",
    to_confirm: isOpen,
    source: at,
  };
  return { shown, sent, status: 200, todo: isOpen ? "Put in an address that exists" : undefined };
}
