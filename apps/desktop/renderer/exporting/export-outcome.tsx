import type { ExportReport } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { Check, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Button } from "../controls/button.tsx";
import { closeDialog } from "../state/dialogs.ts";

interface Props {
  report: ExportReport;
  /** Shown while it is being overwritten. */
  busy: ReactNode;
  onOverwrite(): void;
}

export function ExportOutcome({
  report,
  busy,
  onOverwrite,
}: Props): ReactElement {
  const {
    path,
    tools,
    added,
    refreshed,
    preserved,
    conflicts,
    orphaned,
    disagreeing,
    warnings,
  } = report;
  const isWhole = disagreeing.length === 0;
  const counts = Object.entries({
    added,
    refreshed,
    preserved,
    "in conflict": conflicts,
    orphaned,
  }).flatMap(([fate, { length }]) => (length > 0 ? `${length} ${fate}` : []));
  const lists: [string, string[]][] = [
    ["In conflict, and kept", conflicts],
    ["Preserved", preserved],
    ["Orphaned, and kept", orphaned],
    ["Edits overwritten", report.replaced],
  ];
  return (
    <div className="stack">
      <p className={isWhole ? "row good" : "row warn"} role="status">
        {isWhole ? <Check /> : <TriangleAlert />}
        {isWhole
          ? `Exported ${countOf(tools.length, "tool")}.`
          : "Exported, but files that were kept do not fit the rest."}
      </p>
      <div className="field">
        <p className="mono small wrap">{path}</p>
        <p className="small muted">Files: {counts.join(", ")}</p>
      </div>
      {lists
        .filter(([, paths]) => paths.length > 0)
        .map(([title, paths]) => (
          <div key={title} className="field">
            <p className="small muted">{title}</p>
            <p className="mono small wrap">{paths.join(", ")}</p>
          </div>
        ))}
      {warnings.map((warning) => (
        <p key={warning} className="small warn wrap">
          {warning}.
        </p>
      ))}
      <p>
        Its README.md says how to connect a client, and <code>npm test</code>{" "}
        there checks it offline.
      </p>
      <div className="dialog-actions">
        {busy}
        {(conflicts.length > 0 || !isWhole) && (
          <Button onClick={onOverwrite}>Overwrite the kept files</Button>
        )}
        <Button key={report.mode} primary autoFocus onClick={closeDialog}>
          Done
        </Button>
      </div>
    </div>
  );
}
