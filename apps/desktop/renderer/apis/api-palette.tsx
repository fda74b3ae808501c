/** The agents' palette, while it lists an API's operations. */
import { ArrowLeft, Ellipsis } from "lucide-react";
import type { ReactElement } from "react";
import type { AgentDocument } from "../agents/agent-document.ts";
import { Button, IconButton } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Menu, MenuItem } from "../controls/menu.tsx";
import { Select } from "../controls/select.tsx";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { useStore } from "../state/store.ts";
import { showToast } from "../state/toasts.ts";
import {
  browse,
  browsing,
  documentsChanged,
  documentsRevision,
} from "./browsing.ts";
import { askForDocument, type AddedApi } from "./document-dialog.tsx";
import { OperationList } from "./operation-list.tsx";

function DocumentMenu({ api }: { api: AddedApi }): ReactElement {
  const session = useSession();
  const remove = async (): Promise<void> => {
    await session.call("api.remove", { source: api.source });
    documentsChanged();
    showToast({
      text: `Removed ${api.title}. Its genes stay.`,
      action: {
        label: "Add again",
        run: () => askForDocument({ ...api, title: undefined }),
      },
    });
  };
  return (
    <Menu
      align="end"
      trigger={<IconButton icon={Ellipsis} label="Manage APIs" />}
    >
      <MenuItem onSelect={() => askForDocument()}>Add an API…</MenuItem>
      <MenuItem onSelect={() => askForDocument(api)}>Settings…</MenuItem>
      <MenuItem onSelect={remove}>Remove {api.title}</MenuItem>
    </Menu>
  );
}

export function ApiPalette({
  document,
}: {
  document: AgentDocument;
}): ReactElement {
  const wanted = useStore(browsing)?.source;
  const revision = useStore(documentsRevision);
  const { output, failure } = useOperation("api.list", {}, { revision });
  const added = output?.added ?? [];
  const api = added.find(({ source }) => source === wanted) ?? added.at(-1);
  return (
    <>
      <div className="side-head api-head">
        <IconButton
          icon={ArrowLeft}
          label="Back to the nodes"
          onClick={() => document.cue("palette")}
        />
        {api ? (
          <>
            <Select
              className="grow"
              label="API"
              title={api.source}
              value={api.source}
              choices={added.map(({ source, title }) => [source, title])}
              onChange={browse}
            />
            <DocumentMenu api={api} />
          </>
        ) : (
          <span className="heading">APIs</span>
        )}
      </div>
      {failure && <FailureNotice failure={failure} />}
      {api && (
        <OperationList
          key={api.source}
          source={api.source}
          document={document}
        />
      )}
      {output && !api && (
        <div className="stack api-note">
          <p className="muted">
            Add an OpenAPI document, then drag its operations onto the canvas.
          </p>
          <Button primary autoFocus onClick={() => askForDocument()}>
            Add an API…
          </Button>
          {output.presets.map(({ name, title }) => (
            <Button key={name} onClick={() => askForDocument({ source: name })}>
              Use {title}…
            </Button>
          ))}
        </div>
      )}
    </>
  );
}
