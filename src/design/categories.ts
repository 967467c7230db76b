import type { Codebase } from "../codebase.js";
import type { ExternalCall } from "../graph/types.js";
import type { Location } from "../report/types/common.js";
import type { CaseKind, DesignCase } from "../report/types/design.js";
import { type Effects, effectFinder } from "../risk/effects.js";
import type { AssessedTarget } from "../risk/types.js";
import { asCode } from "./cases/describe.js";
import { type Expr, visitExprs } from "./outline.js";
import type { Study } from "./study.js";

export const READS_CLOCK = /^(?:Date(?:\.now)?|time\.(?:Now|Since|time)|[\w.]*\.(?:now|utcnow|today))$/;
const ENCODES =
  /^(?:(?:en|de)codeURI(?:Component)?|btoa|atob|TextEncoder|base64\.\w+|encoding\/base64\..*|urllib\.parse\.(?:un)?quote|net\/url\.\w+[eE]scape)$/;
const PAGES = /^(?:page|page_?size|per_?page|cursor)$/i;

/** What the code does, as far as it gives a reason for a kind of case. */
interface Reasons {
  target: AssessedTarget;
  study: Study | undefined;
  effects: Effects;
  calls: ExternalCall[];
  own: Location;
}

interface Category {
  /** What it is called when it is skipped. */
  name: string;
  cases(reasons: Reasons): (DesignCase | undefined | false)[];
  /** The cases from the code's own conditions may have it already. */
  isMetBy?(one: DesignCase): boolean;
}

function toConfirm(
  kind: CaseKind,
  name: string,
  input: string,
  expected: string,
  { path, line }: Location,
): DesignCase {
  return { name, kind, input, expected, to_confirm: true, source: { path, line } };
}

function calleeOf({ name }: ExternalCall): string {
  return `\`${name.replace(/^\?/, "")}\``;
}

/** A division or a rate in code that handles money. */
function roundingCase({ target, study }: Reasons): DesignCase | undefined {
  if (!study || !target.risk.factors.some(({ name }) => name === "money")) return undefined;
  let site: Expr | undefined;
  visitExprs(study.pen.program.functionOf(target.symbol)?.body ?? [], (expr) => {
    if (
      expr.kind === "binary" &&
      (expr.operator.startsWith("/") || (expr.operator === "*" && /\d\.\d/.test(expr.text)))
    )
      site ??= expr;
  });
  const place = site && { path: target.symbol.file.path, line: site.line };
  return (
    site &&
    place &&
    toConfirm(
      "boundary",
      "money is rounded",
      `input for which ${asCode(site.text, study.pen)} leaves a fraction of a cent`,
      "rounds as the business requires",
      place,
    )
  );
}

const CATEGORIES: Category[] = [
  {
    name: "limits and precision",
    cases: (reasons) => [roundingCase(reasons)],
    isMetBy: ({ kind }) => kind === "boundary",
  },
  {
    name: "repeated requests",
    cases({ effects }) {
      const call = effects.databaseWrite ?? effects.money ?? effects.fileWrite;
      return [
        call &&
          toConfirm(
            "integration",
            "the same call twice",
            "the typical input, twice",
            `${calleeOf(call)} takes effect once, or the second call is refused`,
            call,
          ),
      ];
    },
  },
  {
    name: "permissions and leaks",
    cases: ({ effects: { security } }) => [
      security &&
        toConfirm(
          "security",
          "the check does not pass",
          `input that ${calleeOf(security)} rejects`,
          "refuses, and shows no secret",
          security,
        ),
    ],
    isMetBy: ({ kind }) => kind === "security",
  },
  {
    name: "failing dependencies",
    cases({ effects, study }) {
      const call = effects.network ?? effects.process ?? effects.money ?? effects.database;
      const isHandled = study?.cases.some(
        ({ finding, shown }) => finding.trial.scenario.forced.size > 0 && shown.input.endsWith(" fails"),
      );
      return [
        call &&
          !isHandled &&
          toConfirm(
            "integration",
            "a dependency fails",
            `${calleeOf(call)} fails or times out`,
            "reports the failure to its caller",
            call,
          ),
      ];
    },
    isMetBy: ({ input }) => input.endsWith(" fails"),
  },
  {
    name: "concurrency",
    cases: ({ effects: { concurrency } }) => [
      concurrency &&
        toConfirm(
          "integration",
          "two calls overlap",
          `a second call while ${calleeOf(concurrency)} is under way`,
          "both end as if they had run one after the other",
          concurrency,
        ),
    ],
  },
  {
    name: "encoding, time zones and paging",
    cases({ calls, target, own }) {
      const [clock, encoder] = [READS_CLOCK, ENCODES].map((pattern) => calls.find(({ name }) => pattern.test(name)));
      const page = target.symbol.definition.parameters?.find(({ name }) => PAGES.test(name))?.name;
      return [
        clock &&
          toConfirm(
            "boundary",
            "the clock",
            `${calleeOf(clock)} fixed at 23:59:59 on 31 December, in a zone other than UTC`,
            "gives the result for that instant",
            clock,
          ),
        encoder &&
          toConfirm(
            "boundary",
            "text beyond ASCII",
            `a text with \`é\`, a space and \`%\` reaches ${calleeOf(encoder)}`,
            "loses no character",
            encoder,
          ),
        page !== undefined &&
          toConfirm(
            "boundary",
            "the last page",
            `\`${page}\` such that the page lies past the last item`,
            "gives an empty page",
            own,
          ),
      ];
    },
  },
  {
    name: "transactions",
    cases({ effects: { databaseWrite: first }, calls }) {
      const second = first && calls.find((call) => call.line > first.line && effectsOf([call]).databaseWrite);
      return [
        second &&
          toConfirm(
            "integration",
            "a later write fails",
            `${calleeOf(second)} fails`,
            `the write at line ${first.line} is rolled back`,
            second,
          ),
      ];
    },
  },
  {
    name: "status codes",
    cases: () => [],
    isMetBy: ({ expected }) => /\b(?:status|answers|responds)\b.*\b[1-5]\d\d\b/.test(expected),
  },
];

export const effectsOf = effectFinder();

/** The cases that the code's effects call for beyond `derived`, and the categories for which it gives no reason. */
export function categorize(
  code: Codebase,
  target: AssessedTarget,
  study: Study | undefined,
  derived: DesignCase[],
): { cases: DesignCase[]; skipped: string[] } {
  const { symbol } = target;
  const calls = code.graph.externalCallsOf(symbol);
  const reasons = {
    target,
    study,
    calls,
    effects: effectsOf(calls),
    own: { path: symbol.file.path, line: symbol.definition.line },
  };
  const found = CATEGORIES.map((category) => ({ category, cases: category.cases(reasons).filter((one) => !!one) }));
  const skipped = found.filter(
    ({ category, cases }) => cases.length === 0 && !derived.some((one) => category.isMetBy?.(one)),
  );
  return { cases: found.flatMap(({ cases }) => cases), skipped: skipped.map(({ category }) => category.name) };
}
