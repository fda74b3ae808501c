import type { Ranking } from "@rotifer/engine";
import { CircleAlert, Import, Plus } from "lucide-react";
import {
  useMemo,
  useState,
  type KeyboardEvent,
  type ReactElement,
} from "react";
import { IconButton } from "../controls/button.tsx";
import { List } from "../controls/list.tsx";
import { SearchField } from "../controls/search-field.tsx";
import { unsavedPaths } from "../editor/documents.ts";
import { perform } from "../frame/command.ts";
import { isCurrent, rowOf } from "../project/live-ranking.ts";
import { geneDir, showGene } from "../project/navigation.ts";
import { useSession, type GeneList as Genes } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { patch, useStore } from "../state/store.ts";
import { askForNewGene, askToImport } from "./commands.tsx";
import { deleteGene } from "./gene-actions.ts";
import { RenameDialog } from "./gene-dialogs.tsx";
import { UnsavedMark } from "./unsaved-mark.tsx";

const BROKEN_HEIGHT = 62;

interface Entry {
  name: string;
  group: string;
  /** Why it does not load. */
  problem?: string;
}

const groupOf = ({ group }: Entry): string => group;

/** By name within a domain, so that a row does not move when its rank does. */
function entriesOf({ genes, problems }: Genes, filter: string): Entry[] {
  const loaded = genes
    .map(({ name, domain }) => ({ name, group: domain }))
    .sort((one, other) => one.group.localeCompare(other.group));
  const broken = problems.flatMap(({ geneName, message }) =>
    geneName
      ? { name: geneName, group: "Does not load", problem: message }
      : [],
  );
  const wanted = filter.trim().toLowerCase();
  return [...loaded, ...broken].filter(({ name, group }) =>
    `${name} ${group}`.toLowerCase().includes(wanted),
  );
}

function briefStanding(row: Ranking | undefined): string {
  if (!row || row.status === "unmeasured") return "…";
  if (row.rank !== null) return `#${row.rank}`;
  return row.status === "measured" ? "not admitted" : row.status;
}

export function GeneList(): ReactElement {
  const session = useSession();
  const { gene } = useStore(session.view);
  const genes = useStore(session.genes);
  const ranking = useStore(session.ranking.state);
  const files = useStore(session.documents.files);
  const [filter, setFilter] = useState("");
  const entries = useMemo(() => entriesOf(genes, filter), [genes, filter]);

  const edit = ({ name }: Entry): void => {
    showGene(session, name);
    patch(session.view, { reveal: {} });
  };
  const onKeyDown = ({ key, metaKey, repeat }: KeyboardEvent): void => {
    if (gene === undefined || repeat) return;
    if (key === "F2") showDialog(<RenameDialog gene={gene} />);
    if (key === "Delete" || (key === "Backspace" && metaKey))
      perform(() => deleteGene(session, gene));
  };
  return (
    <>
      <div className="side-head">
        <SearchField
          className="grow"
          label="Filter genes"
          placeholder="Filter"
          value={filter}
          onChange={setFilter}
          onKeyUp={({ key }) =>
            key === "Enter" && entries[0] && edit(entries[0])
          }
        />
        <IconButton icon={Import} label="Import a gene" onClick={askToImport} />
        <IconButton
          icon={Plus}
          label="New gene"
          onClick={() => askForNewGene(session)}
        />
      </div>
      <List
        label="Genes"
        items={entries}
        keyOf={({ name }) => name}
        groupOf={groupOf}
        heightOf={({ problem }) => (problem ? BROKEN_HEIGHT : undefined)}
        selected={gene}
        onSelect={({ name }) => showGene(session, name)}
        onActivate={edit}
        onKeyDown={onKeyDown}
        empty="No gene matches."
      >
        {({ name, group, problem }) => {
          const dir = geneDir(session, name);
          const title = (
            <>
              <span className="clip" title={name}>
                {name}
              </span>
              {unsavedPaths(files, dir).length > 0 && <UnsavedMark />}
            </>
          );
          if (problem) {
            return (
              <div className="broken-gene">
                <div className="row">
                  {title}
                  <CircleAlert className="trailing bad" />
                </div>
                <span className="reason small muted" title={problem}>
                  {problem.replaceAll(`${dir}/`, "")}
                </span>
              </div>
            );
          }
          const row = rowOf(ranking, name);
          const isBad = row?.status === "broken" || row?.status === "stopped";
          return (
            <>
              {title}
              <span
                className={`trailing small ${isBad ? "bad" : "muted"}`}
                title={row?.reason ?? undefined}
                data-outdated={!isCurrent(ranking, group)}
              >
                {briefStanding(row)}
              </span>
            </>
          );
        }}
      </List>
    </>
  );
}
