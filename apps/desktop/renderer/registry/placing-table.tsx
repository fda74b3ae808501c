import type { OutputOf } from "@rotifer/engine";
import { formatFuel, formatScore } from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { LinkButton } from "../controls/button.tsx";
import { Meter } from "../controls/meter.tsx";

type Placing = OutputOf<"gene.rankings">["rankings"][number];

export interface PlacingRow extends Pick<
  Placing,
  "rank" | "passed" | "total" | "meanFuel" | "fitness" | "safety" | "reason"
> {
  name: string;
  mark?: string | false;
  isUnverified?: boolean;
  onOpen?(): void;
}

export function orDash(
  value: number | null,
  format: (value: number) => string,
): string {
  return value === null ? "–" : format(value);
}

/** Rows that were all measured on one suite. */
export function PlacingTable({
  label,
  rows,
}: {
  label: string;
  rows: PlacingRow[];
}): ReactElement {
  return (
    <div className="ranking card">
      <table aria-label={label}>
        <thead>
          <tr>
            <th className="rank" scope="col" aria-label="Rank">
              #
            </th>
            <th scope="col">Gene</th>
            <th className="correct-column" scope="col">
              Correct
            </th>
            {["Fuel", "F(g)", "V(g)"].map((title) => (
              <th key={title} className="number" scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name}>
              <td className="rank">{row.rank ?? "–"}</td>
              <th scope="row">
                <div className="row wrapping ranking-name">
                  {row.onOpen ? (
                    <LinkButton
                      className="plain clip gene-name"
                      title={row.name}
                      onClick={() => row.onOpen?.()}
                    >
                      {row.name}
                    </LinkButton>
                  ) : (
                    <span className="clip gene-name" title={row.name}>
                      {row.name}
                    </span>
                  )}
                  {row.mark && <span className="chip accent">{row.mark}</span>}
                </div>
                {row.reason && (
                  <div
                    className={`ranking-note small ${row.isUnverified ? "warn" : "muted"}`}
                    title={row.reason}
                  >
                    {row.reason}
                  </div>
                )}
              </th>
              <td>
                {row.passed === null ? (
                  "–"
                ) : (
                  <span className="correct">
                    {row.passed} / {row.total}
                    <Meter share={row.passed / row.total} />
                  </span>
                )}
              </td>
              <td className="number">{orDash(row.meanFuel, formatFuel)}</td>
              <td className={row.isUnverified ? "number warn" : "number"}>
                {orDash(row.fitness, formatScore)}
              </td>
              <td className="number">{orDash(row.safety, formatScore)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
