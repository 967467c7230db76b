export type IniSection = Map<string, string>;

/**
 * Reads Python's dialect of INI, in which an indented line continues the value above it.
 * https://docs.python.org/3/library/configparser.html#supported-ini-file-structure
 */
export function parseIni(text: string): Map<string, IniSection> {
  const sections = new Map<string, IniSection>();
  let section: IniSection = new Map();
  let key: string | null = null;
  let keyIndent = 0;
  for (const line of text.split(/\r\n?|\n/)) {
    const content = line.trim();
    if (content === "" || content[0] === "#" || content[0] === ";") continue;
    const indent = line.length - line.trimStart().length;
    const separator = content.search(/[=:]/);
    if (key !== null && indent > keyIndent) {
      section.set(key, `${section.get(key)}\n${content}`.trimStart());
    } else if (content[0] === "[") {
      section = new Map();
      sections.set(content.slice(1, content.indexOf("]")).trim(), section);
      key = null;
    } else if (separator > 0) {
      key = content.slice(0, separator).trim();
      keyIndent = indent;
      section.set(key, content.slice(separator + 1).trim());
    }
  }
  return sections;
}
