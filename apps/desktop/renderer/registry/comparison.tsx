import type { OutputOf } from "@rotifer/engine";
import {
  formatBytes,
  formatFuel,
  formatScore,
} from "@rotifer/engine/presentation";
import { X } from "lucide-react";
import type { ReactElement } from "react";
import { Button, IconButton } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { useSession, type Session } from "../project/session.ts";
import { closeDialog, showDialog } from "../state/dialogs.ts";
import { showToast } from "../state/toasts.ts";
import { Pending } from "./pending.tsx";
import { goTo, placeIn } from "./place.ts";
import { orDash } from "./placing-table.tsx";
import { usePlace, useRegistry, type Detail } from "./use-registry.ts";

const MOST_COMPARED = 5;

type Compared = OutputOf<"gene.compare">["genes"][number];

const WHOSE_CASES: Record<string, string> = {
  shared: "this project's suite",
  own: "its own cases",
  generated: "generated inputs",
  registry: "the registry's suite",
  reported: "unverified: its publisher's word",
};

const ROWS: [title: string, (gene: Compared) => string][] = [
  ["Version", ({ version }) => version],
  ["Domain", ({ domain }) => domain],
  ["Fidelity", ({ fidelity }) => fidelity],
  [
    "Measured on",
    ({ placing }) =>
      (placing.fitness !== null && WHOSE_CASES[placing.basis]) ||
      "not measured",
  ],
  ["Rank there", ({ placing }) => orDash(placing.rank, String)],
  [
    "Correct",
    ({ placing }) =>
      orDash(placing.passed, (passed) => `${passed} / ${placing.total}`),
  ],
  ["Fuel", ({ placing }) => orDash(placing.meanFuel, formatFuel)],
  ["F(g)", ({ placing }) => orDash(placing.fitness, formatScore)],
  ["V(g)", ({ placing }) => orDash(placing.safety, formatScore)],
  [
    "Downloads",
    ({ origin, downloads }) =>
      origin === "registry" ? String(downloads) : "–",
  ],
  ["Reputation", ({ reputationScore }) => orDash(reputationScore, formatScore)],
  ["Size", ({ wasmSize }) => orDash(wasmSize || null, formatBytes)],
];

export function toggleCompared(
  session: Session,
  { id, reference, version }: Detail,
): void {
  const { compared } = placeIn(session.view.get());
  const others = compared.filter((one) => one.id !== id);
  if (others.length < compared.length) goTo(session, { compared: others });
  else if (compared.length < MOST_COMPARED)
    goTo(session, {
      compared: [...compared, { id, label: `${reference} ${version}` }],
    });
  else
    showToast({ text: `At most ${MOST_COMPARED} genes are compared at once` });
}

export function ComparisonDialog(): ReactElement {
  const genes = usePlace().compared.map(({ id }) => id);
  const { output, failure } = useRegistry(
    "gene.compare",
    { genes },
    { followsFiles: true },
  );
  return (
    <Dialog
      title="Compare genes"
      description="Scores compare only where they were measured on the same cases."
      size="roomy"
    >
      <div className="stack">
        {output ? (
          <>
            <table className="gene-comparison" aria-label="Comparison">
              <thead>
                <tr>
                  <td />
                  {output.genes.map(({ id, reference }) => (
                    <th key={id} scope="col">
                      {reference}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {ROWS.map(([title, valueOf]) => (
                  <tr key={title}>
                    <th scope="row" className="muted">
                      {title}
                    </th>
                    {output.genes.map((gene) => (
                      <td key={gene.id}>{valueOf(gene)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
            <p className="wrap">{output.recommendation}</p>
          </>
        ) : (
          <Pending failure={failure} />
        )}
        <div className="dialog-actions">
          <Button onClick={closeDialog}>Close</Button>
        </div>
      </div>
    </Dialog>
  );
}

/** The genes that have been picked for a comparison. */
export function ComparisonTray(): ReactElement | false {
  const session = useSession();
  const { compared } = usePlace();
  const names = compared.map(({ label }) => label).join(", ");
  return (
    compared.length > 0 && (
      <div className="registry-foot">
        <span className="small muted clip grow" title={names}>
          {names}
          {compared.length === 1 && ": now pick another to compare it with"}
        </span>
        {compared.length > 1 && (
          <Button primary onClick={() => showDialog(<ComparisonDialog />)}>
            Compare {compared.length} genes
          </Button>
        )}
        <IconButton
          icon={X}
          label="Clear the comparison"
          onClick={() => goTo(session, { compared: [] })}
        />
      </div>
    )
  );
}
