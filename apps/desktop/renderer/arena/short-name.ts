/** Rivals' names tend to start alike, so the cut is made in the middle. */
export function shortName(name: string, length: number): string {
  if (name.length <= length) return name;
  const end = Math.floor(length / 2);
  return `${name.slice(0, length - end - 1)}…${name.slice(-end)}`;
}
