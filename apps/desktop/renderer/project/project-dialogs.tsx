import { useState, type ReactElement } from "react";
import { electronShell } from "../connection/connection.ts";
import { Field } from "../controls/field.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { SelectField } from "../controls/select.tsx";
import { showDialog } from "../state/dialogs.ts";
import { FolderBrowser } from "./folder-browser.tsx";
import { createProject, openProject } from "./opening.ts";

function OpenProjectDialog(): ReactElement {
  const [dir, setDir] = useState("~");
  return (
    <FormDialog
      title="Open project"
      description="Go to a folder that has a rotifer.json."
      action="Open"
      onSubmit={() => openProject(dir)}
    >
      <FolderBrowser dir={dir} onChange={setDir} />
    </FormDialog>
  );
}

const CONTENTS = [
  ["genesis", "hello-world and the genesis genes"],
  ["sample", "The sample: three rivals and their suite"],
  ["empty", "No genes"],
] as const;

function NewProjectDialog(): ReactElement {
  const shell = electronShell();
  const [contents, setContents] =
    useState<(typeof CONTENTS)[number][0]>("genesis");
  const [parent, setParent] = useState("~");
  const [name, setName] = useState("my-genes");
  const create = async (): Promise<void> => {
    const dir = shell
      ? await shell.chooseFolder({
          title: "Choose a folder for the new project",
        })
      : `${parent || "~"}/${name.trim()}`;
    if (dir !== null) await createProject({ dir, contents });
  };
  return (
    <FormDialog
      title="New project"
      description="Nothing that is already in its folder is overwritten."
      action={shell ? "Choose a folder…" : "Create"}
      onSubmit={create}
    >
      {!shell && (
        <>
          <Field
            label="Name"
            value={name}
            onChange={setName}
            hint="A new folder in the one below. Leave it empty to use that folder itself."
          />
          <FolderBrowser dir={parent} onChange={setParent} />
        </>
      )}
      <SelectField
        label="Start with"
        value={contents}
        choices={CONTENTS}
        onChange={setContents}
      />
    </FormDialog>
  );
}

export async function askToOpenProject(): Promise<void> {
  const shell = electronShell();
  if (!shell) return showDialog(<OpenProjectDialog />);
  const dir = await shell.chooseFolder({ title: "Open project" });
  if (dir !== null) await openProject(dir);
}

export function askForNewProject(): void {
  showDialog(<NewProjectDialog />);
}
