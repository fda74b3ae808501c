/** Where the picture of correctness against cost puts its marks and names. */
import type { Ranking } from "@rotifer/engine";
import { shortName } from "./short-name.ts";

const MARK_SIZE = 18;
const MARGIN = { left: 36, right: 4, top: 4, bottom: 34 };
/** Room for a mark, and for a name above it, inside the axes. */
const INSET = 22;
const LABEL_HEIGHT = 14;
const LETTER_WIDTH = 6.5;
const SHARE_SPANS = [0.004, 0.01, 0.02, 0.04, 0.1, 0.2, 0.5, 1];

export type Scored = Ranking & { passed: number; meanFuel: number };

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Spot {
  x: number;
  y: number;
  /** Rivals too close together to draw apart, best first. */
  rivals: [Scored, ...Scored[]];
  isOnFrontier: boolean;
  label?: Box & { text: string };
}

export interface CostLayout {
  plot: Box;
  spots: Spot[];
  /** The spots of the frontier, cheapest first. */
  path: Spot[];
  fuelTicks: { fuel: number; x: number }[];
  shareTicks: { share: number; y: number }[];
}

export function isScored(row: Ranking): row is Scored {
  return row.passed !== null && row.meanFuel !== null;
}

/** The rivals that no other beats on one count without losing on the other, cheapest first. */
export function frontierOf(rows: Scored[]): Scored[] {
  const beats = (one: Scored, other: Scored): boolean =>
    one.passed >= other.passed &&
    one.meanFuel <= other.meanFuel &&
    (one.passed > other.passed || one.meanFuel < other.meanFuel);
  return rows
    .filter((row) => !rows.some((other) => beats(other, row)))
    .sort((one, other) => one.meanFuel - other.meanFuel);
}

export function overlap(one: Box, other: Box): boolean {
  return (
    one.left < other.left + other.width &&
    other.left < one.left + one.width &&
    one.top < other.top + other.height &&
    other.top < one.top + one.height
  );
}

export function boxOf({ x, y }: Pick<Spot, "x" | "y">): Box {
  const half = MARK_SIZE / 2;
  return { left: x - half, top: y - half, width: MARK_SIZE, height: MARK_SIZE };
}

/** Beside the mark if there is room, else above or below it; shortened, or left out. */
function labelFor(spot: Spot, plot: Box, taken: Box[]): Spot["label"] {
  const { x, y, rivals } = spot;
  const gap = MARK_SIZE / 2 + 4;
  const others = rivals.length > 1 ? ` +${rivals.length - 1}` : "";
  for (const length of [24, 16, 10]) {
    const text = shortName(rivals[0].geneName, length) + others;
    const width = text.length * LETTER_WIDTH;
    const last = plot.left + plot.width - width;
    const centred = Math.min(Math.max(x - width / 2, plot.left + 2), last);
    const box = [
      { left: x + gap, top: y - LABEL_HEIGHT / 2 },
      { left: x - gap - width, top: y - LABEL_HEIGHT / 2 },
      { left: centred, top: y - gap - LABEL_HEIGHT + 2 },
      { left: centred, top: y + gap - 2 },
    ]
      .map((corner) => ({ ...corner, width, height: LABEL_HEIGHT }))
      .find(
        (one) =>
          one.left > plot.left &&
          one.left <= last &&
          one.top >= 0 &&
          one.top + one.height <= plot.top + plot.height + 4 &&
          !taken.some((other) => overlap(one, other)),
      );
    if (box) return { ...box, text };
  }
  return undefined;
}

/** `rows` are best first, and there is at least one. */
export function layOutCosts(
  rows: Scored[],
  width: number,
  height: number,
): CostLayout {
  const plot = {
    left: MARGIN.left,
    top: MARGIN.top,
    width: width - MARGIN.left - MARGIN.right,
    height: height - MARGIN.top - MARGIN.bottom,
  };
  const logOf = (fuel: number): number => Math.log(Math.max(fuel, 1));
  const fuels = rows.map(({ meanFuel }) => meanFuel);
  const [least, most] = [Math.min(...fuels), Math.max(...fuels)];
  // A difference of a few percent must not look like a gulf.
  const logSpan = Math.max(logOf(most) - logOf(least), Math.log(1.25));
  const logMiddle = (logOf(least) + logOf(most)) / 2;
  const xOf = (fuel: number): number =>
    plot.left +
    plot.width / 2 +
    ((logOf(fuel) - logMiddle) / logSpan) * (plot.width - 2 * INSET);

  const worst = Math.max(
    ...rows.map(({ passed, total }) => 1 - passed / total),
  );
  const span = SHARE_SPANS.find((one) => worst > 0 && one >= worst - 1e-9) ?? 1;
  const yOf = (share: number): number =>
    plot.top + INSET + ((1 - share) / span) * (plot.height - 1.5 * INSET);

  const frontier = frontierOf(rows);
  const spots: Spot[] = [];
  for (const row of rows) {
    const point = { x: xOf(row.meanFuel), y: yOf(row.passed / row.total) };
    const isOnFrontier = frontier.includes(row);
    const near = spots.find((spot) => overlap(boxOf(spot), boxOf(point)));
    if (near) {
      near.rivals.push(row);
      near.isOnFrontier ||= isOnFrontier;
    } else spots.push({ ...point, rivals: [row], isOnFrontier });
  }
  const taken = spots.map(boxOf);
  const path = spots
    .filter(({ isOnFrontier }) => isOnFrontier)
    .sort((one, other) => one.x - other.x);
  for (const spot of new Set([...path.toReversed(), ...spots])) {
    spot.label = labelFor(spot, plot, taken);
    if (spot.label) taken.push(spot.label);
  }

  const apart = xOf(most) - xOf(least);
  const middle = Math.exp(logMiddle);
  const ticks =
    apart > 130 ? [least, middle, most] : apart > 50 ? [least, most] : [middle];
  return {
    plot,
    spots,
    path,
    fuelTicks: ticks.map((fuel) => ({ fuel, x: xOf(fuel) })),
    shareTicks: [1, 1 - span / 2, 1 - span].map((share) => ({
      share,
      y: yOf(share),
    })),
  };
}
