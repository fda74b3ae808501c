import type { OutputOf } from "@rotifer/engine";
import { formatFuel, formatShare } from "@rotifer/engine/presentation";
import { table } from "../terminal/table.ts";
import { dim, type Text } from "../terminal/text.ts";

const MOST_FUNCTIONS = 15;

export function describeProfile(
  { fuel, functions }: OutputOf<"run.profile">,
  width: number,
): Text[] {
  const lines = table(
    [
      {
        title: "share",
        align: "right",
        cell: ({ selfFuel }) => formatShare(selfFuel / fuel),
      },
      {
        title: "fuel",
        align: "right",
        cell: ({ selfFuel }) => formatFuel(selfFuel),
      },
      {
        title: "with calls",
        align: "right",
        whenNarrow: "drop",
        cell: ({ totalFuel }) => formatFuel(totalFuel),
      },
      { title: "function", whenNarrow: "cut last", cell: ({ name }) => name },
      {
        title: "at",
        whenNarrow: "cut",
        cell: ({ location }) =>
          location ? dim(`${location.file}:${location.line}`) : "",
      },
    ],
    functions.slice(0, MOST_FUNCTIONS),
    width,
  );
  const more = functions.length - MOST_FUNCTIONS;
  return more > 0 ? [...lines, dim(`and ${more} cheaper ones`)] : lines;
}
