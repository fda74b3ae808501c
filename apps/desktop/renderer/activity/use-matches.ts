import type { ActivityFilter } from "@rotifer/engine";
import { useEffect, useState } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { useSession } from "../project/session.ts";

export interface Matches {
  /** What these are the matches of. It lags while a new filter is being applied. */
  filter?: ActivityFilter;
  /** Latest first. */
  positions: readonly number[];
  /** The position of the first run that the history still holds. */
  oldest: number;
  isHistoryEmpty: boolean;
  failure?: ShownFailure;
}

const NONE: Matches = { positions: [], oldest: 0, isHistoryEmpty: false };

/** The runs that fit a filter, kept up with the history by searching only what is new. */
export function useMatches(filter: ActivityFilter): Matches {
  const session = useSession();
  const [matches, setMatches] = useState(NONE);
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    let known = { positions: NONE.positions, oldest: -1, newest: 0 };
    let isLooking = false;
    let isBehind = false;

    const look = async (): Promise<void> => {
      const asked = { ...filter, after: known.newest };
      const found = await session.call("activity.find", asked, { signal });
      if (signal.aborted) return;
      const { oldest, newest } = found;
      const isSame = found.positions.length === 0 && oldest === known.oldest;
      const positions = isSame
        ? known.positions
        : found.positions.concat(known.positions.filter((at) => at >= oldest));
      known = { positions, oldest, newest };
      setMatches({
        filter,
        positions,
        oldest,
        isHistoryEmpty: oldest > newest,
      });
    };
    const catchUp = async (): Promise<void> => {
      isBehind = true;
      if (isLooking) return;
      for (isLooking = true; isBehind && !signal.aborted;) {
        isBehind = false;
        await look().catch((thrown: unknown) => {
          if (signal.aborted) return;
          setMatches((last) => ({ ...last, failure: failureOf(thrown) }));
        });
      }
      isLooking = false;
    };

    void catchUp();
    const stopFollowing = session.revisions.subscribe(() => void catchUp());
    return () => {
      stopFollowing();
      leaving.abort();
    };
  }, [session, filter]);
  return matches;
}
