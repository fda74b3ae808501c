import {
  defaultRangeExtractor,
  useVirtualizer,
  type Virtualizer,
} from "@tanstack/react-virtual";
import type { RefObject } from "react";

interface Options {
  count: number;
  heightOf(index: number): number;
  /** The row with the active descendant, which stays when it is out of view. Negative for none. */
  kept?: number;
  /** A new function has the rows measured again. */
  keyOf?(index: number): string;
}

const SPARE_ROWS = 10;

/** Which rows of a list or a grid to draw, and where. */
export function useVirtualRows(
  scroller: RefObject<HTMLDivElement | null>,
  { count, heightOf, kept = -1, keyOf }: Options,
): Virtualizer<HTMLDivElement, Element> {
  // eslint-disable-next-line react-hooks/incompatible-library -- We do not use the React Compiler.
  return useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: heightOf,
    getItemKey: keyOf,
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), kept])]
        .filter((index) => index >= 0)
        .sort((one, other) => one - other),
    overscan: SPARE_ROWS,
  });
}
