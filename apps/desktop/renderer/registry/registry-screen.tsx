import { countOf } from "@rotifer/engine/presentation";
import { Library, RefreshCw, Upload } from "lucide-react";
import type { ReactElement } from "react";
import { AccountBar } from "../account/account-bar.tsx";
import { Button, IconButton } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { Divider, Pane, Panes } from "../controls/panes.tsx";
import { Tabs, type Tab } from "../controls/tabs.tsx";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { ComparisonTray } from "./comparison.tsx";
import { GenePage } from "./gene-page.tsx";
import { InstalledList, InstalledPage } from "./installed-list.tsx";
import { useInstalled } from "./installed.ts";
import { goTo, type Shelf } from "./place.ts";
import { askToPublish } from "./publish-dialog.tsx";
import { Leaderboard, PublisherPage } from "./publishers.tsx";
import { DomainList, RankingsPage } from "./rankings.tsx";
import { SearchList } from "./search-list.tsx";
import { refreshRegistry, usePlace } from "./use-registry.ts";

function FoundPage(): ReactElement {
  const { gene } = usePlace();
  return gene === undefined ? (
    <EmptyState
      icon={Library}
      title="Find a gene"
      text="Choose one from the list to read its source, see what it asks to reach, and try it against your own genes before you install it."
    />
  ) : (
    <GenePage key={gene} id={gene} />
  );
}

const SHELVES = {
  search: [SearchList, FoundPage],
  installed: [InstalledList, InstalledPage],
  rankings: [DomainList, RankingsPage],
  publishers: [Leaderboard, PublisherPage],
} as const;

export function RegistryScreen(): ReactElement {
  const session = useSession();
  const { shelf } = usePlace();
  const updates =
    useInstalled().genes?.filter(({ latest }) => latest).length ?? 0;
  const tabs: Tab<Shelf>[] = [
    { id: "search", label: "Search" },
    {
      id: "installed",
      label: (
        <>
          Installed
          {updates > 0 && (
            <span
              className="chip accent"
              role="img"
              aria-label={countOf(updates, "update")}
              title={countOf(updates, "update")}
            >
              {updates}
            </span>
          )}
        </>
      ),
    },
    { id: "rankings", label: "Rankings" },
    { id: "publishers", label: "Leaderboard" },
  ];
  const [Shelved, Page] = SHELVES[shelf];
  return (
    <>
      <div className="screen-head">
        <h1 className="title">Registry</h1>
        <div className="grow">
          <AccountBar />
        </div>
        <IconButton
          icon={RefreshCw}
          label="Ask the registry again"
          onClick={refreshRegistry}
        />
        <Button
          icon={Upload}
          onClick={() => perform(() => askToPublish(session))}
        >
          Publish a gene…
        </Button>
      </div>
      <div className="column">
        <Panes id="registry">
          <Pane
            id="shelf"
            label="Browse"
            isSide
            defaultSize={370}
            minSize={300}
            maxSize="55%"
          >
            <Tabs
              label="What to browse"
              tabs={tabs}
              selected={shelf}
              onSelect={(chosen) => goTo(session, { shelf: chosen })}
            >
              <Shelved />
            </Tabs>
          </Pane>
          <Divider label="Resize the list" />
          <Pane id="page" label="Details" minSize={420}>
            <div className="column">
              <Page />
            </div>
            <ComparisonTray />
          </Pane>
        </Panes>
      </div>
    </>
  );
}
