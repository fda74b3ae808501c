import {
  describeProvenance,
  formatBytes,
  formatDuration,
  formatFuel,
} from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { Meter } from "../controls/meter.tsx";
import { formatMoment } from "../controls/moment.ts";
import type { ShownRun } from "./running.ts";

const MIB = 1024 * 1024;

export function Cost({
  run,
  title,
}: {
  run: ShownRun;
  title?: string;
}): ReactElement {
  const { fuel, memoryBytes, durationMs, compileMs, limits, startedAt } = run;
  return (
    <div className="section">
      <h2 className="heading">
        {title ??
          (startedAt === undefined
            ? "This run"
            : `The run of ${formatMoment(startedAt)}`)}
      </h2>
      <dl className="costs">
        {fuel === null || memoryBytes === null ? (
          <>
            <dt>Sandbox</dt>
            <dd className="warn">None: it ran as plain Node</dd>
          </>
        ) : (
          <>
            <dt>Fuel</dt>
            <dd title={fuel.toLocaleString("en-US")}>
              {formatFuel(fuel)}{" "}
              {limits && (
                <span className="muted">of {formatFuel(limits.fuel)}</span>
              )}
              {limits && <Meter share={fuel / limits.fuel} />}
            </dd>
            <dt>Memory</dt>
            <dd>
              {formatBytes(memoryBytes)}{" "}
              {limits && (
                <span className="muted">of {limits.memoryMiB} MiB</span>
              )}
              {limits && (
                <Meter share={memoryBytes / (limits.memoryMiB * MIB)} />
              )}
            </dd>
          </>
        )}
        <dt>Time</dt>
        <dd>
          {formatDuration(durationMs)}
          {typeof compileMs === "number" && (
            <span className="muted">
              {" "}
              · compiled in {formatDuration(compileMs)}
            </span>
          )}
        </dd>
        <dt>Data</dt>
        <dd>{describeProvenance(run)}</dd>
      </dl>
    </div>
  );
}
