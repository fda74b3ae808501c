import type { OfferedTool, OfferKind, OutputOf } from "@rotifer/engine";
import { countOf, TOOL_CAPS } from "@rotifer/engine/presentation";
import { useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { failureOf } from "../connection/call.ts";
import { Advice } from "../controls/advice.tsx";
import { Button } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Meter } from "../controls/meter.tsx";
import { SearchField } from "../controls/search-field.tsx";
import { askToExport } from "../exporting/export-dialog.tsx";
import { perform } from "../frame/command.ts";
import { askForNewGene } from "../genes/commands.tsx";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { useStore } from "../state/store.ts";
import { Card } from "./card.tsx";

type Candidate = OutputOf<"offer.candidates">["candidates"][number];

const KINDS: Record<OfferKind, { title: string; note: string }> = {
  champion: {
    title: "Champions",
    note: "A call goes to whichever gene leads the domain at the time.",
  },
  agent: { title: "Agents", note: "A call runs the whole agent." },
  gene: {
    title: "Genes",
    note: "Each becomes a tool with the gene's own schemas.",
  },
};

function Count({ offered }: { offered: number }): ReactElement {
  const session = useSession();
  // Not `useOperation`, which would start a server at each change to a file.
  const { data, error, refetch } = useQuery({
    queryKey: ["connect.builtInTools"],
    queryFn: ({ signal }) =>
      session.call("connect.builtInTools", {}, { signal }),
    gcTime: Infinity,
  });
  const total = offered + (data?.tools.length ?? 0);
  const isOver = TOOL_CAPS.some(({ cap }) => total > cap);
  return (
    <div className="section">
      <p role="status">
        <strong className="title">
          {countOf(total, data ? "tool" : "offered tool")}
        </strong>{" "}
        {data && (
          <span className="muted" title={data.tools.join(", ")}>
            {data.tools.length} built in, and {offered} offered below
          </span>
        )}
      </p>
      {error && (
        <FailureNotice failure={failureOf(error)}>
          <Button onClick={() => void refetch()}>Count again</Button>
        </FailureNotice>
      )}
      <ul
        className="caps"
        aria-label="Limits of clients"
        data-outdated={!data && !error}
      >
        {TOOL_CAPS.map(({ client, cap }) => (
          <li key={client} className={total > cap ? "warn" : "muted"}>
            {client}: {total} of {cap}
            {total > cap && `, ${total - cap} over`}
            <Meter share={total / cap} />
          </li>
        ))}
      </ul>
      <p className="small muted">
        These limits count all of a client&apos;s servers, and vary with its
        version.
        {isOver &&
          " To stay under one, connect that client with “offered” or another list as its tools."}
      </p>
    </div>
  );
}

function OfferRow({
  candidate,
  tool,
}: {
  candidate: Candidate;
  tool?: OfferedTool;
}): ReactElement {
  const session = useSession();
  const { kind, name, toolName, offered } = candidate;
  /** The box follows the click at once, until the list has been read again. */
  const [wish, setWish] = useState<boolean>();
  const choose = async (offered: boolean): Promise<void> => {
    setWish(offered);
    try {
      await session.call("offer.set", { kind, name, offered });
      await session.queries.invalidateQueries({
        queryKey: ["offer.candidates"],
      });
    } finally {
      setWish(undefined);
    }
  };
  const target = tool?.signature?.target;
  return (
    <li>
      <label className="row offer">
        <input
          type="checkbox"
          checked={wish ?? offered}
          onChange={({ target }) => perform(() => choose(target.checked))}
        />
        <span className="clip" title={name}>
          {name}
        </span>
        {target && target !== name && (
          <span className="clip small muted">now {target}</span>
        )}
        {tool?.signature?.reaches && (
          <span className="chip">by permission</span>
        )}
        <code className="clip muted" title={toolName}>
          {toolName}
        </code>
      </label>
      {tool?.error && (
        <p className="small warn wrap">
          Clients are not shown it: {tool.error.message};{" "}
          <Advice text={tool.error.hint} />.
        </p>
      )}
    </li>
  );
}

export function ToolsTab(): ReactElement {
  const session = useSession();
  const { revision } = useStore(session.ranking.state);
  const candidates = useOperation("offer.candidates", {});
  const offers = useOperation("offer.list", {}, { revision });
  const [filter, setFilter] = useState("");
  const all = candidates.lastOutput?.candidates;
  const failure = candidates.failure ?? offers.failure;
  const wanted = filter.trim().toLowerCase();
  const found = (all ?? []).filter(({ name, toolName }) =>
    `${name} ${toolName}`.toLowerCase().includes(wanted),
  );
  return (
    <>
      <Count offered={offers.lastOutput?.count ?? 0} />
      {failure && <FailureNotice failure={failure} />}
      {all?.length === 0 ? (
        <div className="card list-empty">
          There is nothing to offer yet.
          <Button onClick={() => askForNewGene(session)}>New gene</Button>
        </div>
      ) : (
        <div className="row">
          <SearchField
            className="grow"
            label="Filter tools"
            placeholder="Filter by name"
            value={filter}
            onChange={setFilter}
          />
          <Button onClick={() => askToExport(session)}>Export a server…</Button>
        </div>
      )}
      {wanted && found.length === 0 && (
        <p className="muted">No name has that in it.</p>
      )}
      {Object.entries(KINDS).map(([kind, { title, note }]) => {
        const rows = found.filter((one) => one.kind === kind);
        return (
          rows.length > 0 && (
            <Card key={kind} title={title} note={note}>
              {rows.map((one) => (
                <OfferRow
                  key={one.name}
                  candidate={one}
                  tool={offers.lastOutput?.tools.find(
                    ({ toolName }) => toolName === one.toolName,
                  )}
                />
              ))}
            </Card>
          )
        );
      })}
    </>
  );
}
