import { countOf } from "@rotifer/engine/presentation";
import { Ellipsis, Network, Play, Redo2, Square, Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import { Button, IconButton } from "../controls/button.tsx";
import { Menu, MenuItem } from "../controls/menu.tsx";
import { askToExport } from "../exporting/export-dialog.tsx";
import { perform } from "../frame/command.ts";
import { RUN_KEYS } from "../genes/commands.tsx";
import { useSession } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { useStore } from "../state/store.ts";
import { deleteAgent } from "./agent-actions.ts";
import { RenameAgentDialog } from "./agent-dialogs.tsx";
import { tidyUp } from "./canvas/actions.ts";
import { worstOf } from "./canvas/face.ts";
import { askForModel } from "./model-dialog.tsx";
import { OfferButton } from "./offer-button.tsx";
import { runAgent } from "./running.ts";
import { useEditing } from "./use-editing.ts";

function Verdict(): ReactElement {
  const { document, check, checking } = useEditing();
  const problems = check?.problems ?? [];
  const severity = checking.failure ? "error" : worstOf(problems)?.severity;
  const count =
    problems.length > 0 ? countOf(problems.length, "problem") : "No problems";
  return (
    <button
      className={`chip ${severity ? { error: "bad", warning: "warn" }[severity] : ""}`}
      title="Show the agent's problems"
      data-outdated={checking.isOutdated}
      onClick={() => document.select([])}
    >
      {checking.failure ? "Not checked" : check ? count : "Checking…"}
    </button>
  );
}

export function AgentHeader(): ReactElement {
  const session = useSession();
  const { document, bench } = useEditing();
  const { history, isDirty } = useStore(document.state);
  const { name } = document;
  return (
    <div className="screen-head">
      <h1 className="title clip" title={name}>
        {name}
      </h1>
      <Verdict />
      <div className="row trailing">
        <div className="tool-group">
          <IconButton
            icon={Undo2}
            label="Undo"
            disabled={history.past.length === 0}
            onClick={() => document.undo()}
          />
          <IconButton
            icon={Redo2}
            label="Redo"
            disabled={history.future.length === 0}
            onClick={() => document.redo()}
          />
          <IconButton
            icon={Network}
            label="Tidy"
            onClick={() => tidyUp(document)}
          />
        </div>
        <OfferButton document={document} />
        <Button
          aria-disabled={!isDirty}
          onClick={() => perform(() => document.save())}
        >
          Save
        </Button>
        <Button
          primary={!bench.running}
          icon={bench.running ? Square : Play}
          keys={bench.running ? undefined : RUN_KEYS}
          onClick={() =>
            bench.running
              ? bench.running.abort()
              : void runAgent(session, document)
          }
        >
          {bench.running ? "Stop" : "Run"}
        </Button>
        <Menu
          align="end"
          trigger={<IconButton icon={Ellipsis} label="More actions" />}
        >
          <MenuItem onSelect={() => askForModel(session)}>
            Set the model…
          </MenuItem>
          <MenuItem
            onSelect={() => askToExport(session, [{ kind: "agent", name }])}
          >
            Export as a server…
          </MenuItem>
          {isDirty && (
            <MenuItem onSelect={() => document.revert()}>
              Discard unsaved edits
            </MenuItem>
          )}
          <MenuItem
            onSelect={() => showDialog(<RenameAgentDialog agent={name} />)}
          >
            Rename…
          </MenuItem>
          <MenuItem onSelect={() => deleteAgent(session, name)}>
            Delete
          </MenuItem>
        </Menu>
      </div>
    </div>
  );
}
