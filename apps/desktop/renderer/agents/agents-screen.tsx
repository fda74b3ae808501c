import { Workflow } from "lucide-react";
import { useEffect, type ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { onDemand } from "../controls/on-demand.tsx";
import { Divider, Pane, Panes } from "../controls/panes.tsx";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import { shownEntry } from "./agent-actions.ts";
import { askForNewAgent } from "./agent-dialogs.tsx";
import { AgentList } from "./agent-list.tsx";
import type { AgentEntry } from "./agents.ts";
import { NodePalette } from "./node-palette.tsx";
import { askForWorkflows } from "./workflow-dialog.tsx";

const AgentEditor = onDemand(
  async () => (await import("./agent-editor.tsx")).AgentEditor,
);

const DamagedAgent = onDemand(
  async () => (await import("./damaged-agent.tsx")).DamagedAgent,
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

function Workshop({ entry }: { entry: AgentEntry }): ReactElement {
  const { agents } = useSession();
  const { name, path } = entry;
  const opened = useStore(agents.documents).get(name);
  // Unsaved edits stay in view, whatever becomes of the file.
  const failure = useStore(agents.unsaved).includes(name)
    ? undefined
    : entry.failure;
  const notOpened = useStore(agents.failure);
  useEffect(() => {
    if (!failure && !opened) void agents.open(name);
  }, [agents, name, failure, opened, entry]);
  const document = failure ? undefined : opened;
  return (
    <Panes id="agents">
      <Pane
        id="agent-side"
        isSide
        defaultSize="15%"
        minSize={180}
        maxSize="40%"
      >
        <Panes id="agent-side-panes" orientation="vertical">
          <Pane
            id="agent-list"
            label="Agent list"
            isSide
            defaultSize={170}
            minSize={84}
          >
            <AgentList shown={name} />
          </Pane>
          <Divider label="Resize the agent list" />
          <Pane id="palette" label="Palette" minSize={120}>
            {document && <NodePalette document={document} />}
          </Pane>
        </Panes>
      </Pane>
      <Divider label="Resize the palette" />
      <Pane id="agent-main" minSize={520}>
        {document && <AgentEditor key={name} document={document} />}
        {failure && path && (
          <DamagedAgent key={name} name={name} path={path} failure={failure} />
        )}
        {!document && !failure && notOpened && (
          <div className="padded">
            <FailureNotice failure={notOpened} />
          </div>
        )}
      </Pane>
    </Panes>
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
