import type { ActivityRow } from "@rotifer/engine";
import { describeCaller, formatFuel } from "@rotifer/engine/presentation";
import { CornerDownRight, RotateCcw, Workflow } from "lucide-react";
import {
  memo,
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  type KeyboardEvent,
  type ReactElement,
} from "react";
import { OutcomeMark } from "../cases/outcome-mark.tsx";
import { focusNextPane } from "../controls/panes.tsx";
import { stepFor } from "../controls/step.ts";
import { formatMoment } from "../controls/moment.ts";
import { useVirtualRows } from "../controls/use-virtual-rows.ts";
import { useOperation } from "../project/use-operation.ts";
import { nameOf } from "./actions.tsx";

const ROW_HEIGHT = 28;

/** Rows are read a block at a time, with a block to spare on each side of the view. */
const BLOCK = 40;

function Origin({ run }: { run: ActivityRow }): ReactElement | null {
  if (run.kind === "agent") return <Workflow role="img" aria-label="agent" />;
  if (run.stepOf) return <CornerDownRight role="img" aria-label="step" />;
  return run.replayOf ? <RotateCcw role="img" aria-label="replay" /> : null;
}

const Cells = memo(
  function Cells({ run }: { run: ActivityRow }): ReactElement {
    const { outcome, fuel } = run;
    return (
      <>
        <OutcomeMark outcome={outcome} isBrief />
        <span className="run-name">
          <Origin run={run} />
          <span className="clip" title={run.name}>
            {nameOf(run)}
          </span>
        </span>
        <span className="clip mono small">{run.inputPreview}</span>
        <span className="clip small muted">{describeCaller(run)}</span>
        <span className={`run-fuel amount ${fuel === null ? "warn" : ""}`}>
          {fuel === null ? "no sandbox" : `${formatFuel(fuel)} fuel`}
        </span>
        <span className="amount clip">{formatMoment(run.startedAt)}</span>
      </>
    );
  },
  // Of a past run, only the name can change.
  ({ run: one }, { run: other }) =>
    one.runId === other.runId && one.name === other.name,
);

interface Props {
  /** Latest first. */
  positions: readonly number[];
  selected: number | undefined;
  onSelect(position: number): void;
}

/** Unlike `List`, this reads its rows from the engine as they come into view. */
export function RunList({
  positions,
  selected,
  onSelect,
}: Props): ReactElement {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualRows(scroller, {
    count: positions.length,
    heightOf: () => ROW_HEIGHT,
  });
  const current = useMemo(
    () => positions.indexOf(selected ?? -1),
    [positions, selected],
  );
  const inView = virtualizer.getVirtualItems().map(({ index }) => index);
  const from = Math.max(Math.floor((inView[0] ?? 0) / BLOCK) - 1, 0) * BLOCK;
  const to = (Math.floor((inView.at(-1) ?? 0) / BLOCK) + 2) * BLOCK;
  const { lastOutput } = useOperation("activity.rows", {
    positions: positions.slice(from, to),
  });
  const rows = useMemo(
    () => new Map(lastOutput?.runs.map((run) => [run.position, run])),
    [lastOutput],
  );

  const reveal = useEffectEvent(() => {
    if (current >= 0) virtualizer.scrollToIndex(current);
  });
  useEffect(() => reveal(), [selected]);

  // Whatever led here has gone with its screen, and the focus with it.
  useEffect(() => {
    if (document.activeElement === document.body) scroller.current?.focus();
  }, []);

  // New runs come in above, and must not move what the user has scrolled to.
  const top = useRef(positions[0]);
  useLayoutEffect(() => {
    const added = positions.indexOf(top.current ?? -1);
    top.current = positions[0];
    if (added > 0 && scroller.current?.scrollTop)
      scroller.current.scrollBy(0, added * ROW_HEIGHT);
  }, [positions]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT);
    const next =
      positions[stepFor(event.key, current, positions.length, page) ?? -1];
    if (next !== undefined) onSelect(next);
    else if (event.key === "Enter") focusNextPane(1);
    else return;
    event.preventDefault();
  };
  return (
    <div
      ref={scroller}
      className="list run-list"
      role="listbox"
      tabIndex={0}
      aria-label="Runs"
      aria-activedescendant={
        inView.includes(current) ? `${id}-${selected}` : undefined
      }
      onKeyDown={onKeyDown}
    >
      <div
        className="virtual-rows"
        style={{ height: virtualizer.getTotalSize() }}
      >
        {inView.map((index) => {
          const position = positions[index] ?? 0;
          const run = rows.get(position);
          return (
            <div
              key={position}
              id={`${id}-${position}`}
              className="list-row"
              style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
              role="option"
              aria-selected={index === current}
              aria-posinset={index + 1}
              aria-setsize={positions.length}
              aria-busy={!run}
              onClick={() => onSelect(position)}
            >
              {run ? (
                <Cells run={run} />
              ) : (
                <span className="unseen">Loading</span>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
