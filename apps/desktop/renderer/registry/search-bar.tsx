import type { ReactElement } from "react";
import { SearchField } from "../controls/search-field.tsx";
import { Select } from "../controls/select.tsx";
import { useSession } from "../project/session.ts";
import { goTo, type Search } from "./place.ts";
import { useDomains } from "./use-registry.ts";

export const SEARCH_ID = "registry-search";

export function SearchBar({ search }: { search: Search }): ReactElement {
  const session = useSession();
  const domains = new Set([
    ...useDomains().map(({ domain }) => domain),
    ...(search.domain ? [search.domain] : []),
  ]);
  const change = (part: Search): void =>
    goTo(session, { search: { ...search, ...part } });
  return (
    <search className="filters">
      <SearchField
        id={SEARCH_ID}
        label="Search for genes"
        placeholder="Search names, domains and descriptions"
        maxLength={500}
        value={search.query ?? ""}
        onChange={(text) => change({ query: text })}
      />
      <div className="row">
        <Select
          label="From"
          value={search.origin}
          choices={[
            [undefined, "Everywhere"],
            ["registry", "The registry"],
            ["shipped", "Shipped genes"],
            ["project", "This project"],
          ]}
          onChange={(origin) => change({ origin })}
        />
        <Select
          label="Domain"
          value={search.domain}
          choices={[
            [undefined, "Any domain"],
            ...[...domains].map((domain): [string, string] => [domain, domain]),
          ]}
          onChange={(domain) => change({ domain })}
        />
      </div>
      <div className="row">
        <Select
          label="Fidelity"
          value={search.fidelity}
          choices={[
            [undefined, "Any fidelity"],
            ["Native", "Native"],
            ["Hybrid", "Hybrid"],
            ["Wrapped", "Wrapped"],
          ]}
          onChange={(fidelity) => change({ fidelity })}
        />
        <Select
          label="Order"
          value={search.sort}
          choices={[
            [undefined, "Best match"],
            ["newest", "Newest"],
            ["popular", "Most used"],
            ["fitness", "Highest rated"],
          ]}
          onChange={(sort) => change({ sort })}
        />
      </div>
    </search>
  );
}
