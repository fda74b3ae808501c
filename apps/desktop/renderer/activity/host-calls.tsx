import { describeHostCall } from "@rotifer/engine/presentation";
import { useMemo, useState, type ReactElement } from "react";
import { JsonView } from "../controls/json-view.tsx";
import { List } from "../controls/list.tsx";
import type { PastRun } from "./actions.tsx";
import { ShortList } from "./short-list.tsx";

export function HostCalls({ calls }: Pick<PastRun, "calls">): ReactElement {
  const rows = useMemo(
    () =>
      calls.map((call, place) => ({
        key: String(place),
        call,
        ...describeHostCall(call),
      })),
    [calls],
  );
  const [chosen, choose] = useState<(typeof rows)[number]>();
  return (
    <>
      <ShortList rows={rows.length}>
        <List
          label="Host calls"
          items={rows}
          keyOf={({ key }) => key}
          selected={chosen?.key}
          onSelect={(row) => choose(row)}
        >
          {({ request, answer }) => (
            <>
              <span className="clip grow mono small" title={request}>
                {request}
              </span>
              <span className="chip">{answer}</span>
            </>
          )}
        </List>
      </ShortList>
      {chosen && <JsonView label="Request and reply" value={chosen.call} />}
    </>
  );
}
