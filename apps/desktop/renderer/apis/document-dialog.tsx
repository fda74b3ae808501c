import type { OutputOf } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { FormDialog } from "../controls/dialog.tsx";
import { Field } from "../controls/field.tsx";
import { useSession } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";
import { browse, documentsChanged } from "./browsing.ts";

export type AddedApi = OutputOf<"api.list">["added"][number];

function DocumentDialog({ start }: { start: Partial<AddedApi> }): ReactElement {
  const session = useSession();
  const [source, setSource] = useState(start.source ?? "");
  const [server, setServer] = useState(start.server ?? "");
  const [name, setName] = useState(start.name ?? "");
  const [auth, setAuth] = useState(start.auth ?? "");
  const add = async (): Promise<void> => {
    const input = {
      source,
      server: server.trim() || undefined,
      name: name.trim() || undefined,
      auth: auth.trim() || undefined,
      variables: start.variables,
    };
    const added = await runTask("Reading the document", (options) =>
      session.call("api.add", input, options),
    );
    documentsChanged();
    browse(added.source);
    showToast({
      text: `${added.title} has ${countOf(added.operations, "operation")}`,
      detail: added.warnings[0],
      stays: added.warnings.length > 0,
    });
  };
  return (
    <FormDialog
      title={start.title ? `Settings of ${start.title}` : "Add an API"}
      description="Each operation that you put on the canvas becomes a gene. Assistants may read an address that you add."
      action={start.title ? "Save" : "Add"}
      canSubmit={source.trim() !== ""}
      onSubmit={add}
    >
      <Field
        label="OpenAPI document"
        hint="The address or path of a JSON or YAML file, version 3.0 or 3.1; or rocketchat."
        suggestions={["rocketchat"]}
        value={source}
        onChange={setSource}
      />
      <Field
        label="Server"
        hint="Optional. The base address of your server, in place of the document's."
        value={server}
        onChange={setServer}
      />
      <Field
        label="Name"
        hint="Optional. It starts the names of the genes and their secrets."
        value={name}
        onChange={setName}
      />
      <Field
        label="Credentials"
        hint="Optional. A security scheme of the document's, bearer or none."
        suggestions={["bearer", "none"]}
        value={auth}
        onChange={setAuth}
      />
    </FormDialog>
  );
}

export function askForDocument(start: Partial<AddedApi> = {}): void {
  showDialog(<DocumentDialog start={start} />);
}
