import type { Grid } from "@rotifer/engine";
import type { ShownFailure } from "../connection/call.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { useStore } from "../state/store.ts";

export interface LiveGrid {
  grid?: Grid;
  failure?: ShownFailure;
  /** Whether it may no longer be true of the files. */
  isBehind: boolean;
}

/** The cases by all rivals, or by those named, kept up with the ranking. */
export function useGrid(domain: string, genes?: string[]): LiveGrid {
  const session = useSession();
  const { revision, isOutdated, isMeasuring } = useStore(session.ranking.state);
  const answer = useOperation("arena.grid", { domain, genes }, { revision });
  const { lastOutput: grid, failure } = answer;
  // While cells are filling in, the grid is read again too often to fade each time.
  const isBehind =
    isOutdated || failure !== undefined || (answer.isOutdated && !isMeasuring);
  return { grid, failure, isBehind };
}
