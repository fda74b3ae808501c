import { geneNameProblem } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { FormDialog } from "../controls/dialog.tsx";
import { Field } from "../controls/field.tsx";
import { showGene } from "../project/navigation.ts";
import { geneNames, useSession, type Session } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { useStore } from "../state/store.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";
import { DeclaredAccess } from "./about.tsx";
import { installedAs, replaceGene, useInstalled } from "./installed.ts";
import type { Detail } from "./use-registry.ts";

function InstallDialog({
  gene,
  firstName,
}: {
  gene: Detail;
  firstName: string;
}): ReactElement {
  const session = useSession();
  const [name, setName] = useState(firstName);
  const isTaken = geneNames(useStore(session.genes)).includes(name);
  const earlier = installedAs(
    useInstalled().genes?.filter((one) => one.name === name),
    gene,
  );
  const problem = geneNameProblem(name);
  const label = gene.origin === "registry" ? gene.reference : gene.name;
  const install = async (): Promise<void> => {
    const { notes, version } = await replaceGene(session, name, () =>
      runTask(`Installing ${name}`, (options) =>
        session.call(
          "install.gene",
          { reference: gene.id, name, force: isTaken },
          options,
        ),
      ),
    );
    showToast({
      text: `Installed ${name} ${version}`,
      detail: notes.join(" ") || undefined,
      action: { label: "Open", run: () => showGene(session, name) },
      stays: notes.length > 0,
    });
  };
  const replaced = earlier
    ? `${name} ${earlier.version}`
    : `the ${name} that this project has`;
  return (
    <FormDialog
      title={`Install ${label} ${gene.version}`}
      description="It joins this project's Arena, so agents that follow its domain's champion may begin to use it."
      action={
        isTaken ? `Replace ${earlier?.version ?? "that gene"}` : "Install"
      }
      canSubmit={!problem}
      onSubmit={install}
    >
      <Field
        label="Name in this project"
        value={name}
        onChange={setName}
        hint={
          isTaken
            ? `This replaces ${replaced}, which is kept for a rollback. Another name keeps both.`
            : undefined
        }
        problem={problem && `The name ${problem}.`}
      />
      {earlier && gene.changelog && (
        <div className="section">
          <h3 className="heading">Changelog</h3>
          <p className="changelog wrap">{gene.changelog}</p>
        </div>
      )}
      <div className="section">
        <h3 className="heading">What it asks to reach</h3>
        <DeclaredAccess access={gene.access} />
      </div>
    </FormDialog>
  );
}

/** `name` is what the project calls an earlier version of it. */
export async function askToInstall(
  session: Session,
  id: string,
  name?: string,
): Promise<void> {
  const gene = await runTask("Asking the registry", (options) =>
    session.call("gene.detail", { gene: id }, options),
  );
  showDialog(<InstallDialog gene={gene} firstName={name ?? gene.name} />);
}
