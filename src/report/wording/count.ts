/** With a comma between thousands, in every locale. */
export function number(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function count(value: number, noun: string, plural = `${noun}s`): string {
  return `${number(value)} ${value === 1 ? noun : plural}`;
}

/** Rounded down, so that one missed line never shows as 100%. */
export function percent({ executed, total }: { executed: number; total: number }): string {
  return `${total === 0 ? 100 : Math.floor((executed * 1000) / total) / 10}%`;
}
