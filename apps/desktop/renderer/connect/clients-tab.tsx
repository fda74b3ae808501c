import { Check, CircleAlert, TriangleAlert } from "lucide-react";
import { useState, type ReactElement } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { Button, LinkButton } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { perform } from "../frame/command.ts";
import { formatMoment } from "../controls/moment.ts";
import { openProject } from "../project/opening.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { showDialog } from "../state/dialogs.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";
import { Card } from "./card.tsx";
import {
  ConnectDialog,
  describeHandshake,
  type Connection,
} from "./connect-dialog.tsx";
import { OtherClientDialog } from "./other-client-dialog.tsx";
import { TerminalCard } from "./terminal-card.tsx";

const STATES = {
  connected: [Check, "good", "Connected"],
  "other-project": [TriangleAlert, "warn", "Serves another project"],
  "other-command": [TriangleAlert, "warn", "Starts another copy"],
  gone: [CircleAlert, "bad", "Its program is gone"],
  unreadable: [CircleAlert, "bad", "Config is unreadable"],
} as const;

function State({ state, isInstalled, missing }: Connection): ReactElement {
  if (state === "not-connected")
    return (
      <span className="muted">
        {isInstalled ? "Not connected" : "Not found on this machine"}
      </span>
    );
  const [Icon, tone, label] = STATES[missing ? "gone" : state];
  return (
    <span className={`outcome ${tone}`}>
      <Icon />
      {label}
    </span>
  );
}

function describeEntry({ state, project, tools, missing }: Connection): string {
  return [
    missing && `Connect again: there is no ${missing}`,
    state === "other-project" && `Tied to ${project}`,
    state === "connected" && project === null && "Follows the client's folder",
    tools !== null && `Only the tools ${tools}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function ClientRow({
  place,
  places,
}: {
  place: Connection;
  places: Connection[];
}): ReactElement {
  const session = useSession();
  const [failure, setFailure] = useState<ShownFailure>();
  const { client, scope, title, path, state, error } = place;
  const attempt = (work: () => Promise<void>) => (): void => {
    setFailure(undefined);
    work().catch((thrown: unknown) => setFailure(failureOf(thrown)));
  };
  const check = async (): Promise<void> => {
    const { handshake } = await runTask("Starting the server", (options) =>
      session.call("connect.check", { client, scope }, options),
    );
    showToast({
      text: `The entry of ${title} works`,
      detail: describeHandshake(handshake),
    });
  };
  const disconnect = async (): Promise<void> => {
    const { backup } = await session.call("connect.remove", { client, scope });
    await session.queries.invalidateQueries({ queryKey: ["connect.list"] });
    showToast({
      text: `Disconnected ${title}`,
      detail: `A server that it has started runs until you restart it.${backup ? ` The file as it was: ${backup}` : ""}`,
    });
  };
  const problem = error ?? failure;
  const hasEntry = state !== "not-connected" && state !== "unreadable";
  return (
    <li>
      <div className="row">
        <div className="grow">
          <div className="row">
            <h3>{title}</h3>
            <State {...place} />
          </div>
          <p className="clip mono small muted" title={path}>
            {path}
          </p>
          <p className="small muted wrap">{describeEntry(place)}</p>
        </div>
        {state === "connected" && (
          <Button aria-label={`Check ${title}`} onClick={attempt(check)}>
            Check
          </Button>
        )}
        {hasEntry && (
          <Button
            aria-label={`Disconnect ${title}`}
            onClick={attempt(disconnect)}
          >
            Disconnect
          </Button>
        )}
        <Button
          primary={place.isInstalled && state === "not-connected"}
          aria-label={`${state === "connected" ? "Change" : "Connect"} ${title}…`}
          onClick={() =>
            showDialog(<ConnectDialog first={place} places={places} />)
          }
        >
          {state === "connected" ? "Change…" : "Connect…"}
        </Button>
      </div>
      {problem && <FailureNotice failure={problem} />}
    </li>
  );
}

function Running(): ReactElement {
  const { root } = useSession().project;
  const { lastOutput } = useOperation("client.list", {}, { isPolled: true });
  return (
    <Card
      title="Connected now"
      empty="No client has the server running. Connect one below, then restart it."
    >
      {(lastOutput?.clients ?? []).map(
        ({ id, name, version, since, transport, project }) => (
          <li key={id}>
            <div className="row">
              <h3 className="clip" title={name}>
                {name}
              </h3>
              <span className="clip small muted">{version}</span>
              <span className="chip">{transport}</span>
              <span className="row grow client-project">
                {project === root || project === null ? (
                  <span className="muted">
                    {project ? "this project" : "no project yet"}
                  </span>
                ) : (
                  <LinkButton
                    className="clip"
                    title="Open this project"
                    onClick={() => perform(() => openProject(project))}
                  >
                    {project}
                  </LinkButton>
                )}
              </span>
              <span className="amount">since {formatMoment(since)}</span>
            </div>
          </li>
        ),
      )}
    </Card>
  );
}

/** A client has a row for each file with an entry, or else one for its usual file. */
function isShown(place: Connection, places: Connection[]): boolean {
  return places.some(({ state }) => state !== "not-connected")
    ? place.state !== "not-connected"
    : place.isDefault;
}

export function ClientsTab(): ReactElement {
  const { lastOutput, failure } = useOperation(
    "connect.list",
    {},
    { isPolled: true },
  );
  const all = (lastOutput?.clients ?? []).toSorted(
    (one, other) => Number(other.isInstalled) - Number(one.isInstalled),
  );
  const rows = all.flatMap((place) => {
    const places = all.filter(({ client }) => client === place.client);
    return isShown(place, places) ? (
      <ClientRow
        key={`${place.client} ${place.scope}`}
        place={place}
        places={places}
      />
    ) : (
      []
    );
  });
  return (
    <>
      <Running />
      {failure && <FailureNotice failure={failure} />}
      <Card
        title="Clients"
        note="Once connected, an assistant can write, test, rank and call genes. It cannot give itself a permission."
      >
        {rows}
        <li>
          <div className="row">
            <h3 className="grow">Any other client</h3>
            <Button onClick={() => showDialog(<OtherClientDialog />)}>
              Show a config…
            </Button>
          </div>
        </li>
      </Card>
      <TerminalCard />
    </>
  );
}
