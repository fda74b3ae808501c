import { describeOrigin, type Origin } from "@rotifer/engine/presentation";
import { ArrowDownToLine, ArrowUpFromLine, Trophy } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { List } from "../controls/list.tsx";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { showDialog } from "../state/dialogs.ts";
import { useStore } from "../state/store.ts";
import { Pending } from "./pending.tsx";
import { goTo, showFound } from "./place.ts";
import { PlacingTable } from "./placing-table.tsx";
import { pullSuite, PushDialog } from "./suite-dialogs.tsx";
import {
  refreshRegistry,
  useAddress,
  useDomains,
  usePlace,
  useRegistry,
  type RegistryAnswer,
} from "./use-registry.ts";

const PAGE = 50;
const MEASURING_POLL_MS = 3000;

export function DomainList(): ReactElement {
  const session = useSession();
  const domains = useDomains();
  const selected = usePlace().domain ?? domains[0]?.domain;
  return (
    <List
      label="Domains"
      items={domains}
      keyOf={({ domain }) => domain}
      groupOf={({ isOwn }) =>
        isOwn ? "In this project" : "Only in the registry"
      }
      selected={selected}
      onSelect={({ domain }) => goTo(session, { domain })}
      empty="No domains yet."
    >
      {({ domain }) => (
        <span className="clip" title={domain}>
          {domain}
        </span>
      )}
    </List>
  );
}

interface BoardProps {
  origin: Origin;
  answer: RegistryAnswer<"gene.rankings">;
  empty?: string;
}

function Board({
  origin,
  answer: { output, failure },
  empty,
}: BoardProps): ReactElement | false {
  const session = useSession();
  const title = describeOrigin(origin, useAddress());
  const rows = output?.rankings.map((row) => ({
    ...row,
    name: origin === "shipped" ? row.geneName : row.reference,
    mark: row.champion && "champion",
    isUnverified: row.basis === "reported",
    onOpen: () => showFound(session, row.geneId),
  }));
  return (
    Boolean(empty ?? rows?.length) && (
      <div className="section">
        <h3 className="heading wrap">{title}</h3>
        {!rows ? (
          <Pending failure={failure} />
        ) : rows.length > 0 ? (
          <PlacingTable label={title} rows={rows} />
        ) : (
          <p className="muted">{empty}</p>
        )}
      </div>
    )
  );
}

function Boards({ domain }: { domain: string }): ReactElement {
  const session = useSession();
  const [page, setPage] = useState(1);
  const { standings } = useStore(session.ranking.state);
  const { runs } = useStore(session.revisions);
  const asked = { domain, per_page: 100 };
  const published = useRegistry("gene.rankings", {
    domain,
    origin: "registry",
    page,
    per_page: PAGE,
  });
  const own = useOperation(
    "gene.rankings",
    { ...asked, origin: "project" },
    { revision: runs },
  );
  const shipped = useOperation("gene.rankings", {
    ...asked,
    origin: "shipped",
  }).output;
  const others = shipped && {
    ...shipped,
    rankings: shipped.rankings.filter(
      ({ geneName }) =>
        !own.output?.rankings.some((row) => row.geneName === geneName),
    ),
  };
  const hasSuite = standings?.domains.some(
    (one) => one.domain === domain && one.sharedCases !== null,
  );
  const { output } = published;
  useEffect(() => {
    if (!output?.rankings.some(({ entry }) => entry?.waiting)) return;
    const timer = setTimeout(refreshRegistry, MEASURING_POLL_MS);
    return () => clearTimeout(timer);
  }, [output]);
  return (
    <>
      <div className="screen-head">
        <h2 className="title clip grow">{domain}</h2>
        <Button
          icon={ArrowDownToLine}
          onClick={() => perform(() => pullSuite(session, domain))}
        >
          Pull suite…
        </Button>
        {hasSuite && (
          <Button
            icon={ArrowUpFromLine}
            onClick={() => showDialog(<PushDialog domain={domain} />)}
          >
            Push suite…
          </Button>
        )}
      </div>
      <div
        className="registry-page"
        role="group"
        aria-label="Rankings"
        tabIndex={0}
      >
        <p className="muted">
          Each table is measured on its own suite, so scores do not compare
          across them. To see a published gene on your cases, open it and try
          it.
        </p>
        <Board
          origin="registry"
          answer={published}
          empty="Nothing is published in this domain. Publish a gene, and push the suite to have it ranked."
        />
        {(page > 1 || output?.has_more) && (
          <div className="row">
            {page > 1 && (
              <Button onClick={() => setPage(page - 1)}>Higher ranks</Button>
            )}
            {output?.has_more && (
              <Button onClick={() => setPage(page + 1)}>Lower ranks</Button>
            )}
          </div>
        )}
        <Board
          origin="project"
          answer={own}
          empty="This project has no gene in this domain. Open one of the others to install it."
        />
        <Board origin="shipped" answer={{ output: others }} />
      </div>
    </>
  );
}

export function RankingsPage(): ReactElement {
  const session = useSession();
  const [first] = useDomains();
  const domain = usePlace().domain ?? first?.domain;
  return domain === undefined ? (
    <EmptyState
      icon={Trophy}
      title="Nothing to rank yet"
      text="A domain appears here once this project or the registry has a gene in it."
    >
      <Button primary onClick={() => goTo(session, { shelf: "search" })}>
        Find a gene
      </Button>
    </EmptyState>
  ) : (
    <Boards key={domain} domain={domain} />
  );
}
