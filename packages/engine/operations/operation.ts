import type { z } from "zod";
import type { OpenQuestion } from "../agents/open-questions.ts";
import type { Standings } from "../arena/domains.ts";
import type { McpLauncher } from "../connect/server-entry.ts";
import type { SearchReport } from "../disagreements/report.ts";
import type { User } from "../project/user.ts";
import type { Change } from "../project/watch.ts";
import type { Progress, Workspace } from "../project/workspace.ts";
import type { EmbeddedRegistry } from "../registry/embedded.ts";
import type { Failure } from "../runtime/failure.ts";
import type { Askers, Step } from "../runtime/graph/steps.ts";
import type { Caller } from "../store/runs.ts";

/** What an operation can tell its caller before it ends. */
export type OperationEvent =
  | ({ type: "progress" } & Progress)
  | ({ type: "changed" } & Change)
  | { type: "standings"; standings: Standings }
  /** All that a search has found so far. */
  | { type: "disagreements"; report: SearchReport }
  /** A step of an agent has started, or ended. */
  | { type: "step"; step: Step }
  /** An agent waits for `agent.answer`, until its step ends. */
  | ({ type: "question" } & OpenQuestion)
  /** A sign-in waits for the person to visit this address. */
  | { type: "sign-in"; url: string; opened: boolean }
  /** Something went wrong that stopped no work, such as a run that could not be stored. */
  | { type: "notice"; notice: Failure }
  /** One round of work that goes on has failed. */
  | { type: "failed"; error: Failure };

export interface Context extends Askers {
  user: User;
  caller: Caller;
  launcher: McpLauncher | undefined;
  embeddedRegistry: Pick<EmbeddedRegistry, "fetch"> | undefined;
  /** Whether the caller named a project. */
  hasProject: boolean;
  signal: AbortSignal | undefined;
  emit(event: OperationEvent): void;
  /** The project that the caller named, or the one in `dir`. */
  open(dir?: string): Workspace;
}

/**
 * The most that an operation does. "reads" changes nothing that the user keeps;
 * "consults" neither, but may ask the registry in use; "writes" may change
 * their files or stored results; "reaches" may also use the network, within a
 * grant.
 */
type Effect = "reads" | "consults" | "writes" | "reaches";

export interface Operation<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> {
  description: string;
  effect: Effect;
  input: Input;
  output: Output;
  run(
    input: z.output<Input>,
    context: Context,
  ): z.output<Output> | Promise<z.output<Output>>;
}

/** Only ties the types of `run` to the schemas. */
export function operation<Input extends z.ZodType, Output extends z.ZodType>(
  definition: Operation<Input, Output>,
): Operation<Input, Output> {
  return definition;
}
