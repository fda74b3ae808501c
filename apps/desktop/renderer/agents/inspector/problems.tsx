import type { AgentProblem } from "@rotifer/engine";
import type { ReactElement } from "react";
import { Advice } from "../../controls/advice.tsx";
import { Button, LinkButton } from "../../controls/button.tsx";
import { perform } from "../../frame/command.ts";
import { askForGrant } from "../../permissions/granting.tsx";
import { showGene } from "../../project/navigation.ts";
import { useSession } from "../../project/session.ts";
import { StandingMark } from "../canvas/standing-mark.tsx";
import { nodeIn } from "../graph/pieces.ts";
import { setCode } from "../graph/mapping.ts";
import { useEditing } from "../use-editing.ts";

/** Expressions that would fit a field. Choosing one puts it there. */
function Fits({ problem }: { problem: AgentProblem }): ReactElement | null {
  const { document, graph, check } = useEditing();
  const { fits, field } = problem;
  const node = nodeIn(graph, problem.node);
  if (!node || field === undefined || fits.length === 0) return null;
  return (
    <div className="row wrapping fits">
      Fits:
      {fits.map((text) => (
        <button
          key={text}
          className="chip clip mono"
          title={`Use ${text}`}
          onClick={() =>
            document.edit(setCode(graph, check, node, field, text))
          }
        >
          {text}
        </button>
      ))}
    </div>
  );
}

function Remedy({ problem }: { problem: AgentProblem }): ReactElement | null {
  const session = useSession();
  const { document } = useEditing();
  const { type, gene, wire, hint, fits } = problem;
  if (gene && type === "not-granted")
    return (
      <Button onClick={() => perform(() => askForGrant(session, gene))}>
        Allow…
      </Button>
    );
  return (
    <>
      {fits.length === 0 && (
        <p className="muted">
          <Advice text={hint} />
        </p>
      )}
      <Fits problem={problem} />
      {gene && type === "broken" && (
        <LinkButton onClick={() => showGene(session, gene, "problems")}>
          Open the gene
        </LinkButton>
      )}
      {wire && type === "bad-wire" && (
        <LinkButton
          onClick={() =>
            document.edit({ type: "remove", ids: new Set([wire]) })
          }
        >
          Delete the wire
        </LinkButton>
      )}
    </>
  );
}

interface Props {
  problems: readonly AgentProblem[];
  /** Each names its node, and leads to it. */
  isOverview?: boolean;
}

export function Problems({ problems, isOverview }: Props): ReactElement[] {
  const { document, graph } = useEditing();
  return problems.map((problem, place) => {
    const node = isOverview ? nodeIn(graph, problem.node) : undefined;
    const show = (id: string): void => {
      document.select([id]);
      document.tab.set("setup");
      document.cue("inspector");
    };
    return (
      <div key={place} className="agent-problem small">
        <StandingMark standing={problem.severity} />
        <div className="failure-text">
          {node && (
            <LinkButton className="clip" onClick={() => show(node.id)}>
              {node.id}
            </LinkButton>
          )}
          <p>
            <span className="unseen">{problem.severity}: </span>
            {problem.message}
          </p>
          <Remedy problem={problem} />
        </div>
      </div>
    );
  });
}
