import { useMemo, useState, type ReactElement } from "react";
import { SearchField } from "../controls/search-field.tsx";
import { Tabs } from "../controls/tabs.tsx";
import { useSession } from "../project/session.ts";
import type { CaseFilter } from "../project/view.ts";
import { patch, useStore } from "../state/store.ts";
import { filterCases } from "./case-filter.ts";
import { ChosenCases } from "./chosen-cases.tsx";
import { useGrid } from "./use-grid.ts";

const FILTERS = {
  all: { title: "All cases", none: "No case matches." },
  failures: { title: "Failures", none: "No rival fails a case." },
  disagreements: {
    title: "Where they disagree",
    none: "No case is passed by one rival and failed by another.",
  },
  gene: { title: "Failed by", none: "This gene fails no case." },
};

function idOf(filter: CaseFilter): keyof typeof FILTERS {
  return typeof filter === "string" ? filter : "gene";
}

/** The grid of cases by rivals, with its filters. */
export function Cases({ domain }: { domain: string }): ReactElement {
  const session = useSession();
  const { caseFilter } = useStore(session.view);
  const live = useGrid(domain);
  const { grid } = live;
  const [search, setSearch] = useState("");
  const choices = useMemo(() => {
    const filters: CaseFilter[] = [
      "all",
      "failures",
      "disagreements",
      ...(typeof caseFilter === "string" ? [] : [caseFilter]),
    ];
    return filters.map((filter) => ({
      id: idOf(filter),
      filter,
      indexes: grid ? filterCases(grid, filter, search) : [],
    }));
  }, [grid, caseFilter, search]);

  const selected = idOf(caseFilter);
  const indexes = choices.find(({ id }) => id === selected)?.indexes ?? [];
  return (
    <div className="column case-filters">
      <Tabs
        label="Filter cases"
        selected={selected}
        onSelect={(id) =>
          id !== "gene" && patch(session.view, { caseFilter: id })
        }
        tabs={choices.map(({ id, filter, indexes }) => ({
          id,
          label: (
            <>
              <span className="clip">
                {FILTERS[id].title}{" "}
                {typeof filter !== "string" && filter.failedBy}
              </span>
              <span className="count">{grid && indexes.length}</span>
            </>
          ),
        }))}
        actions={
          <SearchField
            className="case-search"
            label="Find a case"
            value={search}
            onChange={setSearch}
          />
        }
      >
        <ChosenCases
          {...live}
          domain={domain}
          indexes={indexes}
          empty={FILTERS[search ? "all" : selected].none}
        />
      </Tabs>
    </div>
  );
}
