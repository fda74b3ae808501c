import type { OutputOf } from "@rotifer/engine";
import { failureOf, type Call, type ShownFailure } from "../connection/call.ts";
import { heldDrafts, type Draft } from "../editor/draft-outbox.ts";
import { createStore } from "../state/store.ts";
import { AgentDocument, readAgent } from "./agent-document.ts";
import { agentDraftPath, agentOfDraft } from "./draft-path.ts";

export interface AgentEntry {
  name: string;
  path?: string;
  description?: string;
  /** The domains whose champions it follows. */
  champions?: string[];
  /** Why its file does not load. */
  failure?: ShownFailure;
}

export interface DeletedAgent {
  name: string;
  trashId: string;
  toastId: number;
  /** Its unsaved edits, which come back with it. */
  draft?: Draft;
}

function entriesIn({ agents, problems }: OutputOf<"agent.list">): AgentEntry[] {
  const damaged = problems.map(({ path, error }) => ({
    name: /^agents\/(.*)\.json$/.exec(path)?.[1] ?? path,
    path,
    failure: error,
  }));
  return [...agents, ...damaged];
}

/** The agents of one project, and those of them that are open. */
export class Agents {
  /** Undefined until they have been listed. */
  readonly entries = createStore<AgentEntry[] | undefined>(undefined);
  readonly failure = createStore<ShownFailure | undefined>(undefined);
  readonly documents = createStore<ReadonlyMap<string, AgentDocument>>(
    new Map(),
  );
  readonly unsaved = createStore<readonly string[]>([]);
  /** What can still be brought back, latest last. */
  readonly deleted: DeletedAgent[] = [];
  readonly #host: { root: string; call: Call };
  #turns: Promise<unknown> = Promise.resolve();

  constructor(root: string, call: Call) {
    this.#host = { root, call };
  }

  get hasPendingDrafts(): boolean {
    return this.#all().some(({ isDraftPending }) => isDraftPending);
  }

  /** Catches up with the files, and opens every agent that has unsaved edits from before. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const listed = entriesIn(await this.#host.call("agent.list", {}));
      const isListed = (name: string): boolean =>
        listed.some((entry) => entry.name === name);
      // One that is gone stays for as long as it has edits.
      this.#publish(
        this.#all().filter(
          (one) =>
            isListed(one.name) || one.state.get().isDirty || one.isDraftPending,
        ),
      );
      for (const { path } of await this.#drafts()) {
        const name = agentOfDraft(path);
        if (name !== undefined) await this.#open(name);
      }
      await Promise.all(
        this.#all().flatMap((one) => [one.reload(), one.sendDraft()]),
      );
      const orphans = this.unsaved.get().filter((name) => !isListed(name));
      this.entries.set([...listed, ...orphans.map((name) => ({ name }))]);
      this.failure.set(undefined);
    });
  }

  open(name: string): Promise<void> {
    return this.#inTurn(() => this.#open(name));
  }

  /** Saves every agent that can be, and then throws for the first that cannot. */
  async saveAll(): Promise<void> {
    const results = await Promise.allSettled(
      this.#all().map((one) => one.save()),
    );
    for (const result of results)
      if (result.status === "rejected") throw result.reason;
  }

  async sendDrafts(): Promise<void> {
    await Promise.allSettled(this.#all().map((one) => one.sendDraft()));
  }

  /** Closes an agent once `move` has taken its file, and its draft, elsewhere. */
  async handOver(
    name: string,
    move: (draft: Draft | undefined) => Promise<void>,
  ): Promise<void> {
    const path = agentDraftPath(name);
    const work = this.#turns.then(async () => {
      const document = this.documents.get().get(name);
      await document?.sendDraft();
      await move((await this.#drafts()).findLast((one) => one.path === path));
      await this.#host.call("draft.discard", { path });
      document?.bench.get().running?.abort();
      this.#publish(this.#all().filter((one) => one !== document));
    });
    this.#turns = work.catch(() => undefined);
    await work;
  }

  #all(): AgentDocument[] {
    return [...this.documents.get().values()];
  }

  /** What fails here is tried again at the next change, or on reconnecting. */
  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#turns
      .then(work)
      .catch((thrown: unknown) => this.failure.set(failureOf(thrown)));
    this.#turns = done;
    return done;
  }

  /** Of two for one agent, the later is the newer. */
  async #drafts(): Promise<Draft[]> {
    const { call, root } = this.#host;
    return [...(await call("draft.list", {})).drafts, ...heldDrafts(root)];
  }

  async #open(name: string): Promise<void> {
    if (this.documents.get().has(name)) return;
    const [disk, drafts] = await Promise.all([
      readAgent(this.#host.call, name),
      this.#drafts(),
    ]);
    const draft = drafts.findLast(({ path }) => path === agentDraftPath(name));
    const document = new AgentDocument(this.#host, name, disk, draft);
    document.state.subscribe(() => this.#noteUnsaved());
    this.#publish([...this.#all(), document]);
  }

  #publish(documents: AgentDocument[]): void {
    this.documents.set(new Map(documents.map((one) => [one.name, one])));
    this.#noteUnsaved();
  }

  #noteUnsaved(): void {
    const names = this.#all()
      .filter(({ state }) => state.get().isDirty)
      .map(({ name }) => name);
    if (names.join("/") !== this.unsaved.get().join("/"))
      this.unsaved.set(names);
  }
}
