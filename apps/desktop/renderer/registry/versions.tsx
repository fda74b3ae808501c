import type { OutputOf } from "@rotifer/engine";
import { useState, type ReactElement } from "react";
import { Button, LinkButton } from "../controls/button.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { Field } from "../controls/field.tsx";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { showToast } from "../state/toasts.ts";
import { formatDay } from "./about.tsx";
import { askToInstall } from "./install-dialog.tsx";
import type { Installed } from "./installed.ts";
import { Pending } from "./pending.tsx";
import { showFound } from "./place.ts";
import { refreshRegistry, useRegistry, type Detail } from "./use-registry.ts";

type Version = OutputOf<"registry.versions">["versions"][number];

function UnpublishDialog({
  id,
  label,
}: {
  id: string;
  label: string;
}): ReactElement {
  const session = useSession();
  const [reason, setReason] = useState("");
  const unpublish = async (): Promise<void> => {
    await session.call("publish.unpublish", {
      reference: id,
      reason: reason.trim() || undefined,
    });
    refreshRegistry();
    showToast({ text: `Unpublished ${label}` });
  };
  return (
    <FormDialog
      title={`Unpublish ${label}?`}
      description="Nobody else can then find or install this version. Installed copies keep working, its number stays taken, and you can offer it again."
      action="Unpublish"
      onSubmit={unpublish}
    >
      <Field
        label="Reason"
        value={reason}
        onChange={setReason}
        hint="Optional. The registry keeps it."
      />
    </FormDialog>
  );
}

export function Versions({
  gene,
  installed,
}: {
  gene: Detail;
  installed: Installed | undefined;
}): ReactElement {
  const session = useSession();
  const { output, failure } = useRegistry("registry.versions", {
    gene: gene.id,
  });
  const account = useRegistry("account.confirm", {}).output;
  if (!output) return <Pending failure={failure} />;
  const mayManage = account?.username === gene.owner || account?.isAdmin;
  const manage = async ({ id, version, published }: Version): Promise<void> => {
    const label = `${gene.reference}@${version}`;
    if (published) return showDialog(<UnpublishDialog id={id} label={label} />);
    await session.call("publish.republish", { reference: id });
    refreshRegistry();
  };
  return (
    <div className="registry-page">
      <ul className="card" aria-label="Versions">
        {output.versions.toReversed().map((one) => (
          <li key={one.id}>
            <div className="row wrapping">
              <LinkButton
                className="clip"
                title="Show this version"
                onClick={() => showFound(session, one.id)}
              >
                <strong>{one.version}</strong>
              </LinkButton>
              {one.latest && <span className="chip accent">latest</span>}
              {!one.published && <span className="chip">unpublished</span>}
              {installed?.geneId === one.id && (
                <span className="chip">installed</span>
              )}
              <span className="small muted grow">
                {formatDay(one.createdAt)}
              </span>
              {one.published && installed?.geneId !== one.id && (
                <Button
                  aria-label={`Install ${one.version}…`}
                  onClick={() =>
                    perform(() =>
                      askToInstall(session, one.id, installed?.name),
                    )
                  }
                >
                  Install…
                </Button>
              )}
              {mayManage && (
                <Button
                  aria-label={`${one.published ? "Unpublish" : "Republish"} ${one.version}`}
                  onClick={() => perform(() => manage(one))}
                >
                  {one.published ? "Unpublish…" : "Republish"}
                </Button>
              )}
            </div>
            <p className={one.changelog ? "changelog wrap" : "muted"}>
              {one.changelog ?? "No changelog."}
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}
