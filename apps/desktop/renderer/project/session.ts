import type { OutputOf } from "@rotifer/engine";
import { QueryClient } from "@tanstack/react-query";
import { createContext, use } from "react";
import { Agents } from "../agents/agents.ts";
import {
  call,
  failureOf,
  type Call,
  type ShownFailure,
} from "../connection/call.ts";
import { connection } from "../connection/connection.ts";
import { Documents, unsavedPaths } from "../editor/documents.ts";
import type { DeletedFile } from "../genes/file-actions.ts";
import type { Bench } from "../genes/running.ts";
import { createStore, patch, type Store } from "../state/store.ts";
import { LiveRanking } from "./live-ranking.ts";
import { createView, type View } from "./view.ts";

const REWATCH_MS = 1000;

export type ProjectInfo = OutputOf<"project.info">;
export type GeneList = OutputOf<"gene.list">;

/** Every gene that can be opened, the broken ones too. */
export function geneNames({ genes, problems }: GeneList): string[] {
  return [
    ...genes.map(({ name }) => name),
    ...problems.flatMap(({ geneName }) => geneName ?? []),
  ];
}

/** All that the window holds of one open project. */
export class Session {
  readonly project: ProjectInfo;
  readonly view: Store<View>;
  readonly documents: Documents;
  readonly agents: Agents;
  readonly ranking: LiveRanking;
  readonly genes = createStore<GeneList>({ genes: [], problems: [] });
  /** Why the project as a whole cannot be read or watched. */
  readonly failure = createStore<ShownFailure | undefined>(undefined);
  /** Counts of changes to the project's files, and to its stored runs. */
  readonly revisions = createStore({ files: 0, runs: 0 });
  /** By path, how often the watch has seen it change. */
  readonly diskChanges = createStore<ReadonlyMap<string, number>>(new Map());
  /** By gene, the input being tried and the run being shown. */
  readonly benches = createStore<ReadonlyMap<string, Bench>>(new Map());
  /** By gene, what stops the recording that is under way. */
  readonly recorders = createStore<ReadonlyMap<string, AbortController>>(
    new Map(),
  );
  /** What can still be brought back, latest last. */
  readonly deleted: { name: string; trashId: string; toastId: number }[] = [];
  readonly deletedFiles: DeletedFile[] = [];
  readonly queries = new QueryClient({
    defaultOptions: {
      // The engine is on this machine, whatever the browser thinks of the network.
      queries: {
        retry: false,
        staleTime: Infinity,
        gcTime: 30_000,
        networkMode: "always",
      },
    },
  });
  readonly #closing = new AbortController();
  #listing: Promise<GeneList> | undefined;
  #geneToSelect: string | undefined;

  constructor(project: ProjectInfo) {
    this.project = project;
    this.view = createView(project.root);
    this.documents = new Documents(project.root, this.call);
    this.agents = new Agents(project.root, this.call);
    this.ranking = new LiveRanking(this.call);
  }

  /** Performs an operation on this project, for as long as it is open. */
  readonly call: Call = (name, input, options = {}) =>
    call(name, input, {
      ...options,
      project: this.project.root,
      signal: AbortSignal.any([
        this.#closing.signal,
        ...(options.signal ? [options.signal] : []),
      ]),
    });

  /** Settles when there is enough to show. */
  async start(): Promise<void> {
    await Promise.all([
      this.#listGenes(),
      this.ranking.recall(),
      this.documents.restoreDrafts(),
      this.agents.refresh(),
    ]);
    // Until the watch begins, a change would go unseen.
    this.ranking.markOutdated();
    void this.#watch();
  }

  async close(): Promise<void> {
    await this.documents.release("");
    this.documents.types.clear();
    await this.agents.sendDrafts();
    this.#closing.abort();
    this.queries.clear();
  }

  /** Catches up with the files, and then shows the gene `select`, if given. */
  async refresh(select?: string): Promise<void> {
    this.#geneToSelect = select ?? this.#geneToSelect;
    this.ranking.rank();
    void this.agents.refresh();
    await this.#listGenes();
  }

  dirOf(gene: string): string {
    const { genesDir } = this.project;
    return genesDir === "." ? gene : `${genesDir}/${gene}`;
  }

  noteRun(): void {
    patch(this.revisions, { runs: this.revisions.get().runs + 1 });
  }

  async #listGenes(): Promise<void> {
    let listing = (this.#listing = this.call("gene.list", {}));
    try {
      let list = await listing;
      // Only the newest answer counts, and every caller waits for it.
      while (listing !== this.#listing) list = await (listing = this.#listing);
      if (list === this.genes.get()) return;
      this.genes.set(list);
      this.failure.set(undefined);
      this.#keepSelection(geneNames(list));
      patch(this.revisions, { files: this.revisions.get().files + 1 });
    } catch (thrown) {
      this.#report(thrown);
    }
  }

  #keepSelection(names: string[]): void {
    const selected = this.view.get().gene;
    // Unsaved edits stay in view, whatever becomes of their folder.
    const hasEdits = (name: string): boolean =>
      unsavedPaths(this.documents.files.get(), this.dirOf(name)).length > 0;
    const gene =
      [this.#geneToSelect, selected].find(
        (name) => name && (names.includes(name) || hasEdits(name)),
      ) ?? names[0];
    this.#geneToSelect = undefined;
    if (gene !== selected)
      patch(this.view, { gene, file: undefined, test: undefined });
  }

  #noteChanges(paths: readonly string[]): void {
    const counts = new Map(this.diskChanges.get());
    for (const path of paths) counts.set(path, (counts.get(path) ?? 0) + 1);
    this.diskChanges.set(counts);
  }

  /** A lost connection has a notice of its own. */
  #report(thrown: unknown): void {
    if (connection.get().state === "open") this.failure.set(failureOf(thrown));
  }

  /** Each watch begins with a change, which catches up with whatever was missed. */
  async #watch(): Promise<void> {
    while (!this.#closing.signal.aborted) {
      await this.call(
        "project.watch",
        {},
        {
          onEvent: (event) => {
            if (event.type !== "changed") return;
            if (event.stored) {
              this.noteRun();
              void this.ranking.recall();
            } else {
              this.#noteChanges(event.paths);
              void this.documents.catchUp(event.paths);
              void this.refresh();
            }
          },
        },
      ).catch((thrown: unknown) => this.#report(thrown));
      this.ranking.markOutdated();
      await new Promise((resolve) => setTimeout(resolve, REWATCH_MS));
    }
  }
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session)
    throw new Error("this part of the window needs an open project");
  return session;
}
