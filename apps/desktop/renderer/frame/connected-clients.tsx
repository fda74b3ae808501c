import { clientTitle, countOf } from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { showActivity } from "../activity/actions.tsx";
import { LinkButton } from "../controls/button.tsx";
import { startOfToday } from "../controls/moment.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { patch, useStore } from "../state/store.ts";

const MOST_NAMED = 2;

/** The clients that this project is being served to, and how much they have run. */
export function ConnectedClients(): ReactElement | null {
  const session = useSession();
  const { output } = useOperation("client.list", {}, { isPolled: true });
  const names = new Set(
    output?.clients
      .filter(({ project }) => project === session.project.root)
      .map(({ name }) => name),
  );
  const since = startOfToday();
  const { output: today } = useOperation(
    "activity.overview",
    { since },
    { revision: useStore(session.revisions).runs, enabled: names.size > 0 },
  );
  if (!output) return null;
  if (names.size === 0) {
    return (
      <LinkButton
        className="plain"
        onClick={() =>
          patch(session.view, { screen: "connect", connectTab: "clients" })
        }
      >
        No IDE connected
      </LinkButton>
    );
  }
  const titles = [...names].map(clientTitle);
  const calls = today?.tallies
    .filter(({ client }) => client !== null && names.has(client))
    .reduce((sum, { runs, steps }) => sum + runs - steps, 0);
  return (
    <LinkButton
      className="plain connected-clients"
      title={`Show the runs of ${titles.join(", ")}`}
      onClick={() => showActivity(session, { caller: "mcp" })}
    >
      <span className="clip">
        {titles.length > MOST_NAMED
          ? countOf(titles.length, "client")
          : titles.join(" and ")}
      </span>{" "}
      connected{calls !== undefined && ` · ${countOf(calls, "run")} today`}
    </LinkButton>
  );
}
