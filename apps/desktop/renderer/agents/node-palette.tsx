import { Globe } from "lucide-react";
import { useMemo, useRef, useState, type ReactElement } from "react";
import { flushSync } from "react-dom";
import { ApiPalette } from "../apis/api-palette.tsx";
import { browse, browsing } from "../apis/browsing.ts";
import { IconButton } from "../controls/button.tsx";
import { List } from "../controls/list.tsx";
import { SearchField } from "../controls/search-field.tsx";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import type { AgentDocument } from "./agent-document.ts";
import { addFromPalette } from "./canvas/actions.ts";
import { startDrag } from "./canvas/dragging.ts";
import {
  paletteItems,
  searchItems,
  type PaletteItem,
} from "./palette-items.ts";
import { searchKeys } from "./search-keys.ts";
import { useCue } from "./use-editing.ts";

const keyOf = ({ group, title }: PaletteItem): string => `${group} ${title}`;
const groupOf = ({ group }: PaletteItem): string => group;

export function NodePalette({
  document,
}: {
  document: AgentDocument;
}): ReactElement {
  const session = useSession();
  const genes = useStore(session.genes);
  const agents = useStore(session.agents.entries);
  const { graph } = useStore(document.state).history;
  const pending = useStore(document.pendingPlace);
  const field = useRef<HTMLInputElement>(null);
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState<string>();
  const items = useMemo(() => {
    const others = agents?.filter(
      ({ name, failure }) => name !== document.name && !failure,
    );
    return searchItems(paletteItems(genes, others ?? [], graph), search);
  }, [genes, agents, graph, search, document]);
  useCue(document, "palette", () => {
    flushSync(() => browsing.set(undefined));
    field.current?.focus();
    field.current?.select();
  });
  if (useStore(browsing)) return <ApiPalette document={document} />;

  const exact = items.find(
    ({ title }) => title.toLowerCase() === search.toLowerCase(),
  );
  const current =
    items.find((item) => keyOf(item) === chosen) ??
    (search ? (exact ?? items[0]) : undefined);
  const insert = ({ piece }: PaletteItem): void => {
    addFromPalette(document, piece);
    setSearch("");
    setChosen(undefined);
  };
  const onKeyDown = searchKeys({
    items,
    current,
    insert,
    choose: (item) => setChosen(keyOf(item)),
    leave() {
      document.pendingPlace.set(undefined);
      document.cue("canvas");
    },
  });
  return (
    <>
      <div className="side-head">
        <SearchField
          ref={field}
          className="grow"
          label="Search for a node to add"
          placeholder={
            pending?.after
              ? `Add after ${pending.after.from}`
              : "Search or drag"
          }
          value={search}
          onChange={(text) => {
            setSearch(text);
            setChosen(undefined);
          }}
          onKeyDown={onKeyDown}
        />
        <IconButton
          icon={Globe}
          label="API operations"
          onClick={() => browse()}
        />
      </div>
      <List
        label="Nodes to add"
        items={items}
        keyOf={keyOf}
        groupOf={groupOf}
        selected={current && keyOf(current)}
        onSelect={(item) => setChosen(keyOf(item))}
        onActivate={insert}
        activatesOnClick
        empty="Nothing matches."
      >
        {({ icon: Icon, title, description, piece }) => (
          <div
            className="palette-item"
            title={`${title}\n${description}`}
            draggable
            onDragStart={(event) => startDrag(event, piece)}
          >
            <Icon className="muted" />
            <span className="clip">{title}</span>
          </div>
        )}
      </List>
    </>
  );
}
