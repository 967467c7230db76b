/** The exported fields and methods that a template's actions name. */
export function membersInTemplate(text: string): string[] {
  return (text.match(/\{\{[^{}]*\}\}/g) ?? []).flatMap((action) => action.match(/(?<=\.)[A-Z]\w*/g) ?? []);
}
