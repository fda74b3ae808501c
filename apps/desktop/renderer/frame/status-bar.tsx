import { countOf } from "@rotifer/engine/presentation";
import { QueryClientProvider } from "@tanstack/react-query";
import { Check, LoaderCircle, Unplug, X } from "lucide-react";
import type { ReactElement } from "react";
import { showAgent } from "../agents/agent-actions.ts";
import { connection } from "../connection/connection.ts";
import { IconButton, LinkButton } from "../controls/button.tsx";
import { Meter } from "../controls/meter.tsx";
import { unsavedPaths } from "../editor/documents.ts";
import { showFile } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import { tasks } from "../state/tasks.ts";
import { ConnectedClients } from "./connected-clients.tsx";

function Tasks(): ReactElement {
  return (
    <div className="row grow">
      {useStore(tasks).map(({ id, label, done, total, cancel }) => (
        <div key={id} className="task">
          <LoaderCircle className="spinner" />
          <span className="clip">{label}</span>
          {total > 0 && (
            <span
              className="task-progress"
              role="progressbar"
              aria-label={label}
              aria-valuenow={done}
              aria-valuemax={total}
            >
              <Meter share={done / total} />
            </span>
          )}
          <IconButton icon={X} label={`Cancel: ${label}`} onClick={cancel} />
        </div>
      ))}
    </div>
  );
}

function Unsaved({ session }: { session: Session }): ReactElement | null {
  const paths = unsavedPaths(useStore(session.documents.files));
  const showNext = (): void => {
    const next =
      paths[(paths.indexOf(session.view.get().file ?? "") + 1) % paths.length];
    if (next) showFile(session, next);
  };
  if (paths.length === 0) return null;
  return (
    <LinkButton title={paths.join("\n")} onClick={showNext}>
      {countOf(paths.length, "unsaved file")}
    </LinkButton>
  );
}

function UnsavedAgents({ session }: { session: Session }): ReactElement | null {
  const names = useStore(session.agents.unsaved);
  const showNext = (): void => {
    const next =
      names[(names.indexOf(session.view.get().agent ?? "") + 1) % names.length];
    if (next) showAgent(session, next);
  };
  if (names.length === 0) return null;
  return (
    <LinkButton title={names.join("\n")} onClick={showNext}>
      {countOf(names.length, "unsaved agent")}
    </LinkButton>
  );
}

function RankingStatus({ session }: { session: Session }): ReactElement {
  const { standings, isOutdated, isMeasuring } = useStore(
    session.ranking.state,
  );
  if (isOutdated || !standings?.domains.every(({ current }) => current)) {
    return <span>{isMeasuring ? "Ranking…" : "Ranking is out of date"}</span>;
  }
  return (
    <span className="row">
      <Check /> Ranking is current
    </span>
  );
}

export function StatusBar({
  session,
}: {
  session: Session | undefined;
}): ReactElement {
  const { state } = useStore(connection);
  return (
    <footer className="status-bar">
      {state === "connecting" && <span>Connecting…</span>}
      {(state === "lost" || state === "refused") && (
        <span className="row bad">
          <Unplug /> Not connected
        </span>
      )}
      {session && state === "open" && (
        <QueryClientProvider
          key={session.project.root}
          client={session.queries}
        >
          <ConnectedClients />
        </QueryClientProvider>
      )}
      <Tasks />
      {session && <Unsaved session={session} />}
      {session && <UnsavedAgents session={session} />}
      {session && <RankingStatus session={session} />}
    </footer>
  );
}
