const ESCAPES: Record<string, string> = { '"': '\\"', "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r" };

/** Quotes a path as Git does with `core.quotePath` off. */
function quote(file: string): string {
  const escaped = file.replace(
    /["\\]|[^ -~\u0080-\uffff]/g,
    (char) => ESCAPES[char] ?? `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`,
  );
  return escaped === file ? file : `"${escaped}"`;
}

function header(file: string): string {
  return `diff --git ${quote(`a/${file}`)} ${quote(`b/${file}`)}\n`;
}

/** Appends files that Git does not track as entries without hunks: all of such a file is new, and it is on disk. */
export function withUntracked(patch: string, untracked: string[]): string {
  if (untracked.length === 0) return patch;
  const headers = new Set(untracked.map(header));
  // After `git rm --cached`, Git calls a file both deleted and untracked.
  const tracked = patch
    .split(/(?<=\n)(?=diff --git )/)
    .filter((entry) => !headers.has(entry.slice(0, entry.indexOf("\n") + 1)));
  return tracked.join("") + [...headers].map((line) => `${line}new file mode 100644\nuntracked\n`).join("");
}
