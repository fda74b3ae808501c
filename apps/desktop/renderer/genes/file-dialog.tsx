import { useState, type ReactElement } from "react";
import { FormDialog } from "../controls/dialog.tsx";
import { Field } from "../controls/field.tsx";
import { unsavedPaths } from "../editor/documents.ts";
import { geneDir } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { createFile, filesOf, renameFile } from "./file-actions.ts";

const STEP = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u;

function problemWith(name: string): string | undefined {
  const steps = name.replace(/\/$/, "").split("/");
  if (name !== "" && !steps.every((step) => STEP.test(step)))
    return "Use letters, digits, - _ and . in a name, and / after a folder.";
  if (steps.includes("node_modules") || name.endsWith(".wasm"))
    return "That name is for packages or compiled code.";
  return undefined;
}

interface Props {
  gene: string;
  /** The file to rename. Without it, a new one is made. */
  path?: string;
}

export function FileDialog({ gene, path }: Props): ReactElement {
  const session = useSession();
  const dir = geneDir(session, gene);
  const oldName = path?.slice(dir.length + 1) ?? "";
  const [name, setName] = useState(oldName);
  const [taken] = useState(() => [
    ...filesOf(session, gene),
    ...unsavedPaths(session.documents.files.get(), dir),
  ]);
  const target = `${dir}/${name}`;
  const clash = taken.find(
    (one) => `${one}/`.startsWith(`${target}/`) || target.startsWith(`${one}/`),
  );
  const problem =
    name === oldName
      ? undefined
      : clash
        ? `There is already ${clash.slice(dir.length + 1)}.`
        : problemWith(name);
  return (
    <FormDialog
      title={path ? `Rename ${oldName}` : "New file"}
      description={
        path
          ? "Its unsaved edits follow it. Imports of it stay as they are."
          : `In the folder of ${gene}.`
      }
      action={path ? "Rename" : "Create"}
      canSubmit={/[^./]$/.test(name) && name !== oldName && !problem}
      onSubmit={() =>
        path ? renameFile(session, path, target) : createFile(session, target)
      }
    >
      <Field
        label="Name"
        value={name}
        onChange={setName}
        hint="Such as tables.ts, or data/words.json."
        problem={problem}
      />
    </FormDialog>
  );
}
