/** Rows of choices, one of `sizes[i]` in column `i`, in which every two choices of different columns meet. */
export function pairwise(sizes: number[]): number[][] {
  const open = new Map<string, [number, number, number, number]>();
  for (let a = 0; a < sizes.length; a++) {
    for (let b = a + 1; b < sizes.length; b++) {
      for (let x = 0; x < sizes[a]; x++)
        for (let y = 0; y < sizes[b]; y++) open.set(`${a} ${x} ${b} ${y}`, [a, x, b, y]);
    }
  }
  const rows: number[][] = [];
  // Each row starts from a pair that is still open, and gives each other column the choice that closes the most.
  for (const [a, x, b, y] of open.values()) {
    const row = sizes.map((_, column) => (column === a ? x : column === b ? y : -1));
    const pairsOf = (column: number, choice: number): string[] =>
      row.map((other, at) =>
        at < column ? `${at} ${other} ${column} ${choice}` : `${column} ${choice} ${at} ${other}`,
      );
    sizes.forEach((size, column) => {
      if (row[column] >= 0) return;
      const gains = Array.from(
        { length: size },
        (_, choice) => pairsOf(column, choice).filter((pair) => open.has(pair)).length,
      );
      row[column] = gains.indexOf(Math.max(...gains));
    });
    for (const pair of row.flatMap((choice, column) => pairsOf(column, choice))) open.delete(pair);
    rows.push(row);
  }
  return rows;
}
