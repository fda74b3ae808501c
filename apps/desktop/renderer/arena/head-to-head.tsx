import type { DomainSummary, Grid } from "@rotifer/engine";
import { formatFuel } from "@rotifer/engine/presentation";
import { Swords } from "lucide-react";
import { useMemo, useState, type ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { NewRivalDialog } from "../genes/gene-dialogs.tsx";
import { rowsIn } from "../project/live-ranking.ts";
import { useSession } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { patch, useStore } from "../state/store.ts";
import { ChosenCases } from "./chosen-cases.tsx";
import { useGrid } from "./use-grid.ts";

type Pair = [string, string];
type Group = "alone" | "cheaper" | "level" | "neither";

/** The cases of a group; for "alone" and "cheaper", those of one side. */
interface Choice {
  group: Group;
  side?: number;
}

function casesOf(grid: Grid, { group, side = 0 }: Choice): number[] {
  const [own, other] = [grid.columns[side], grid.columns[1 - side]];
  return grid.cases.flatMap((_, index) => {
    const [mine, theirs] = [own?.outcomes[index], other?.outcomes[index]];
    if (!mine || !theirs) return [];
    const both = mine === "passed" && theirs === "passed";
    const saving = (other?.fuel?.[index] ?? 0) - (own?.fuel?.[index] ?? 0);
    const isIn = {
      alone: mine === "passed" && !both,
      neither: mine !== "passed" && theirs !== "passed",
      cheaper: both && saving > 0,
      level: both && saving === 0,
    };
    return isIn[group] ? [index] : [];
  });
}

const CHOICES = [
  { id: "left-alone", group: "alone", side: 0 },
  { id: "right-alone", group: "alone", side: 1 },
  { id: "left-cheaper", group: "cheaper", side: 0 },
  { id: "right-cheaper", group: "cheaper", side: 1 },
  { id: "level", group: "level" },
  { id: "neither", group: "neither" },
] as const;

function nameOf({ group, side = 0 }: Choice, pair: Pair): string {
  return {
    alone: `Only ${pair[side]} passes`,
    cheaper: `Both pass, ${pair[side]} for less fuel`,
    level: "Both pass, for the same fuel",
    neither: "Neither passes",
  }[group];
}

interface Props {
  domain: string;
  pair: Pair;
}

function Duel({ domain, pair }: Props): ReactElement {
  const live = useGrid(domain, pair);
  const [left, right] = pair;
  const [wanted, setWanted] = useState<string>();
  const grid = useMemo(() => {
    const columns = [left, right].flatMap(
      (gene) => live.grid?.columns.find((one) => one.geneName === gene) ?? [],
    );
    return (
      live.grid && {
        ...live.grid,
        added: [],
        columns: columns.map((one) => ({
          ...one,
          newlyPassed: [],
          newlyFailed: [],
        })),
      }
    );
  }, [live.grid, left, right]);
  const groups = useMemo(
    () =>
      CHOICES.map((one) => ({
        ...one,
        indexes: grid ? casesOf(grid, one) : [],
      })),
    [grid],
  );
  const chosen =
    groups.find(({ id }) => id === wanted) ??
    groups.find(({ indexes }) => indexes.length > 0);
  const most = Math.max(
    1,
    ...groups.map((one) => ("side" in one ? one.indexes.length : 0)),
  );
  const count = (group: (typeof groups)[number], words = ""): ReactElement => {
    const { id, indexes } = group;
    const name = `${nameOf(group, pair)}: ${indexes.length}`;
    return (
      <button
        key={id}
        type="button"
        className="duel-count"
        style={{ gridArea: id }}
        data-side={"side" in group ? group.side : undefined}
        aria-label={name}
        title={name}
        aria-pressed={group === chosen}
        onClick={() => setWanted(id)}
      >
        {words} {indexes.length.toLocaleString("en-US")}
        {"side" in group && (
          <span
            className="duel-bar"
            style={{ width: `${(70 * indexes.length) / most}%` }}
          />
        )}
      </button>
    );
  };
  const words: Partial<Record<Group, string>> = {
    level: "Same fuel",
    neither: "Neither passes",
  };
  return (
    <>
      <div
        className="duel-counts"
        role="group"
        aria-label="Cases won"
        data-outdated={live.isBehind}
      >
        <span className="muted small" style={{ gridArea: "alone" }} aria-hidden>
          passes alone
        </span>
        <span
          className="muted small"
          style={{ gridArea: "cheaper" }}
          aria-hidden
        >
          both pass; cheaper
        </span>
        {groups.map((group) => count(group, words[group.group]))}
      </div>
      <ChosenCases
        {...live}
        grid={grid}
        domain={domain}
        indexes={chosen?.indexes ?? []}
        empty={
          chosen
            ? `${nameOf(chosen, pair)}: no case.`
            : "No case has run on both."
        }
      />
    </>
  );
}

/** Two rivals, case by case: who is right, and who is cheaper. */
export function HeadToHead({
  summary,
}: {
  summary: DomainSummary;
}): ReactElement {
  const session = useSession();
  const { duel } = useStore(session.view);
  const { domain, sharedCases } = summary;
  const rows = rowsIn(useStore(session.ranking.state), domain);
  const names = rows.map(({ geneName }) => geneName);
  const kept = duel?.filter((name) => names.includes(name)) ?? [];
  const [left, right] = new Set([...kept, ...names]);
  if (!left || !right || sharedCases === null) {
    return (
      <EmptyState
        icon={Swords}
        title={right ? "No cases in common" : "No rival yet"}
        text="Two rivals are compared case by case, on their domain's shared suite."
      >
        {left && !right ? (
          <Button
            primary
            onClick={() => showDialog(<NewRivalDialog gene={left} />)}
          >
            Write a rival
          </Button>
        ) : (
          <Button onClick={() => patch(session.view, { arenaTab: "cases" })}>
            Show the cases
          </Button>
        )}
      </EmptyState>
    );
  }
  const pair: Pair = [left, right];
  const choose = (side: number, name: string): void => {
    const other =
      pair.find((one, at) => at !== side && one !== name) ?? pair[side] ?? left;
    patch(session.view, { duel: side === 0 ? [name, other] : [other, name] });
  };
  return (
    <>
      <div className="duel-pair">
        {pair.map((gene, side) => (
          <select
            key={side}
            className="input"
            aria-label={side === 0 ? "First rival" : "Second rival"}
            value={gene}
            onChange={({ target }) => choose(side, target.value)}
          >
            {rows.map(({ geneName, meanFuel, passed, total }) => (
              <option key={geneName} value={geneName}>
                {geneName}
                {meanFuel !== null &&
                  ` · ${passed}/${total} · ${formatFuel(meanFuel)}`}
              </option>
            ))}
          </select>
        ))}
        <span className="muted small">against</span>
      </div>
      <Duel key={pair.join()} domain={domain} pair={pair} />
    </>
  );
}
