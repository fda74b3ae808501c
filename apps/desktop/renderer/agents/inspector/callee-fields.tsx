import type { AgentNode, Callee } from "@rotifer/engine";
import { NODE_TITLES } from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { LinkButton } from "../../controls/button.tsx";
import { GrantButtons, GrantMark } from "../../permissions/grant-controls.tsx";
import { Rights } from "../../permissions/rights.tsx";
import { useGrant } from "../../permissions/use-grants.ts";
import { showDomain, showGene } from "../../project/navigation.ts";
import { useSession } from "../../project/session.ts";
import { useStore } from "../../state/store.ts";
import { showAgent } from "../agent-actions.ts";
import { assign } from "../canvas/actions.ts";
import { calleeOf } from "../graph/pieces.ts";
import { domainsIn } from "../palette-items.ts";
import { useEditing } from "../use-editing.ts";
import { Choice } from "./choice.tsx";

const KINDS = ["gene", "champion", "pool", "agent"] as const;

/** What a gene has been allowed to reach. A missing grant is among the node's problems. */
function Permission({ gene }: { gene: string }): ReactElement | null {
  const grant = useGrant(gene);
  if (grant?.status?.state !== "granted") return null;
  return (
    <div
      className="section small"
      role="group"
      aria-label={`Permission of ${gene}`}
    >
      <div className="row wrapping">
        <GrantMark grant={grant} />
        <GrantButtons grant={grant} />
      </div>
      <Rights access={grant.status.access} />
    </div>
  );
}

/** What a node runs. */
export function CalleeFields({ node }: { node: AgentNode }): ReactElement {
  const session = useSession();
  const { document, check } = useEditing();
  const genes = useStore(session.genes);
  const agents = useStore(session.agents.entries) ?? [];
  const callee = calleeOf(node) ?? { kind: "gene" };
  const serving = check?.nodes[node.id]?.genes ?? [];
  const choose = (next: Callee): void => assign(document, node.id, next);
  const domain =
    callee.kind === "gene"
      ? genes.genes.find(({ name }) => name === callee.gene)?.domain
      : callee.kind === "agent"
        ? undefined
        : callee.domain;
  const changeKind = (kind: Callee["kind"]): void => {
    if (kind === "gene") choose({ kind, gene: serving[0] });
    else choose(kind === "agent" ? { kind } : { kind, domain });
  };
  const called = callee.kind === "agent" ? callee.agent : undefined;
  return (
    <>
      <Choice
        label="Runs"
        value={callee.kind}
        options={KINDS}
        titleOf={(kind) => NODE_TITLES[kind]}
        onChange={changeKind}
      />
      {callee.kind === "gene" && (
        <Choice
          label="Gene"
          value={callee.gene}
          options={genes.genes.map(({ name }) => name)}
          onChange={(gene) => choose({ kind: "gene", gene })}
        />
      )}
      {callee.kind === "agent" && (
        <Choice
          label="Agent"
          value={callee.agent}
          options={agents
            .map(({ name }) => name)
            .filter((name) => name !== document.name)}
          onChange={(agent) => choose({ kind: "agent", agent })}
        />
      )}
      {(callee.kind === "champion" || callee.kind === "pool") && (
        <Choice
          label="Domain"
          value={callee.domain}
          options={domainsIn(genes)}
          onChange={(chosen) => choose({ kind: callee.kind, domain: chosen })}
        />
      )}
      <div className="row wrapping links small">
        {serving.length > 0 && (
          <span className="muted">
            {
              { gene: "Open", champion: "Now", pool: "In turn", agent: "" }[
                callee.kind
              ]
            }
          </span>
        )}
        {serving.map((gene) => (
          <LinkButton
            key={gene}
            className="clip"
            onClick={() => showGene(session, gene)}
          >
            {gene}
          </LinkButton>
        ))}
        {domain && callee.kind !== "gene" && (
          <LinkButton
            className="trailing"
            onClick={() => showDomain(session, domain)}
          >
            Arena
          </LinkButton>
        )}
        {called && (
          <LinkButton onClick={() => showAgent(session, called)}>
            Open the agent
          </LinkButton>
        )}
      </div>
      {serving.map((gene) => (
        <Permission key={gene} gene={gene} />
      ))}
    </>
  );
}
