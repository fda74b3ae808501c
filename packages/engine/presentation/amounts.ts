/** Numbers as the window and the CLI show them. */

const FUEL_UNITS: readonly (readonly [number, string])[] = [
  [1e12, " T"],
  [1e9, " G"],
  [1e6, " M"],
  [1e3, " k"],
];

function threeDigits(value: number): number {
  return Number(value.toPrecision(3));
}

/** Such as "41.2 k" or "1.4 M". */
export function formatFuel(fuel: number): string {
  const rounded = threeDigits(Math.round(fuel));
  const [scale, unit] = FUEL_UNITS.find(([size]) => rounded >= size) ?? [1, ""];
  return `${threeDigits(rounded / scale)}${unit}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const kib = bytes / 1024;
  return kib < 1000
    ? `${threeDigits(kib)} KiB`
    : `${Number((kib / 1024).toFixed(1))} MiB`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${threeDigits(milliseconds / 1000)} s`;
  return `${Number(milliseconds.toFixed(milliseconds < 1 ? 2 : milliseconds < 10 ? 1 : 0))} ms`;
}

/** Such as "82%" or "0.4%". */
export function formatShare(share: number): string {
  const percent = share * 100;
  return `${percent.toFixed(percent < 9.95 ? 1 : 0)}%`;
}

/** Rounds down, so that no score looks perfect, or admitted, when it is not. */
export function formatScore(score: number): string {
  return (Math.floor(score * 1000 + 1e-9) / 1000).toFixed(3);
}

/** Such as "1 case" or "1,204 cases". */
export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as "a, b and 3 more", for `count` names of which the first `most` are shown. */
export function someOf(
  names: readonly string[],
  most: number,
  count = names.length,
): string {
  const shown = names.slice(0, most).join(", ");
  return count > most
    ? `${shown} and ${(count - most).toLocaleString("en-US")} more`
    : shown;
}
