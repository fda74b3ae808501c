import { PackagePlus } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Banner } from "../controls/banner.tsx";
import { Button } from "../controls/button.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { Field } from "../controls/field.tsx";
import { perform } from "../frame/command.ts";
import { rowOf } from "../project/live-ranking.ts";
import { useSession, type Session } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";

async function addPackage(session: Session, spec: string): Promise<void> {
  const { name, version, types } = await runTask(`Adding ${spec}`, (options) =>
    session.call("package.add", { spec }, options),
  );
  showToast({
    text: `Added ${name} ${version}`,
    detail: types === null ? "It has no types." : undefined,
  });
  await session.refresh();
}

export function AddPackageButton({ name }: { name: string }): ReactElement {
  const session = useSession();
  const [isBusy, setBusy] = useState(false);
  const add = async (): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    await addPackage(session, name).finally(() => setBusy(false));
  };
  return (
    <Button
      icon={PackagePlus}
      aria-disabled={isBusy}
      title="Downloads it from your npm registry. No install script is run."
      onClick={() => perform(add)}
    >
      {isBusy ? "Adding" : "Add"} {name}
    </Button>
  );
}

/** Offers the first package that the gene imports and the project lacks. */
export function MissingPackageBar({
  gene,
}: {
  gene: string;
}): ReactElement | null {
  const error = rowOf(useStore(useSession().ranking.state), gene)?.error;
  const name = [error, ...(error?.others ?? [])].find(
    (failure) => failure?.missingPackage,
  )?.missingPackage;
  if (name === undefined) return null;
  return (
    <Banner text={`This gene imports ${name}, which is not installed.`}>
      <AddPackageButton key={name} name={name} />
    </Banner>
  );
}

export function AddPackageDialog(): ReactElement {
  const session = useSession();
  const [spec, setSpec] = useState("");
  return (
    <FormDialog
      title="Add an npm package"
      description="It is downloaded with its types. No install script is run."
      action="Add"
      canSubmit={spec.trim() !== ""}
      onSubmit={() => addPackage(session, spec)}
    >
      <Field
        label="Package"
        value={spec}
        onChange={setSpec}
        hint="Such as slugify, or slugify@1 for a version."
      />
    </FormDialog>
  );
}
