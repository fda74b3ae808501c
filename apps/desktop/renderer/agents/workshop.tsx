import { useEffect, type ReactElement } from "react";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { onDemand } from "../controls/on-demand.tsx";
import { Divider, Pane, Panes } from "../controls/panes.tsx";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import { AgentEditor } from "./agent-editor.tsx";
import { AgentList } from "./agent-list.tsx";
import type { AgentEntry } from "./agents.ts";
import { NodePalette } from "./node-palette.tsx";

const DamagedAgent = onDemand(
  async () => (await import("./damaged-agent.tsx")).DamagedAgent,
);

/** The list, the palette and the canvas load as one, so that no node is added unseen. */
export function Workshop({ entry }: { entry: AgentEntry }): ReactElement {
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
