import { parse } from "jsonc-parser";

type Config = Record<string, unknown>;

/** Says what an edit of our own config file changes. A new waiver can hide a gap, so each one is named. */
export function describeConfigEdit(oldText: string | null, newText: string | null, isNew: boolean): string {
  if (oldText === null && !isNew) return "The earlier settings are not shown by this change; review the whole file.";
  const [then, now] = [oldText, newText].map(
    (text): Config => ({ ...parse(text ?? "{}", [], { allowTrailingComma: true }) }),
  );
  const parts = Object.keys({ ...then, ...now }).flatMap((key) => {
    if (show(then[key]) === show(now[key])) return [];
    return key === "waivers" ? waiverEdits(then[key], now[key]) : [`${key}: ${show(then[key])} → ${show(now[key])}`];
  });
  return parts.length > 0 ? parts.join("; ") : "Only comments or layout changed.";
}

const show = (value: unknown): string => JSON.stringify(value) ?? "unset";

function waiversIn(list: unknown): Map<string, Config> {
  const waivers = (Array.isArray(list) ? list : []).map((waiver): Config => ({ ...waiver }));
  return new Map(waivers.map((it) => [it.gap_type ? `${it.target} (${it.gap_type})` : `${it.target}`, it]));
}

function waiverEdits(oldList: unknown, newList: unknown): string[] {
  const [then, now] = [waiversIn(oldList), waiversIn(newList)];
  const removed = [...then.keys()].filter((name) => !now.has(name)).map((name) => `waiver removed for ${name}`);
  const edited = [...now].flatMap(([name, { expires, reason }]) => {
    const old = then.get(name);
    if (!old) return [`waiver added for ${name}, until ${expires}: ${reason}`];
    if (old.expires !== expires) return [`waiver for ${name} now expires ${expires}, not ${old.expires}`];
    return old.reason === reason ? [] : [`waiver for ${name} has a new reason: ${reason}`];
  });
  return [...edited, ...removed];
}
