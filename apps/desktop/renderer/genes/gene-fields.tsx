/** The fields of every dialog that makes a gene. */
import { domainProblem, geneNameProblem } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { Field } from "../controls/field.tsx";
import { geneNames, useSession } from "../project/session.ts";

interface Naming {
  name: string;
  setName(name: string): void;
  problem: string | undefined;
  isValid: boolean;
}

/** `first` may be worked out from the names taken. `own` is the gene's present name. */
export function useNewName(
  first: string | ((taken: string[]) => string),
  own?: string,
): Naming {
  const session = useSession();
  // As they were when the dialog opened, before it adds one of its own.
  const [taken] = useState(() => geneNames(session.genes.get()));
  const [name, setName] = useState(() =>
    typeof first === "string" ? first : first(taken),
  );
  const isBlank = name === "" || name === own;
  const fault = geneNameProblem(name);
  const problem = isBlank
    ? undefined
    : taken.includes(name)
      ? "There is already a gene of this name."
      : fault && `The name ${fault}.`;
  return { name, setName, problem, isValid: !isBlank && !problem };
}

export function NameField({ name, setName, problem }: Naming): ReactElement {
  return (
    <Field
      label="Name"
      value={name}
      onChange={setName}
      hint="Lower-case letters and digits, with - _ or . between them."
      problem={problem}
    />
  );
}

export function DomainField({
  domain,
  onChange,
}: {
  domain: string;
  onChange(domain: string): void;
}): ReactElement {
  const { genes } = useSession().genes.get();
  const problem = domainProblem(domain);
  return (
    <Field
      label="Domain"
      value={domain}
      onChange={onChange}
      hint="The job that it does. Genes of one domain are rivals."
      problem={problem && `The domain ${problem}.`}
      suggestions={[...new Set(genes.map((gene) => gene.domain))]}
    />
  );
}
