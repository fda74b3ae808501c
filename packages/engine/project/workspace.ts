import type { LimitFunction } from "p-limit";
import type { SandboxPool } from "../runtime/sandbox/pool.ts";
import type { Caller } from "../store/runs.ts";
import type { Store } from "../store/store.ts";
import type { Project } from "./project.ts";
import type { User } from "./user.ts";

export interface Progress {
  /** What is being done, such as "Measuring slug-ascii". */
  label: string;
  done: number;
  total: number;
}

/** An open project, as one operation sees it. */
export interface Workspace {
  project: Project;
  user: User;
  caller: Caller;
  /** What the MCP client that asked for the operation calls itself. */
  client?: string;
  store: Store;
  pool: SandboxPool;
  /** Limits the cases under way, among all the genes that are measured together. */
  lanes?: LimitFunction;
  signal: AbortSignal | undefined;
  onProgress(progress: Progress): void;
}
