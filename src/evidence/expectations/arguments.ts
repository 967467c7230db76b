import type { CallSite, CodeSymbol, Graph } from "../../graph/types.js";
import { Op, Trait } from "../../languages/file-index.js";
import type { Location } from "../../report/types/common.js";

/** What a call gives to a parameter, as `CallArgument.literal` writes it. Null if that is no constant. */
export function literalFor(graph: Graph, symbol: CodeSymbol, site: CallSite, parameter: string): string | null {
  const { parameters = [], traits } = symbol.definition;
  const hasReceiver =
    symbol.file.language === "python" && traits & Trait.Member && /^(self|cls)$/.test(parameters[0]?.name);
  const declared = parameters.findIndex(({ name }) => name === parameter);
  if (declared < 0) return null;
  const position = declared - (hasReceiver ? 1 : 0);
  const positional = site.arguments.filter(({ name }) => name === null);
  const given = site.arguments.find(({ name }) => name === parameter) ?? positional[position];
  if (given) return given.literal;
  // The last argument may be spread over the parameters after it.
  const { initial } = parameters[declared];
  const unit = graph.defOf(symbol)?.unit;
  if (initial === undefined || unit?.op(initial) !== Op.Literal || positional.at(-1)?.literal === null) return null;
  return unit.index.strings[unit.first(initial)];
}

const isSame = (given: string | null, wanted: string): boolean =>
  given !== null && (given === wanted || Number(given) === Number(wanted));

/** A test's call with these literals, by the name of their parameter. */
export function testPassing(graph: Graph, symbol: CodeSymbol, values: Record<string, string>): Location | undefined {
  const wanted = Object.entries(values);
  const site = graph
    .callSitesOf(symbol)
    .find(
      (one) =>
        one.caller.file.kind === "test" &&
        graph.indexOf(one.path)?.origin !== "draft" &&
        wanted.every(([name, value]) => isSame(literalFor(graph, symbol, one, name), value)),
    );
  return site && { path: site.path, line: site.line };
}
