const MAX_SUGGESTIONS = 3;

function letterPairs(text: string): Set<string> {
  const padded = ` ${text.toLowerCase().replace(/[/._-]/g, " ")} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, at) => padded.slice(at, at + 2)));
}

/** The few names that are most like a mistyped one, by the pairs of letters that they share. */
export function nearestNames(given: string, names: Iterable<string>): string[] {
  const wanted = letterPairs(given);
  const scored = [...names].map((name) => {
    const pairs = [...letterPairs(name)];
    return { name, score: pairs.filter((pair) => wanted.has(pair)).length / (pairs.length + wanted.size) };
  });
  const best = scored.sort((a, b) => b.score - a.score).slice(0, MAX_SUGGESTIONS);
  return best.filter(({ score }) => score >= best[0].score * 0.8).map(({ name }) => name);
}
