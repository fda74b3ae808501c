import type { McpLauncher } from "../connect/server-entry.ts";
import { recoverFromSwap } from "../installing/swap.ts";
import { finishChanges } from "../project/file-changes.ts";
import { describeIssue } from "../project/json-files.ts";
import { loadProject } from "../project/project.ts";
import { currentUser, type User } from "../project/user.ts";
import type { Progress, Workspace } from "../project/workspace.ts";
import type {
  EmbeddedRegistry,
  OpenEmbeddedRegistry,
} from "../registry/embedded.ts";
import { fail, RotiferError, toFailure } from "../runtime/failure.ts";
import type { Askers } from "../runtime/graph/steps.ts";
import { SandboxPool } from "../runtime/sandbox/pool.ts";
import type { Caller } from "../store/runs.ts";
import { Store } from "../store/store.ts";
import {
  catalogue,
  type InputOf,
  type OperationName,
  type OutputOf,
} from "./catalogue.ts";
import type { Context, Operation, OperationEvent } from "./operation.ts";

const PROGRESS_INTERVAL_MS = 50;

export interface CallOptions extends Askers {
  /** The project's folder, for the operations that work on one. */
  project?: string;
  /** What the MCP client that asks calls itself, for the history. */
  client?: string;
  signal?: AbortSignal;
  onEvent?: (event: OperationEvent) => void;
}

/** The engine of one process: its sandbox threads and its open databases. */
export class Workbench {
  readonly #caller: Caller;
  readonly #user: User;
  readonly #launcher: McpLauncher | undefined;
  readonly #registry: EmbeddedRegistry | undefined;
  readonly #pool: SandboxPool;
  readonly #stores = new Map<string, Store>();

  /** `home` stands in for the user's home folder. Without a `launcher`, no client can be connected. */
  constructor({
    caller,
    home,
    launcher,
    embeddedRegistry,
    pool = new SandboxPool(),
  }: {
    caller: Caller;
    home?: string;
    launcher?: McpLauncher;
    embeddedRegistry?: OpenEmbeddedRegistry;
    /** Closed with the workbench. */
    pool?: SandboxPool;
  }) {
    this.#pool = pool;
    this.#launcher = launcher;
    this.#caller = caller;
    this.#user = currentUser(home);
    this.#registry = embeddedRegistry?.(this.#user);
  }

  /** Performs an operation. Whatever goes wrong is thrown as a `RotiferError`. */
  async call<Name extends OperationName>(
    name: Name,
    input: InputOf<Name>,
    options: CallOptions = {},
  ): Promise<OutputOf<Name>> {
    const operation: Operation = catalogue[name];
    const used = new Set<Store>();
    try {
      // A program in JavaScript can pass any name.
      if (!Object.hasOwn(catalogue, name)) {
        fail("bad-argument", `there is no operation ${JSON.stringify(name)}`, {
          hint: "the keys of `catalogue` name them all",
        });
      }
      const parsed = operation.input.safeParse(input, { reportInput: true });
      if (!parsed.success) {
        fail("bad-argument", describeIssue(parsed.error).text, {
          hint: "correct it and try again",
        });
      }
      // `operation` has tied each `run` to its own output schema.
      return (await operation.run(
        parsed.data,
        this.#context(options, used),
      )) as OutputOf<Name>;
    } catch (error) {
      let found = toFailure(error);
      for (const store of used) found = store.explain(found);
      throw error instanceof RotiferError && error.failure === found
        ? error
        : new RotiferError(found);
    } finally {
      // A notice waits for a caller who can show it.
      for (const store of options.onEvent && !options.signal?.aborted
        ? used
        : []) {
        for (const notice of store.takeNotices())
          options.onEvent?.({ type: "notice", notice });
      }
    }
  }

  close(): void {
    this.#pool.close();
    this.#registry?.close();
    for (const store of this.#stores.values()) store.close();
    this.#stores.clear();
  }

  #storeOf(root: string): Store {
    let store = this.#stores.get(root);
    if (!store) {
      store = new Store(root, this.#user);
      this.#stores.set(root, store);
    }
    return store;
  }

  #context(
    { project: named, client, signal, onEvent, askUser, askModel }: CallOptions,
    used: Set<Store>,
  ): Context {
    const user = this.#user;
    const emit = (event: OperationEvent): void => onEvent?.(event);
    let reportedAt = -Infinity;
    let label: string | undefined;
    const onProgress = (progress: Progress): void => {
      const isTooSoon = performance.now() - reportedAt < PROGRESS_INTERVAL_MS;
      // A new label always goes out, or the old one would stand for the whole step.
      if (isTooSoon && progress.label === label) return;
      label = progress.label;
      reportedAt = performance.now();
      emit({ type: "progress", ...progress });
    };
    const open = (dir = named): Workspace => {
      if (dir === undefined) {
        fail(
          "no-project",
          "there is no rotifer.json in this folder or above it",
          {
            hint: "run `rotifer init` to make a project, or name one with --project",
          },
        );
      }
      const project = loadProject(dir, user);
      const store = this.#storeOf(project.root);
      used.add(store);
      store.followFile();
      recoverFromSwap({ project, store });
      finishChanges({ project, store });
      return {
        project,
        user,
        caller: this.#caller,
        client,
        store,
        pool: this.#pool,
        signal,
        onProgress,
      };
    };
    return {
      user,
      caller: this.#caller,
      launcher: this.#launcher,
      embeddedRegistry: this.#registry,
      hasProject: named !== undefined,
      signal,
      emit,
      open,
      askUser,
      askModel,
    };
  }
}
