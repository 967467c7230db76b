/** A function from an offset in `text` to its line, counted from 1. Lines end in LF, as they do for Git. */
export function lineLocator(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  starts.push(Number.MAX_SAFE_INTEGER);
  let last = 0;
  return (offset) => {
    // Walkers ask in source order, so the answer is most often the one before.
    if (starts[last] <= offset && offset < starts[last + 1]) return last + 1;
    let low = 0;
    let high = starts.length - 2;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    last = low;
    return low + 1;
  };
}
