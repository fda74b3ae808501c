import { CircleAlert, FileUp, Plus } from "lucide-react";
import type { KeyboardEvent, ReactElement } from "react";
import { IconButton } from "../controls/button.tsx";
import { List } from "../controls/list.tsx";
import { perform } from "../frame/command.ts";
import { UnsavedMark } from "../genes/unsaved-mark.tsx";
import { useSession } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { useStore } from "../state/store.ts";
import { deleteAgent, showAgent, shownDocument } from "./agent-actions.ts";
import { askForNewAgent, RenameAgentDialog } from "./agent-dialogs.tsx";
import { askForWorkflows } from "./workflow-dialog.tsx";

export function AgentList({ shown }: { shown: string }): ReactElement {
  const session = useSession();
  const entries = useStore(session.agents.entries) ?? [];
  const unsaved = useStore(session.agents.unsaved);
  const files = useStore(session.documents.files);
  const onKeyDown = ({ key, metaKey, repeat }: KeyboardEvent): void => {
    if (repeat) return;
    if (key === "F2") showDialog(<RenameAgentDialog agent={shown} />);
    if (key === "Delete" || (key === "Backspace" && metaKey))
      perform(() => deleteAgent(session, shown));
  };
  return (
    <>
      <div className="side-head heading">
        <h2 className="grow heading">Agents</h2>
        <IconButton
          icon={FileUp}
          label="Import workflows"
          onClick={() => perform(() => askForWorkflows(session))}
        />
        <IconButton
          icon={Plus}
          label="New agent"
          onClick={() => perform(() => askForNewAgent(session))}
        />
      </div>
      <List
        label="Agents"
        items={entries}
        keyOf={({ name }) => name}
        selected={shown}
        onSelect={({ name }) => showAgent(session, name)}
        onActivate={() => shownDocument(session)?.cue("canvas")}
        onKeyDown={onKeyDown}
      >
        {({ name, path = "", description, failure }) => (
          <>
            <span
              className="clip"
              title={`${name}\n${failure?.message ?? description ?? ""}`}
            >
              {name}
            </span>
            {(unsaved.includes(name) || files.get(path)?.isDirty) && (
              <UnsavedMark />
            )}
            {failure && (
              <CircleAlert
                className="trailing bad"
                role="img"
                aria-label="does not load"
              />
            )}
          </>
        )}
      </List>
    </>
  );
}
