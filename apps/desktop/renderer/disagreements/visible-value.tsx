import { shorten, visibleJson } from "@rotifer/engine/presentation";
import type { ReactElement, ReactNode } from "react";

const SHOWN_LENGTH = 20_000;
const STRING = /("(?:[^"\\]|\\.)*")/;
const HARD_TO_SEE = /(\\u[\da-f]{4}|\\.| )/;

/** Within strings, each space gets a dot and each escape a tint. */
function reveal(text: string): ReactNode[] {
  return text.split(STRING).map((part, place) =>
    place % 2 === 0
      ? part
      : part.split(HARD_TO_SEE).map((piece, index) =>
          index % 2 === 0 ? (
            piece
          ) : (
            <span
              key={index}
              className={piece === " " ? "seen-space" : "seen-escape"}
            >
              {piece}
            </span>
          ),
        ),
  );
}

/** A value as JSON in which nothing is invisible. */
export function VisibleValue({
  value,
  length = SHOWN_LENGTH,
}: {
  value: unknown;
  length?: number;
}): ReactElement {
  return (
    <span className="mono visible-value">
      {reveal(shorten(visibleJson(value), length))}
    </span>
  );
}
