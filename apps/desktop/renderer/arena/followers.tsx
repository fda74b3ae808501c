import type { ReactElement } from "react";
import { showAgent } from "../agents/agent-actions.ts";
import { LinkButton } from "../controls/button.tsx";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";

/** The agents whose behaviour changes when this domain's champion does. */
export function Followers({ domain }: { domain: string }): ReactElement {
  const session = useSession();
  const agents = useStore(session.agents.entries)?.filter(({ champions }) =>
    champions?.includes(domain),
  );
  return (
    <div className="followers section">
      <h2 className="heading">Agents that follow this champion</h2>
      {agents?.length ? (
        <ul className="row wrapping">
          {agents.map(({ name }) => (
            <li key={name} className="row clip">
              <LinkButton
                className="clip"
                title={name}
                onClick={() => showAgent(session, name)}
              >
                {name}
              </LinkButton>
            </li>
          ))}
        </ul>
      ) : (
        <p className="muted">
          None yet. An agent with a Champion node always calls whoever is first.
        </p>
      )}
    </div>
  );
}
