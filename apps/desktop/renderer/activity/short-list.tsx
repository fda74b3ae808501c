import type { ReactElement, ReactNode } from "react";

const MOST_ROWS = 8;

/** A box that gives a `List` the height of its first few rows. */
export function ShortList({
  rows,
  children,
}: {
  rows: number;
  children: ReactNode;
}): ReactElement {
  const height = `calc(${Math.min(rows, MOST_ROWS)} * var(--control-height) + 10px)`;
  return (
    <div className="short-list" style={{ height }}>
      {children}
    </div>
  );
}
