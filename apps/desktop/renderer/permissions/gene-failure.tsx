import type { ReactElement, ReactNode } from "react";
import type { ShownFailure } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { perform } from "../frame/command.ts";
import { editPhenotype } from "../genes/edit-phenotype.ts";
import { runGene } from "../genes/running.ts";
import { geneDir, showFile } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { askToFork } from "../registry/forking.tsx";
import { askForGrant } from "./granting.tsx";
import { RecordButton } from "./record-button.tsx";
import { TrustButton } from "./trust.tsx";
import { UnsetSecrets } from "./unset-secrets.tsx";
import { useGrant } from "./use-grants.ts";

interface Props {
  gene: string;
  failure: ShownFailure;
  /** Of a case, or else of the run beside the editor. */
  isCase?: boolean;
  /** The person has just asked for this run, and it sent nothing. */
  canResume?: boolean;
  /** The control for a failure that has none of its own. */
  otherwise?: ReactNode;
}

/** A gene's failure. Where the window has a control that mends it, that takes the place of a command to type. */
export function GeneFailure(props: Props): ReactElement {
  const { gene, failure, isCase, canResume, otherwise } = props;
  const session = useSession();
  const isGranted = useGrant(gene)?.status?.state === "granted";
  const run = (label: string): ReactElement => (
    <Button onClick={() => void runGene(session, gene)}>{label}</Button>
  );
  const allow = async (): Promise<void> => {
    if ((await askForGrant(session, gene)) && canResume)
      await runGene(session, gene);
  };
  const declare = async (host: string): Promise<void> => {
    await editPhenotype(session, gene, ["network", "allowedDomains"], (old) => [
      ...new Set<unknown>(Array.isArray(old) ? old : []).add(host),
    ]);
    await allow();
  };
  const { missingHost } = failure;
  const phenotype = `${geneDir(session, gene)}/phenotype.json`;

  const remedy = (): [hint: string, controls?: ReactElement] => {
    switch (failure.reason) {
      case "not-granted":
        return isGranted
          ? ["it has been allowed since", run("Run again")]
          : [
              "only you can allow it",
              <Button primary onClick={() => perform(allow)}>
                Allow…
              </Button>,
            ];
      case "project-not-trusted":
        return ["only you can allow it", <TrustButton />];
      case "installed-edited":
        return [
          "fork it to keep your edits, or take them back",
          <Button onClick={() => askToFork(gene)}>Fork…</Button>,
        ];
      case "missing-secret":
        return [
          "store it here, outside the project, or set it in the environment",
          <>
            <UnsetSecrets gene={gene} />
            {run("Run again")}
          </>,
        ];
      case "not-recorded":
        return isCase
          ? ["tests and the Arena send nothing", <RecordButton gene={gene} />]
          : [
              "run it live, and save that run as a case to keep its recording",
              run("Run live"),
            ];
      case "not-declared":
        if (missingHost !== undefined)
          return [
            `add ${missingHost} to network.allowedDomains there, and then allow it`,
            <Button primary onClick={() => perform(() => declare(missingHost))}>
              Add this host…
            </Button>,
          ];
        return [
          failure.hint,
          <Button onClick={() => showFile(session, phenotype)}>
            Edit the phenotype
          </Button>,
        ];
      default:
        return [failure.hint];
    }
  };
  const [hint, controls] = remedy();
  return (
    <FailureNotice
      failure={{ ...failure, hint }}
      onOpen={(place) => showFile(session, place, gene)}
    >
      {controls ?? otherwise}
    </FailureNotice>
  );
}
