import type { StructuredPatchHunk } from "diff";

/** A line of some earlier version of a file. `now` is its number today, or 0 if it is gone. */
export interface Line {
  text: string;
  now: number;
}

export function splitLines(text: string): Line[] {
  const texts = text.split("\n");
  if (texts.at(-1) === "") texts.pop();
  return texts.map((line, at) => ({ text: line.replace(/\r+$/, ""), now: at + 1 }));
}

/** Mail and editors trim the ends of lines, and Git keeps a byte order mark that we drop. */
const comparable = (text: string): string => text.replace(/^\uFEFF/, "").trimEnd();

/** The lines before these hunks were applied; or, if they were not, the number of the first line that shows it. */
export function undoHunks(after: Line[], hunks: StructuredPatchHunk[]): Line[] | number {
  const before: Line[] = [];
  let next = 0;
  for (const hunk of hunks) {
    const start = Math.max(hunk.newStart - 1, 0);
    if (start < next || start > after.length) return start + 1;
    while (next < start) before.push(after[next++]);

    const lines = hunk.lines.filter((line) => !line.startsWith("\\"));
    for (const line of lines) {
      const text = line.slice(1);
      if (line.startsWith("-")) {
        before.push({ text: text.replace(/^\uFEFF/, ""), now: 0 });
        continue;
      }
      if (next >= after.length || comparable(after[next].text) !== comparable(text)) return next + 1;
      if (!line.startsWith("+")) before.push(after[next]);
      next++;
    }
    // Context before a removal but none after it means that the file ends here.
    const endsFile = lines.at(-1)?.startsWith("-") && lines[0].startsWith(" ");
    if (endsFile && next < after.length) return next + 1;
  }
  return before.concat(after.slice(next));
}

/** Of a file that now has `count` lines: those that are new, and those that follow a removal. */
export function touchedLines(before: Line[], count: number): { lines: number[]; cuts: number[] } {
  const lines: number[] = [];
  const cuts: number[] = [];
  let last = 0;
  for (const { now } of before) {
    if (now === 0) {
      if (cuts.at(-1) !== last + 1) cuts.push(last + 1);
      continue;
    }
    while (++last < now) lines.push(last);
  }
  while (++last <= count) lines.push(last);
  return { lines, cuts };
}
