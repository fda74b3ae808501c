import type { OutputOf } from "@rotifer/engine";
import { freeNodeId, matchingOperations } from "@rotifer/engine/presentation";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useRef, useState, type ReactElement } from "react";
import { searchKeys } from "../agents/search-keys.ts";
import type { AgentDocument } from "../agents/agent-document.ts";
import { addFromPalette } from "../agents/canvas/actions.ts";
import { startDrag } from "../agents/canvas/dragging.ts";
import type { Piece } from "../agents/graph/pieces.ts";
import { failureOf } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { List } from "../controls/list.tsx";
import { SearchField } from "../controls/search-field.tsx";
import { perform } from "../frame/command.ts";
import { useSession, type Session } from "../project/session.ts";
import { openDialog } from "../state/dialogs.ts";
import { useStore } from "../state/store.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";
import { browsing, documentsRevision } from "./browsing.ts";

type Listed = OutputOf<"api.operations">["operations"][number];

const ROW_HEIGHT = 44;

const keyOf = ({ id }: Listed): string => id;
const groupOf = ({ tag }: Listed): string => tag || "Other";

function pieceOf({ id, gene, summary }: Listed): Piece {
  const name = freeNodeId(
    summary && summary.length <= 30 ? summary.toLowerCase() : id,
    [],
  );
  return { nodes: [{ id: name, kind: "gene", gene }], wires: [] };
}

async function importGene(
  session: Session,
  source: string,
  { id }: Listed,
): Promise<void> {
  const { genes, warnings } = await runTask(`Importing ${id}`, (options) =>
    session.call(
      "api.import",
      { documents: [source], operations: [id] },
      options,
    ),
  );
  for (const { gene, status } of genes) {
    if (status === "unchanged") continue;
    const text = {
      added: `Added the gene ${gene}`,
      refreshed: `Brought ${gene} up to date`,
      kept: `Using ${gene} as you edited it`,
    }[status];
    showToast({ text, detail: warnings[0] });
  }
}

function Row({ operation }: { operation: Listed }): ReactElement {
  const { id, summary, method, path, deprecated, problem } = operation;
  return (
    <>
      <span className="clip">
        {summary || id}
        {deprecated && " (deprecated)"}
      </span>
      <span className={`clip small ${problem ? "warn" : "muted"}`}>
        {problem ? `Cannot be imported: ${problem}` : `${method} ${path}`}
      </span>
    </>
  );
}

export function OperationList({
  source,
  document,
}: {
  source: string;
  document: AgentDocument;
}): ReactElement {
  const session = useSession();
  const revision = useStore(documentsRevision);
  const request = useStore(browsing);
  const isCovered = useStore(openDialog) !== undefined;
  const field = useRef<HTMLInputElement>(null);
  const focusedFor = useRef<unknown>(undefined);
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState<string>();
  // Not `useOperation`, which would list a thousand operations again at each save of the agent.
  const { data, error, refetch } = useQuery({
    queryKey: ["api.operations", source, revision],
    queryFn: ({ signal }) =>
      runTask(
        "Reading the document",
        (options) =>
          session.call("api.operations", { documents: [source] }, options),
        signal,
      ),
  });
  const grouped = useMemo(
    () =>
      data?.operations.toSorted((one, other) =>
        groupOf(one).localeCompare(groupOf(other)),
      ) ?? [],
    [data],
  );
  const items = useMemo(
    () => matchingOperations(grouped, search),
    [grouped, search],
  );
  useEffect(() => {
    const isChoosing =
      window.document.activeElement?.matches(".api-head select");
    if (isCovered || isChoosing || focusedFor.current === request) return;
    focusedFor.current = request;
    field.current?.focus();
    field.current?.select();
  }, [request, isCovered]);

  const current =
    items.find(({ id }) => id === chosen) ?? (search ? items[0] : undefined);
  const insert = (operation: Listed): void =>
    perform(async () => {
      await importGene(session, source, operation);
      addFromPalette(document, pieceOf(operation));
    });
  const onKeyDown = searchKeys({
    items,
    current,
    insert,
    choose: ({ id }) => setChosen(id),
    leave: () => document.cue("palette"),
  });
  return (
    <>
      <div className="side-head api-search">
        <SearchField
          ref={field}
          className="grow"
          label="Search for an operation to add"
          placeholder="Search or drag"
          value={search}
          onChange={(text) => {
            setSearch(text);
            setChosen(undefined);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      {data?.warnings[0] && (
        <p
          className="small warn clip api-warning"
          title={data.warnings.join("\n")}
        >
          {data.warnings[0]}
        </p>
      )}
      {error ? (
        <div className="api-note">
          <FailureNotice failure={failureOf(error)}>
            <Button onClick={() => void refetch()}>Try again</Button>
          </FailureNotice>
        </div>
      ) : (
        <List
          label="Operations to add"
          items={items}
          keyOf={keyOf}
          groupOf={groupOf}
          heightOf={() => ROW_HEIGHT}
          selected={current?.id}
          onSelect={({ id }) => setChosen(id)}
          onActivate={insert}
          empty={data ? "Nothing matches." : "Reading…"}
        >
          {(operation) => (
            <div
              className="palette-item api-operation"
              title={[
                operation.summary,
                `${operation.method} ${operation.path}`,
                operation.id,
                operation.problem,
              ]
                .filter(Boolean)
                .join("\n")}
              draggable={!operation.problem}
              onDragStart={(event) =>
                startDrag(event, pieceOf(operation), () =>
                  importGene(session, source, operation),
                )
              }
            >
              <Row operation={operation} />
            </div>
          )}
        </List>
      )}
    </>
  );
}
