import type { ActivityFilter } from "@rotifer/engine";
import { describeCaller } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { formatMoment, startOfToday } from "../controls/moment.ts";
import { SearchField } from "../controls/search-field.tsx";
import { Select } from "../controls/select.tsx";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { nameOf, showActivity } from "./actions.tsx";

export const SEARCH_ID = "run-search";

const HOUR_MS = 3_600_000;

type Choice = [title: string, part: ActivityFilter];

interface FilterPartProps {
  label: string;
  filter: ActivityFilter;
  /** The parts of the filter that it sets. */
  keys: (keyof ActivityFilter)[];
  choices: Choice[];
  /** The title of a value that is not among the choices, or no longer. */
  otherwise?: string;
}

function FilterPart(props: FilterPartProps): ReactElement {
  const { label, filter, keys, choices, otherwise = "" } = props;
  const session = useSession();
  const valueOf = (part: ActivityFilter): string => JSON.stringify(part, keys);
  const byValue = new Map(choices.map((one) => [valueOf(one[1]), one]));
  const value = valueOf(filter);
  if (!byValue.has(value)) byValue.set(value, [otherwise, filter]);
  const choose = (chosen: string): void => {
    const cleared = Object.fromEntries(keys.map((key) => [key, undefined]));
    showActivity(session, {
      ...filter,
      ...cleared,
      ...byValue.get(chosen)?.[1],
    });
  };
  return (
    <Select
      label={label}
      value={value}
      choices={[...byValue].map(([key, [title]]) => [key, title])}
      onChange={choose}
    />
  );
}

function byTitle([one]: Choice, [other]: Choice): number {
  return one.localeCompare(other);
}

export function FilterBar({
  filter,
}: {
  filter: ActivityFilter;
}): ReactElement {
  const session = useSession();
  // Counting a long history takes a moment, so it waits until the choices are wanted.
  const [asked, setAsked] = useState<{ revision: number; at: number }>();
  const ask = (): void =>
    setAsked({ revision: session.revisions.get().runs, at: Date.now() });
  const { lastOutput } = useOperation(
    "activity.overview",
    {},
    { revision: asked?.revision, enabled: asked !== undefined },
  );
  const tallies = lastOutput?.tallies ?? [];
  const names = tallies.map(({ kind, name }): Choice => [
    kind === "agent" && name ? `${name} (agent)` : nameOf({ name }),
    { kind, name },
  ]);
  const clients = tallies.flatMap(({ caller, client }): Choice[] =>
    client && caller === "mcp"
      ? [[describeCaller({ caller, client }), { caller, client }]]
      : [],
  );
  const hoursAgo = (hours: number): ActivityFilter => ({
    since: (asked?.at ?? 0) - hours * HOUR_MS,
  });
  return (
    <search className="filters">
      <SearchField
        id={SEARCH_ID}
        label="Search the runs"
        placeholder="Search names, inputs, outputs and logs"
        maxLength={500}
        value={filter.search ?? ""}
        onChange={(text) => showActivity(session, { ...filter, search: text })}
      />
      <div className="row" onFocus={ask} onPointerEnter={ask}>
        <FilterPart
          label="What ran"
          filter={filter}
          keys={["kind", "name"]}
          otherwise={filter.name}
          choices={[
            ["Everything", {}],
            ["All genes", { kind: "gene" }],
            ["All agents", { kind: "agent" }],
            ...names.sort(byTitle),
          ]}
        />
        <FilterPart
          label="Caller"
          filter={filter}
          keys={["caller", "client"]}
          otherwise={describeCaller({ caller: "mcp", ...filter })}
          choices={[
            ["Any caller", {}],
            ["Window", { caller: "window" }],
            ["Terminal", { caller: "cli" }],
            ["API", { caller: "api" }],
            ["All assistants", { caller: "mcp" }],
            ...clients.sort(byTitle),
          ]}
        />
        <FilterPart
          label="Outcome"
          filter={filter}
          keys={["failed"]}
          choices={[
            ["Any outcome", {}],
            ["Answered", { failed: false }],
            ["Failed", { failed: true }],
          ]}
        />
        <FilterPart
          label="Time"
          filter={filter}
          keys={["since"]}
          otherwise={`Since ${formatMoment(filter.since ?? 0)}`}
          choices={[
            ["Any time", {}],
            ["The last hour", hoursAgo(1)],
            ["Today", { since: startOfToday() }],
            ["The last 7 days", hoursAgo(7 * 24)],
          ]}
        />
      </div>
    </search>
  );
}
