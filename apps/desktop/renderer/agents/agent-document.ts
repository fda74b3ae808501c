import type { AgentGraph } from "@rotifer/engine";
import { wireId } from "@rotifer/engine/presentation";
import { failureOf, type Call, type ShownFailure } from "../connection/call.ts";
import { DraftKeeper, type DraftHost } from "../editor/draft-keeper.ts";
import type { Draft } from "../editor/draft-outbox.ts";
import { createStore } from "../state/store.ts";
import { agentDraftPath } from "./draft-path.ts";
import type { Edit } from "./graph/edits.ts";
import {
  record,
  redo,
  startHistory,
  undo,
  type History,
} from "./graph/history.ts";
import { placeAll } from "./graph/layout.ts";
import type { Placement } from "./graph/pieces.ts";
import { isSameJson } from "./graph/same-json.ts";
import type { AgentBench } from "./running.ts";

const NO_GRAPH: AgentGraph = { nodes: [], wires: [] };

/** The agent as it was last read or written. Its file may be gone, or damaged. */
export type DiskAgent =
  | { graph: AgentGraph; version: string; failure?: undefined }
  | { graph?: undefined; version: null; failure: ShownFailure };

interface AgentState {
  history: History;
  disk: DiskAgent;
  isDirty: boolean;
  /** The file changed on disk under unsaved edits. */
  hasConflict: boolean;
}

/** A request to the part of the screen that can meet it. */
export type Cue = "fit" | "canvas" | "palette" | "name" | "inspector";

export async function readAgent(call: Call, name: string): Promise<DiskAgent> {
  try {
    const { graph, version } = await call("agent.read", { name });
    return { graph: placeAll(graph), version };
  } catch (thrown) {
    const failure = failureOf(thrown);
    // A lost connection, which has no code, says nothing of the file.
    if (!failure.code) throw thrown;
    return { version: null, failure };
  }
}

/** One open agent: its graph on the canvas, on disk, and as a draft. */
export class AgentDocument {
  readonly name: string;
  readonly state;
  /** The ids of nodes and of wires. */
  readonly selection = createStore<ReadonlySet<string>>(new Set());
  /** Where the palette's next choice goes, after a wire was let go over nothing. */
  readonly pendingPlace = createStore<Placement | undefined>(undefined);
  /** Which side of a node the inspector shows. */
  readonly tab = createStore<"setup" | "data">("setup");
  readonly cues = createStore<{ cue: Cue } | undefined>(undefined);
  readonly bench = createStore<AgentBench>({ steps: new Map(), questions: [] });
  readonly #host: DraftHost;
  /** What the edits began from. */
  #base: { graph?: AgentGraph; version: string | null };
  readonly #drafts: DraftKeeper;

  constructor(host: DraftHost, name: string, disk: DiskAgent, draft?: Draft) {
    this.name = name;
    this.#host = host;
    this.#base = { graph: disk.graph ?? NO_GRAPH, version: disk.version };
    this.state = createStore<AgentState>({
      history: startHistory(disk.graph ?? NO_GRAPH),
      disk,
      isDirty: false,
      hasConflict: false,
    });
    this.#drafts = new DraftKeeper(host, agentDraftPath(name), () =>
      this.state.get().isDirty
        ? { text: JSON.stringify(this.graph), baseVersion: this.#base.version }
        : undefined,
    );
    if (!draft) return;
    if (draft.baseVersion !== disk.version)
      this.#base = { version: draft.baseVersion };
    // Only `#drafts` writes these. As an edit, so that undoing it leads back to the file.
    this.edit({ type: "replace", graph: JSON.parse(draft.text) as AgentGraph });
    this.#drafts.schedule();
  }

  get graph(): AgentGraph {
    return this.state.get().history.graph;
  }

  get isDraftPending(): boolean {
    return this.#drafts.isPending;
  }

  edit(edit: Edit, gesture?: string): void {
    this.#update(record(this.state.get().history, edit, gesture));
  }

  undo(): void {
    this.#update(undo(this.state.get().history));
  }

  redo(): void {
    this.#update(redo(this.state.get().history));
  }

  select(ids: Iterable<string>): void {
    this.pendingPlace.set(undefined);
    this.selection.set(new Set(ids));
  }

  cue(cue: Cue): void {
    this.cues.set({ cue });
  }

  /** Takes the file's new graph if there are no edits to lose. */
  reload(): Promise<void> {
    return this.#drafts.inTurn(() => this.#readDisk());
  }

  save(): Promise<void> {
    return this.#drafts.inTurn(async () => {
      if (!this.state.get().isDirty) return;
      const { name, graph } = this;
      try {
        const request = { name, graph, baseVersion: this.#base.version };
        const { version } = await this.#host.call("agent.save", request);
        this.#base = { graph, version };
        this.#update(this.state.get().history, { graph, version });
      } catch (thrown) {
        if (failureOf(thrown).reason === "changed-on-disk")
          await this.#readDisk();
        throw thrown;
      }
    });
  }

  /** Settles a conflict for the edits: the next save replaces the file. */
  keepEdits(): void {
    this.#base = this.state.get().disk;
    this.#update(this.state.get().history);
  }

  /** Goes back to the file. Undo brings the edits back. */
  revert(): void {
    const { history, disk } = this.state.get();
    const graph = disk.graph ?? NO_GRAPH;
    this.#base = { graph, version: disk.version };
    this.#update(record(history, { type: "replace", graph }));
  }

  sendDraft(): Promise<void> {
    return this.#drafts.send();
  }

  async #readDisk(): Promise<void> {
    const disk = await readAgent(this.#host.call, this.name);
    const { history, isDirty, disk: old } = this.state.get();
    if (disk.graph && disk.version === old.version) return;
    const graph = disk.graph ?? history.graph;
    if (!isDirty) this.#base = { graph, version: disk.version };
    const replacement = { type: "replace", graph } as const;
    if (isDirty) this.#update(history, disk);
    // A file that did not load has no earlier graph to go back to.
    else if (history.graph === NO_GRAPH)
      this.#update(startHistory(graph), disk);
    else this.#update(record(history, replacement), disk);
  }

  #update(history: History, disk = this.state.get().disk): void {
    const before = this.state.get();
    // Edits that are all taken back leave nothing to set against a newer file.
    if (
      disk.graph &&
      disk.version !== this.#base.version &&
      isSameJson(history.graph, this.#base.graph)
    )
      history = record(history, { type: "replace", graph: disk.graph });
    const isDirty = !isSameJson(history.graph, disk.graph ?? this.#base.graph);
    if (!isDirty) this.#base = { graph: history.graph, version: disk.version };
    const hasConflict =
      isDirty && (!disk.graph || this.#base.version !== disk.version);
    this.state.set({ history, disk, isDirty, hasConflict });
    if (before.isDirty || isDirty) this.#drafts.schedule();

    const { nodes, wires } = history.graph;
    const present = new Set([
      ...nodes.map(({ id }) => id),
      ...wires.map(wireId),
    ]);
    const kept = [...this.selection.get()].filter((id) => present.has(id));
    if (kept.length < this.selection.get().size) this.select(kept);
  }
}
