import type { ReactElement } from "react";
import { SearchField } from "../controls/search-field.tsx";
import { Select } from "../controls/select.tsx";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import { goTo, type Search } from "./place.ts";
import { useRegistry } from "./use-registry.ts";

export const SEARCH_ID = "registry-search";

/** The project's domains, and then the registry's other ones. */
export function useDomains(): { domain: string; isOwn: boolean }[] {
  const { genes } = useStore(useSession().genes);
  const published = useRegistry("registry.domains", {}).output?.domains ?? [];
  const own = new Set(genes.map(({ domain }) => domain).sort());
  const all = new Set([
    ...own,
    ...published.map(({ domain }) => domain).sort(),
  ]);
  return [...all].map((domain) => ({ domain, isOwn: own.has(domain) }));
}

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
