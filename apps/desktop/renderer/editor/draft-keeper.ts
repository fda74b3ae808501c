import type { Call } from "../connection/call.ts";
import { holdDraft, releaseDraft, type Draft } from "./draft-outbox.ts";

const DRAFT_DELAY_MS = 300;

export interface DraftHost {
  root: string;
  call: Call;
}

/** Keeps the unsaved edits of one file or agent with the engine. */
export class DraftKeeper {
  readonly #host: DraftHost;
  readonly #path: string;
  readonly #edits: () => Omit<Draft, "path"> | undefined;
  #editCount = 0;
  #confirmedCount = 0;
  #isStopped = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #turns: Promise<unknown> = Promise.resolve();

  /** `edits` gives undefined while there are none. */
  constructor(
    host: DraftHost,
    path: string,
    edits: () => Omit<Draft, "path"> | undefined,
  ) {
    this.#host = host;
    this.#path = path;
    this.#edits = edits;
  }

  /** The engine does not have the latest edits yet. */
  get isPending(): boolean {
    return this.#confirmedCount < this.#editCount;
  }

  /** Reads, saves and drafts take turns, so that none sees another half done. */
  inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#turns.then(() => (this.#isStopped ? undefined : work()));
    this.#turns = done.catch(() => undefined);
    return done;
  }

  schedule(): void {
    this.#editCount++;
    const edits = this.#edits();
    if (edits) holdDraft(this.#host.root, { ...edits, path: this.#path });
    else releaseDraft(this.#host.root, this.#path);
    // One that fails stays pending, and goes when the connection is back.
    this.#timer ??= setTimeout(
      () => void this.send().catch(() => undefined),
      DRAFT_DELAY_MS,
    );
  }

  /** Hands the engine the latest edits, or tells it that there are none. */
  send(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.inTurn(async () => {
      if (!this.isPending) return;
      const sentCount = this.#editCount;
      const { call, root } = this.#host;
      const path = this.#path;
      const edits = this.#edits();
      if (edits) await call("draft.save", { ...edits, path });
      else await call("draft.discard", { path });
      this.#confirmedCount = sentCount;
      if (!this.isPending) releaseDraft(root, path);
    });
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#isStopped = true;
  }
}
