/** The project's installed genes, and what can be done with them. */
import type { OutputOf } from "@rotifer/engine";
import type { ShownFailure } from "../connection/call.ts";
import { perform } from "../frame/command.ts";
import { saveFiles } from "../genes/running.ts";
import type { Session } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { showToast } from "../state/toasts.ts";
import { catchUp, useRegistry, type Detail } from "./use-registry.ts";

type Update = OutputOf<"install.updates">["genes"][number];

/** `state` and `latest` are there once the registry has answered. */
export type Installed = OutputOf<"install.list">["genes"][number] &
  Partial<Pick<Update, "state" | "latest">>;

export function useInstalled(): {
  genes: Installed[] | undefined;
  failure?: ShownFailure;
} {
  const listed = useOperation("install.list", {}).output?.genes;
  const { output, failure } = useRegistry(
    "install.updates",
    {},
    { enabled: Boolean(listed?.length) },
  );
  const genes = listed?.map((gene) => ({
    ...output?.genes.find(
      ({ name, geneId }) => name === gene.name && geneId === gene.geneId,
    ),
    ...gene,
  }));
  return { genes, failure };
}

/** The project's copy of a gene, of whichever version. */
export function installedAs(
  installed: Installed[] | undefined,
  { origin, name, owner }: Pick<Detail, "origin" | "name" | "owner">,
): Installed | undefined {
  return installed?.find((one) =>
    origin === "project"
      ? one.name === name
      : origin === "registry" &&
        one.state !== "other-registry" &&
        one.publishedName === name &&
        one.owner === owner,
  );
}

/** Unsaved edits are saved first, so that the copy which is set aside has them. */
export async function replaceGene<Result>(
  session: Session,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  await saveFiles(session, session.dirOf(name));
  const result = await work();
  await catchUp(session);
  return result;
}

export async function rollBack(session: Session, gene: string): Promise<void> {
  const { restored } = await replaceGene(session, gene, () =>
    session.call("gene.rollback", { gene }),
  );
  showToast({
    text: `Rolled ${gene} back${restored?.replacedVersion ? ` to ${restored.replacedVersion}` : ""}`,
    detail: restored?.discardedTo
      ? `The copy that it replaced is in ${restored.discardedTo}.`
      : undefined,
  });
}

export async function uninstall(session: Session, gene: string): Promise<void> {
  const { notes } = await replaceGene(session, gene, () =>
    session.call("install.remove", { gene }),
  );
  showToast({
    text: `Uninstalled ${gene}`,
    detail: notes.join(" ") || undefined,
    action: {
      label: "Undo",
      run: () => perform(() => rollBack(session, gene)),
    },
    stays: true,
  });
}
