import { redactText } from "../report/redact.js";
import type { Draft } from "../report/types/design.js";
import { type DraftFile, ORIGIN, type RenderedDraft } from "./folder.js";
import type { DraftCase, Observation, Suite } from "./types.js";

export { OBSERVATIONS_VARIABLE } from "./types.js";

const MAX_OBSERVED = 2000;
const REMARK = "Current behaviour, as observed in two runs. Nobody has confirmed that it is correct.";
/** Errors that speak of our made-up input or of the machine, and not of the code. */
const ACCIDENTS =
  /^(?:TypeError|ReferenceError|AttributeError|NameError|ImportError|ModuleNotFoundError|FileNotFoundError)$/;
const ADDRESS = /\b0x[\da-f]{6,}/i;

/** The suites, with each case that has a probe changed. */
function mapProbed(
  file: DraftFile,
  change: (one: DraftCase & Required<Pick<DraftCase, "probe">>, id: string) => DraftCase,
): Suite[] {
  return file.suites.map(({ target, cases }) => ({
    target,
    cases: cases.map((one, position) =>
      one.probe ? change({ ...one, probe: one.probe }, `${target.id} ${position}`) : one,
    ),
  }));
}

/** For each draft with a result to observe, a test file that records it, to be run in the draft's place. */
export function probesOf(drafts: RenderedDraft[]): Draft[] {
  return drafts.flatMap((draft) => {
    const file = draft[ORIGIN];
    if (!file) return [];
    const suites = mapProbed(file, ({ title, source, probe }, id) => {
      return { title, source, probe, isAsync: true, body: [...probe.setup, ...file.writer.observe(probe.call, id)] };
    })
      .map(({ target, cases }) => ({ target, cases: cases.filter(({ probe }) => probe) }))
      .filter(({ cases }) => cases.length > 0);
    return suites.length > 0 ? { ...draft, content: file.text(suites, file.writer.observer()) } : [];
  });
}

/** The lines of one run by their case. They come from the project's process, and are checked like any input. */
function observationsIn(run: string): Map<string, Observation> {
  const found = new Map<string, Observation>();
  for (const line of run.split("\n")) {
    try {
      const { id, kind, text, type } = JSON.parse(line);
      const isValid = /^(?:literal|text|error)$/.test(kind) && typeof text === "string" && /^[\w.]*$/.test(type ?? "");
      if (isValid && (kind !== "literal" || !/[\n\r\u2028\u2029]/.test(text))) found.set(id, { kind, text, type });
    } catch {
      // A probe that was killed leaves half a line.
    }
  }
  return found;
}

function isWorthKeeping({ kind, text, type }: Observation, root: string): boolean {
  if (kind === "error" && ACCIDENTS.test(type ?? "")) return false;
  return text.length <= MAX_OBSERVED && !ADDRESS.test(text) && !text.includes(root) && redactText(text) === text;
}

/** The drafts, with each result on which both runs of the probes agree now asserted. */
export async function pinDrafts(drafts: RenderedDraft[], runs: [string, string]): Promise<Draft[]> {
  const [first, second] = runs.map(observationsIn);
  const pinned = drafts.map(async (draft) => {
    const file = draft[ORIGIN];
    if (!file) return draft;
    const suites = mapProbed(file, (one, id) => {
      const seen = first.get(id);
      if (
        !seen ||
        JSON.stringify(seen) !== JSON.stringify(second.get(id)) ||
        !isWorthKeeping(seen, file.site.code.request.root)
      )
        return one;
      const body = [...one.probe.setup, ...file.writer.expectObserved(one.probe.call, seen)];
      return redactText(body.join("\n")) === body.join("\n") ? { ...one, body, todo: undefined, remark: REMARK } : one;
    });
    const result = await file.render(suites);
    return result.syntax === "checked" ? result : draft;
  });
  return Promise.all(pinned);
}
