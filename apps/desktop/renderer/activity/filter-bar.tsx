import type { ActivityFilter } from "@rotifer/engine";
import { describeCaller } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { formatMoment, startOfToday } from "../controls/moment.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { nameOf, showActivity } from "./actions.tsx";

export const SEARCH_ID = "run-search";

const HOUR_MS = 3_600_000;

type Choice = [title: string, part: ActivityFilter];

interface ChooserProps {
  label: string;
  filter: ActivityFilter;
  /** The parts of the filter that it sets. */
  keys: (keyof ActivityFilter)[];
  choices: Choice[];
  /** The title of a value that is not among the choices, or no longer. */
  otherwise?: string;
}

function Chooser(props: ChooserProps): ReactElement {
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
    <select
      className="input"
      aria-label={label}
      data-set={value !== "{}"}
      value={value}
      onChange={({ target }) => choose(target.value)}
    >
      {[...byValue].map(([key, [title]]) => (
        <option key={key} value={key}>
          {title}
        </option>
      ))}
    </select>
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
    <search className="run-filters">
      <input
        id={SEARCH_ID}
        className="input"
        type="search"
        aria-label="Search the runs"
        placeholder="Search names, inputs, outputs and logs"
        maxLength={500}
        spellCheck={false}
        value={filter.search ?? ""}
        onChange={({ target }) =>
          showActivity(session, { ...filter, search: target.value })
        }
      />
      <div className="row" onFocus={ask} onPointerEnter={ask}>
        <Chooser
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
        <Chooser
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
        <Chooser
          label="Outcome"
          filter={filter}
          keys={["failed"]}
          choices={[
            ["Any outcome", {}],
            ["Answered", { failed: false }],
            ["Failed", { failed: true }],
          ]}
        />
        <Chooser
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
