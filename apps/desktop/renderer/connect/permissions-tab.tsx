import { useState, type ReactElement } from "react";
import { Button, LinkButton } from "../controls/button.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { formatMoment } from "../controls/moment.ts";
import { GrantButtons, GrantMark } from "../permissions/grant-controls.tsx";
import { isPlain, Rights, type GrantStatus } from "../permissions/rights.tsx";
import {
  reloadPermissions,
  SecretField,
} from "../permissions/secret-field.tsx";
import type { GeneGrant } from "../permissions/use-grants.ts";
import { showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { showDialog } from "../state/dialogs.ts";
import { BuildToolsCard } from "./build-tools-card.tsx";
import { Card } from "./card.tsx";
import { RequestButtons, useWaitingRequests } from "./waiting.tsx";

type Value = GrantStatus["values"][number] & {
  genes: string[];
  isPlain?: boolean;
};

const SOURCES = { environment: "From the environment", store: "Stored" };

/** Those that the genes declare, then the rest of the user's store. */
function valuesOf(grants: GeneGrant[], stored: string[]): Value[] {
  const values = new Map<string, Value>();
  for (const { geneName, status } of grants) {
    if (!status) continue;
    for (const value of status.values) {
      const known = values.get(value.name);
      values.set(value.name, {
        ...value,
        genes: [...(known?.genes ?? []), geneName],
        isPlain: isPlain(status, value.name) && (known?.isPlain ?? true),
      });
    }
  }
  const others = stored.filter((name) => !values.has(name));
  return [
    ...values.values(),
    ...others.map((name): Value => ({ name, source: "store", genes: [] })),
  ];
}

function RemoveDialog({ name }: { name: string }): ReactElement {
  const session = useSession();
  const remove = async (): Promise<void> => {
    await session.call("secret.remove", { name });
    await reloadPermissions(session);
  };
  return (
    <FormDialog
      title={`Remove ${name}?`}
      description="Your store serves all your projects, and the value cannot be brought back."
      action="Remove"
      onSubmit={remove}
    >
      {null}
    </FormDialog>
  );
}

function ValueRow({
  name,
  source,
  genes,
  isPlain,
  isStored,
}: Value & { isStored: boolean }): ReactElement {
  const [isReplacing, setReplacing] = useState(false);
  return (
    <li>
      <div className="row">
        <div className="grow">
          <div className="row">
            <h3 className="clip mono" title={name}>
              {name}
            </h3>
            <span
              className={source || isPlain ? "outcome muted" : "outcome warn"}
            >
              {source ? SOURCES[source] : "Not set"}
            </span>
          </div>
          <p className="small muted wrap">
            {genes.length > 0
              ? `For ${genes.join(", ")}`
              : "No gene of this project declares it"}
          </p>
        </div>
        {(source === null || isReplacing) && (
          <SecretField
            name={name}
            isPlain={isPlain}
            onStored={() => setReplacing(false)}
          />
        )}
        {source === "store" && (
          <Button
            aria-label={isReplacing ? undefined : `Replace ${name}`}
            onClick={() => setReplacing(!isReplacing)}
          >
            {isReplacing ? "Cancel" : "Replace"}
          </Button>
        )}
        {isStored && !isReplacing && (
          <Button
            aria-label={`Remove ${name}…`}
            onClick={() => showDialog(<RemoveDialog name={name} />)}
          >
            Remove…
          </Button>
        )}
      </div>
    </li>
  );
}

export function PermissionsTab(): ReactElement {
  const session = useSession();
  const requests = useWaitingRequests();
  const listed = useOperation("grant.list", {}, { isPolled: true });
  const secrets = useOperation("secret.list", {}, { isPolled: true });
  const grants = listed.lastOutput?.grants ?? [];
  const stored = secrets.lastOutput?.names ?? [];
  const failure = listed.failure ?? secrets.failure;
  return (
    <>
      {failure && <FailureNotice failure={failure} />}
      {requests.length > 0 && (
        <Card
          title="Waiting for you"
          note="After you allow one, ask the assistant to try again."
        >
          {requests.map((request) => (
            <li key={request.geneName}>
              <div className="row">
                <p className="grow wrap">
                  {request.client} tried to run{" "}
                  <strong>{request.geneName}</strong>
                </p>
                <span className="amount">{formatMoment(request.askedAt)}</span>
                <RequestButtons {...request} />
              </div>
            </li>
          ))}
        </Card>
      )}
      <Card
        title="Genes that reach out"
        empty={
          listed.lastOutput
            ? "None. A gene reaches the network, secrets or files only if its phenotype.json declares them, and you allow it."
            : "Looking…"
        }
      >
        {grants.map((grant) => (
          <li key={grant.geneName}>
            <div className="row">
              <h3 className="row">
                <LinkButton
                  className="plain clip"
                  onClick={() => showGene(session, grant.geneName)}
                >
                  {grant.geneName}
                </LinkButton>
              </h3>
              <GrantMark grant={grant} />
              <span className="row trailing">
                <GrantButtons grant={grant} />
              </span>
            </div>
            {grant.status && <Rights access={grant.status.access} />}
            {grant.error && <FailureNotice failure={grant.error} />}
          </li>
        ))}
      </Card>
      <Card
        title="Secrets and variables"
        note="Values are kept in your own store, outside every project, and are never shown again. The environment wins over the store."
        empty="None is declared or stored."
      >
        {valuesOf(grants, stored).map((value) => (
          <ValueRow
            key={value.name}
            {...value}
            isStored={stored.includes(value.name)}
          />
        ))}
      </Card>
      <BuildToolsCard />
    </>
  );
}
