import type { DomainSummary } from "@rotifer/engine";
import type { ReactElement, ReactNode } from "react";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Tabs } from "../controls/tabs.tsx";
import { FindingList } from "../disagreements/finding-list.tsx";
import { rowsIn } from "../project/live-ranking.ts";
import { showFile } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import type { ArenaTab } from "../project/view.ts";
import { patch, useStore } from "../state/store.ts";
import { Cases } from "./cases.tsx";
import { Changes } from "./changes.tsx";
import { HeadToHead } from "./head-to-head.tsx";
import { RankHistory } from "./rank-history.tsx";
import { SuiteOffer } from "./suite-offer.tsx";

interface Props {
  summary: DomainSummary;
}

interface ContestTab {
  id: ArenaTab;
  label(summary: DomainSummary): ReactNode;
  View(props: Props): ReactNode;
}

function SharedCases({ summary }: Props): ReactElement {
  const session = useSession();
  const { domain, sharedCases, error } = summary;
  const first = rowsIn(useStore(session.ranking.state), domain)[0]?.geneName;
  if (error) {
    return (
      <div className="padded">
        <FailureNotice
          failure={error}
          onOpen={(place) => showFile(session, place, first)}
        />
      </div>
    );
  }
  return sharedCases === null ? (
    <SuiteOffer domain={domain} gene={first} />
  ) : (
    <Cases domain={domain} />
  );
}

function changesLabel({ lastChange }: DomainSummary): ReactNode {
  const count = lastChange?.rivals.length;
  return (
    <>
      Changed since last run
      {count ? (
        <span className="count" title="Genes that changed">
          {count}
        </span>
      ) : null}
    </>
  );
}

const TABS: readonly ContestTab[] = [
  { id: "cases", label: () => "Cases", View: SharedCases },
  { id: "disagreements", label: () => "Disagreements", View: FindingList },
  { id: "changes", label: changesLabel, View: Changes },
  { id: "duel", label: () => "Head to head", View: HeadToHead },
  { id: "history", label: () => "History", View: RankHistory },
];

/** The views of a domain, under its ranking. */
export function ContestTabs({ summary }: Props): ReactElement {
  const session = useSession();
  const { arenaTab = "cases" } = useStore(session.view);
  const View = TABS.find(({ id }) => id === arenaTab)?.View ?? SharedCases;
  return (
    <section className="column" aria-label="Cases" data-pane tabIndex={-1}>
      <Tabs
        label="Views of the domain"
        tabs={TABS.map(({ id, label }) => ({ id, label: label(summary) }))}
        selected={arenaTab}
        onSelect={(id) => patch(session.view, { arenaTab: id })}
      >
        <View summary={summary} />
      </Tabs>
    </section>
  );
}
