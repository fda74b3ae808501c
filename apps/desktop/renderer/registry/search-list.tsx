import type { OutputOf } from "@rotifer/engine";
import {
  countOf,
  describeOrigin,
  type Origin,
} from "@rotifer/engine/presentation";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useState, type ReactElement } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { List } from "../controls/list.tsx";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import { GeneRow, GENE_ROW_HEIGHT } from "./gene-row.tsx";
import { Pending } from "./pending.tsx";
import { goTo, type Search } from "./place.ts";
import { askToPublish } from "./publish-dialog.tsx";
import { SearchBar } from "./search-bar.tsx";
import { useAddress, usePlace, useRegistryKey } from "./use-registry.ts";

const PAUSE_MS = 200;
const PAGE = 50;

type Found = OutputOf<"gene.search">["genes"][number];

interface Results {
  origin: Origin;
  genes: Found[];
  total: number;
  failure: ShownFailure | undefined;
  isWaiting: boolean;
  more: (() => void) | undefined;
}

/** The search as it stood when the typing last paused. */
function useSettled(search: Search): Search {
  const [settled, setSettled] = useState(search);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(search), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [search]);
  return settled;
}

/** Each origin is asked apart, so that a slow registry holds up nothing else. */
function useResults(origin: Origin, search: Search): Results {
  const session = useSession();
  const key = useRegistryKey();
  const { files } = useStore(session.revisions);
  const isWanted = (search.origin ?? origin) === origin;
  const query = useInfiniteQuery({
    queryKey: ["search", origin, search, key, origin === "project" && files],
    queryFn: ({ pageParam: page, signal }) =>
      session.call(
        "gene.search",
        { ...search, origin, page, per_page: PAGE },
        { signal },
      ),
    initialPageParam: 1,
    getNextPageParam: ({ has_more, page }) => (has_more ? page + 1 : undefined),
    placeholderData: keepPreviousData,
    enabled: isWanted && key !== undefined,
  });
  const pages = (isWanted && query.data?.pages) || [];
  // A gene that is published meanwhile pushes another onto the next page too.
  const byId = new Map(
    pages.flatMap(({ genes }) => genes.map((gene) => [gene.id, gene])),
  );
  return {
    origin,
    genes: [...byId.values()],
    total: pages[0]?.total ?? 0,
    failure: isWanted && query.error ? failureOf(query.error) : undefined,
    isWaiting: isWanted && (query.isPending || query.isPlaceholderData),
    more:
      isWanted && query.hasNextPage
        ? () => void query.fetchNextPage()
        : undefined,
  };
}

export function SearchList(): ReactElement {
  const session = useSession();
  const { search, gene: selected } = usePlace();
  const registry = useAddress();
  const own = useStore(session.genes).genes;
  const settled = useSettled(search);
  const published = useResults("registry", settled);
  const parts = [
    published,
    useResults("shipped", settled),
    useResults("project", settled),
  ];
  const all = parts.flatMap(({ genes }) => genes);
  const genes = all.filter(
    ({ origin, name }) =>
      origin !== "shipped" ||
      settled.origin ||
      !own.some((one) => one.name === name),
  );
  const total = parts.reduce(
    (sum, part) => sum + part.total,
    genes.length - all.length,
  );
  const isWaiting = settled !== search || parts.some((part) => part.isWaiting);
  const isNarrowed = Boolean(
    settled.query?.trim() || settled.domain || settled.fidelity,
  );
  const failure = parts.find((part) => part.failure)?.failure;
  const isRegistryEmpty =
    !isNarrowed &&
    !isWaiting &&
    !failure &&
    published.total === 0 &&
    (settled.origin ?? "registry") === "registry";
  return (
    <>
      <SearchBar search={search} />
      {failure && <Pending failure={failure} />}
      {isRegistryEmpty && (
        <p className="registry-note small muted">
          <span className="grow">Nothing is published here yet.</span>
          <Button onClick={() => perform(() => askToPublish(session))}>
            Publish a gene…
          </Button>
        </p>
      )}
      <div className="column">
        <List
          label="Found genes"
          items={genes}
          keyOf={({ id }) => id}
          groupOf={({ origin }) => describeOrigin(origin, registry)}
          heightOf={() => GENE_ROW_HEIGHT}
          selected={selected}
          onSelect={({ id }) => goTo(session, { gene: id, geneTab: "about" })}
          empty={
            !isWaiting &&
            isNarrowed && (
              <>
                No gene matches.
                <Button onClick={() => goTo(session, { search: {} })}>
                  Show all
                </Button>
              </>
            )
          }
        >
          {(gene) => <GeneRow gene={gene} />}
        </List>
      </div>
      <div className="registry-foot small muted">
        <span className="grow" role="status">
          {isWaiting
            ? "Searching"
            : (total > 0 || !failure) && countOf(total, "gene")}
        </span>
        {parts.map(
          ({ origin, more }) =>
            more && (
              <Button key={origin} onClick={more}>
                More of the {origin}'s
              </Button>
            ),
        )}
      </div>
    </>
  );
}
