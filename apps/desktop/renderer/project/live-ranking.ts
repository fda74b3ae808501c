import type { Ranking, Standings } from "@rotifer/engine";
import { failureOf, type Call, type ShownFailure } from "../connection/call.ts";
import { createStore, patch } from "../state/store.ts";
import { runTask } from "../state/tasks.ts";

/**
 * Most rounds end sooner than this, and go straight from the old ranking to
 * the new. A longer one shows what is known so far, and yields to a newer edit.
 */
const SHORT_ROUND_MS = 500;

export interface RankingState {
  standings?: Standings;
  /** Files may have changed since `standings` was read. */
  isOutdated: boolean;
  isMeasuring: boolean;
  /** Goes up whenever `standings` is read. */
  revision: number;
  failure?: ShownFailure;
}

/** Keeps a project's ranking up with its files, and knows when it is behind. */
export class LiveRanking {
  readonly state = createStore<RankingState>({
    isOutdated: true,
    isMeasuring: false,
    revision: 0,
  });
  readonly #call: Call;
  #round: AbortController | undefined;
  #wantsAnother = false;
  /** An answer counts only if nothing newer was asked for, or learnt, since. */
  #ticket = 0;

  constructor(call: Call) {
    this.#call = call;
  }

  markOutdated(): void {
    this.#ticket++;
    patch(this.state, { isOutdated: true });
  }

  /** Measures whatever changed. */
  rank(): void {
    this.markOutdated();
    this.#wantsAnother = true;
    const round = this.#round;
    if (round) setTimeout(() => round.abort(), SHORT_ROUND_MS);
    else void this.#rankUntilCurrent();
  }

  /** Reads what has been measured, by this window or any other process. */
  async recall(): Promise<void> {
    const ticket = ++this.#ticket;
    try {
      const standings = await this.#call("arena.list", {});
      if (ticket === this.#ticket) this.#show(standings);
    } catch (thrown) {
      if (ticket === this.#ticket)
        patch(this.state, { isOutdated: true, failure: failureOf(thrown) });
    }
  }

  async #rankUntilCurrent(): Promise<void> {
    patch(this.state, { isMeasuring: true });
    while (this.#wantsAnother) {
      this.#wantsAnother = false;
      this.#round = new AbortController();
      await this.#holdRound(this.#round.signal);
    }
    this.#round = undefined;
    patch(this.state, { isMeasuring: false });
  }

  async #holdRound(signal: AbortSignal): Promise<void> {
    const slow = setTimeout(() => void this.recall(), SHORT_ROUND_MS);
    try {
      const standings = await runTask(
        "Ranking",
        (options) => this.#call("arena.run", {}, options),
        signal,
      );
      if (this.#wantsAnother) return;
      this.#ticket++;
      this.#show(standings);
    } catch (thrown) {
      if (this.#wantsAnother) return;
      await this.recall();
      const failure = failureOf(thrown);
      if (failure.kind !== "cancelled") patch(this.state, { failure });
    } finally {
      clearTimeout(slow);
    }
  }

  #show(standings: Standings): void {
    const revision = this.state.get().revision + 1;
    patch(this.state, {
      standings,
      revision,
      isOutdated: false,
      failure: undefined,
    });
  }
}

/** Whether the rows of a domain are true of the files as they are now. */
export function isCurrent(
  { standings, isOutdated }: RankingState,
  domain: string,
): boolean {
  return (
    !isOutdated &&
    standings?.domains.find((one) => one.domain === domain)?.current === true
  );
}

export function rowOf(
  { standings }: RankingState,
  gene: string,
): Ranking | undefined {
  return standings?.rankings.find(({ geneName }) => geneName === gene);
}

export function rowsIn({ standings }: RankingState, domain: string): Ranking[] {
  return standings?.rankings.filter((row) => row.domain === domain) ?? [];
}
