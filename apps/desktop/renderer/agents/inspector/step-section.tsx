/** What a node did in the last run, and the data pinned in its place. */
import type { AgentNode, Step } from "@rotifer/engine";
import { Pin, Play } from "lucide-react";
import type { ReactElement } from "react";
import { Button, LinkButton } from "../../controls/button.tsx";
import { FailureNotice } from "../../controls/failure-notice.tsx";
import { JsonView } from "../../controls/json-view.tsx";
import { LogView } from "../../controls/log-view.tsx";
import { perform } from "../../frame/command.ts";
import { showPastRun } from "../../genes/running.ts";
import { UnsetSecrets } from "../../permissions/unset-secrets.tsx";
import { showFile, showGene } from "../../project/navigation.ts";
import { useSession } from "../../project/session.ts";
import { showDialog } from "../../state/dialogs.ts";
import { describeCost, describeStep } from "../canvas/face.ts";
import { StandingMark } from "../canvas/standing-mark.tsx";
import { withChanges } from "../graph/edits.ts";
import { blankFor } from "../graph/fields.ts";
import { runAgent } from "../running.ts";
import { useEditing } from "../use-editing.ts";
import { JsonDialog } from "./json-dialog.tsx";
import { RunSection } from "./run-section.tsx";

const MOST_INNER_STEPS = 50;

type Side = "input" | "output";

const SIDE_TITLES = { input: "Input", output: "Output" };

/** A condition must still choose, and a merge takes its branches, whatever is pinned. */
function pinnableSides({ kind }: AgentNode): Side[] {
  if (kind === "cond") return ["input"];
  return kind === "input" || kind === "merge"
    ? ["output"]
    : ["input", "output"];
}

function usePin(node: AgentNode): (side: Side, value: unknown) => void {
  const { document } = useEditing();
  return (side, value) => {
    const pins = withChanges(node.pinned ?? {}, { [side]: value });
    const pinned = Object.keys(pins).length > 0 ? pins : undefined;
    document.edit({ type: "change", id: node.id, changes: { pinned } });
  };
}

function Served({ step }: { step: Step }): ReactElement {
  const session = useSession();
  const { gene, runId } = step;
  const open = async (name: string): Promise<void> => {
    if (runId) await showPastRun(session, name, runId);
    showGene(session, name);
  };
  const [said, cost] = [describeStep(step), describeCost(step)];
  const hasRun = step.status === "ok" || step.status === "failed";
  return (
    <div className="row wrapping links small">
      <StandingMark standing={step.status} />
      {hasRun && said !== cost ? `${said} · ${cost}` : said}
      {gene && (
        <LinkButton
          className="clip"
          title="Open this run of the gene"
          onClick={() => perform(() => open(gene))}
        >
          {gene}
        </LinkButton>
      )}
    </div>
  );
}

/** The items of a For each, and the steps of another agent. */
function InnerSteps({ node }: { node: string }): ReactElement | null {
  const inner = (useEditing().bench.run?.steps ?? [])
    .filter((step) =>
      step.within.length > 0
        ? step.within[0] === node
        : step.node === node && step.item !== undefined,
    )
    .sort(
      (one, other) =>
        Number(other.status === "failed") - Number(one.status === "failed"),
    );
  if (inner.length === 0) return null;
  return (
    <div>
      {inner.slice(0, MOST_INNER_STEPS).map((step, place) => (
        <details key={place} className="small">
          <summary className="clip">
            {step.item === undefined ? step.node : `Item ${step.item}`}{" "}
            <span className={step.status === "failed" ? "bad" : "muted"}>
              {describeStep(step)}
            </span>
          </summary>
          <div className="section">
            {step.error && <FailureNotice failure={step.error} />}
            <JsonView label="Its input" value={step.input} />
            {step.output !== undefined && (
              <JsonView label="Its output" value={step.output} />
            )}
          </div>
        </details>
      ))}
      {inner.length > MOST_INNER_STEPS && (
        <p className="small muted">
          And {inner.length - MOST_INNER_STEPS} more.
        </p>
      )}
    </div>
  );
}

export function StepSection({ node }: { node: AgentNode }): ReactElement {
  const session = useSession();
  const { bench } = useEditing();
  const pin = usePin(node);
  const step = bench.steps.get(node.id);
  const sides: Side[] =
    node.kind === "input"
      ? ["output"]
      : node.kind === "cond"
        ? ["input"]
        : ["input", "output"];
  return (
    <RunSection node={node.id}>
      {step ? (
        <Served step={step} />
      ) : (
        <p className="small muted">
          {bench.run ? "Not reached." : "It has not run yet."}
        </p>
      )}
      {step?.error && (
        <FailureNotice
          failure={step.error}
          onOpen={(place) => showFile(session, place, step.gene)}
        />
      )}
      {step?.gene && step.error?.reason === "missing-secret" && (
        <UnsetSecrets gene={step.gene} />
      )}
      {step?.attempts?.map(({ gene, error }) => (
        <p key={gene} className="small muted wrap">
          {gene} failed: {error.message}
        </p>
      ))}
      {sides.map(
        (side) =>
          step?.[side] !== undefined && (
            <div key={side} className="field">
              <div className="row">
                {SIDE_TITLES[side]}
                {pinnableSides(node).includes(side) &&
                  node.pinned?.[side] === undefined &&
                  !(side === "input" && node.kind.startsWith("ask-")) && (
                    <LinkButton
                      className="trailing small"
                      onClick={() => pin(side, step[side])}
                    >
                      Pin {side}
                    </LinkButton>
                  )}
              </div>
              <JsonView label={SIDE_TITLES[side]} value={step[side]} />
            </div>
          ),
      )}
      {step && step.logs.length > 0 && (
        <div className="log-box">
          <LogView logs={step.logs} />
        </div>
      )}
      <InnerSteps node={node.id} />
    </RunSection>
  );
}

export function TryButtons({ node }: { node: AgentNode }): ReactElement {
  const session = useSession();
  const { document, check, bench } = useEditing();
  const pin = usePin(node);
  const edit = (side: Side): void =>
    showDialog(
      <JsonDialog
        title={`Pinned ${side} of ${node.id}`}
        description={`Runs in this window use it in place of the real ${side}. Other runs ignore it.`}
        value={
          node.pinned?.[side] ??
          bench.steps.get(node.id)?.[side] ??
          blankFor(check?.nodes[node.id]?.[`${side}Schema`])
        }
        onDone={(value) => pin(side, value)}
      />,
    );
  const usual = pinnableSides(node).at(-1) ?? "output";
  return (
    <div className="section">
      <div className="row wrapping">
        <Button
          icon={Play}
          onClick={() => void runAgent(session, document, node.id)}
        >
          Run to here
        </Button>
        {node.pinned?.[usual] === undefined && (
          <Button icon={Pin} onClick={() => edit(usual)}>
            Pin data…
          </Button>
        )}
      </div>
      {(["input", "output"] as const)
        .filter((side) => node.pinned?.[side] !== undefined)
        .map((side) => (
          <div key={side} className="row small">
            <Pin className="accent" />
            <span className="grow">Its {side} is pinned</span>
            <LinkButton onClick={() => edit(side)}>Edit…</LinkButton>
            <LinkButton onClick={() => pin(side, undefined)}>Unpin</LinkButton>
          </div>
        ))}
    </div>
  );
}
