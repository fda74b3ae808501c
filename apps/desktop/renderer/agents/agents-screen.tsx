import { Workflow } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { onDemand } from "../controls/on-demand.tsx";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import { shownEntry } from "./agent-actions.ts";
import { askForNewAgent } from "./agent-dialogs.tsx";
import { askForWorkflows } from "./workflow-dialog.tsx";

const Workshop = onDemand(
  async () => (await import("./workshop.tsx")).Workshop,
);

function NoAgents(): ReactElement {
  const session = useSession();
  return (
    <EmptyState
      icon={Workflow}
      title="No agents yet"
      text="An agent joins genes into one tool: in a chain, in parallel, by a condition or with a fallback. Start from an empty canvas or from a template."
    >
      <Button primary onClick={() => perform(() => askForNewAgent(session))}>
        New agent
      </Button>
      <Button onClick={() => perform(() => askForWorkflows(session))}>
        Import workflows…
      </Button>
    </EmptyState>
  );
}

export function AgentsScreen(): ReactElement {
  const session = useSession();
  const entries = useStore(session.agents.entries);
  const failure = useStore(session.agents.failure);
  useStore(session.view);
  const entry = shownEntry(session);
  if (entry) return <Workshop entry={entry} />;
  return (
    <>
      <h1 className="unseen">Agents</h1>
      {failure ? (
        <div className="padded">
          <FailureNotice failure={failure} />
        </div>
      ) : (
        entries && <NoAgents />
      )}
    </>
  );
}
