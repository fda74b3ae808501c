import type { ReactElement } from "react";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import { goTo, type Search } from "./place.ts";
import { useRegistry } from "./use-registry.ts";

export const SEARCH_ID = "registry-search";

interface ChooserProps<Value> {
  label: string;
  value: Value | undefined;
  /** The first stands for no choice. */
  choices: [Value | undefined, string][];
  onChange(value: Value | undefined): void;
}

function Chooser<Value extends string>({
  label,
  value,
  choices,
  onChange,
}: ChooserProps<Value>): ReactElement {
  return (
    <select
      className="input"
      aria-label={label}
      data-set={value !== undefined}
      value={value ?? ""}
      onChange={({ target }) => onChange(choices[target.selectedIndex]?.[0])}
    >
      {choices.map(([choice = "", title]) => (
        <option key={choice} value={choice}>
          {title}
        </option>
      ))}
    </select>
  );
}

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
    <search className="run-filters">
      <input
        id={SEARCH_ID}
        className="input"
        type="search"
        aria-label="Search for genes"
        placeholder="Search names, domains and descriptions"
        maxLength={500}
        spellCheck={false}
        value={search.query ?? ""}
        onChange={({ target }) => change({ query: target.value })}
      />
      <div className="row">
        <Chooser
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
        <Chooser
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
        <Chooser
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
        <Chooser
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
