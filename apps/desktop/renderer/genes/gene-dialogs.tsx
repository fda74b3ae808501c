import { domainProblem } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { FormDialog } from "../controls/dialog.tsx";
import { useSession } from "../project/session.ts";
import { withCrateConsent } from "../registry/crate-consent.tsx";
import { createGene, createRival, renameGene } from "./gene-actions.ts";
import { DomainField, NameField, useNewName } from "./gene-fields.tsx";

export function NewGeneDialog({
  domain: firstDomain,
}: {
  domain: string;
}): ReactElement {
  const session = useSession();
  const naming = useNewName("");
  const [domain, setDomain] = useState(firstDomain);
  return (
    <FormDialog
      title="New gene"
      description="A function that is compiled, run in the sandbox and ranked."
      action="Create"
      canSubmit={naming.isValid && !domainProblem(domain)}
      onSubmit={() => createGene(session, naming.name, domain)}
    >
      <NameField {...naming} />
      <DomainField domain={domain} onChange={setDomain} />
    </FormDialog>
  );
}

function freeName(gene: string, taken: string[]): string {
  const stem = gene.replace(/-\d+$/, "");
  let number = 2;
  while (taken.includes(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}

export function NewRivalDialog({ gene }: { gene: string }): ReactElement {
  const session = useSession();
  const naming = useNewName((taken) => freeName(gene, taken));
  return (
    <FormDialog
      title="New rival"
      description={`A copy of ${gene} to improve on, in the same domain.`}
      action="Create"
      canSubmit={naming.isValid}
      onSubmit={() =>
        withCrateConsent(gene, (trustUnsigned) =>
          createRival(session, { gene, name: naming.name, trustUnsigned }),
        )
      }
    >
      <NameField {...naming} />
    </FormDialog>
  );
}

export function RenameDialog({ gene }: { gene: string }): ReactElement {
  const session = useSession();
  const naming = useNewName(gene, gene);
  return (
    <FormDialog
      title={`Rename ${gene}`}
      description="Its runs and unsaved edits follow it."
      action="Rename"
      canSubmit={naming.isValid}
      onSubmit={() => renameGene(session, gene, naming.name)}
    >
      <NameField {...naming} />
    </FormDialog>
  );
}
