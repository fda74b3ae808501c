import type {
  Failure,
  InputOf,
  OperationEvent,
  OperationName,
  OutputOf,
} from "@rotifer/engine";
import type { Reply, Request } from "@rotifer/engine/rpc";
import { addNotice } from "../state/notices.ts";
import { connection } from "./connection.ts";

/** A failure of the engine's, or one of the window's own, which has no code. */
export type ShownFailure = Pick<Failure, "message" | "hint"> & Partial<Failure>;

export class CallError extends Error {
  readonly failure: ShownFailure;

  constructor(failure: ShownFailure) {
    super(failure.message);
    this.failure = failure;
  }
}

const CANCELLED: ShownFailure = {
  kind: "cancelled",
  message: "the work was cancelled",
  hint: "start it again; finished results are kept",
};

const DISCONNECTED: ShownFailure = {
  message: "the connection to the workbench is lost",
  hint: "your edits are kept; try again when it is back",
};

export function failureOf(thrown: unknown): ShownFailure {
  if (thrown instanceof CallError) return thrown.failure;
  return {
    message: thrown instanceof Error ? thrown.message : String(thrown),
    hint: "this is a fault in Rotifer Workbench; please report it",
  };
}

export interface CallOptions {
  project?: string;
  signal?: AbortSignal;
  onEvent?: (event: OperationEvent) => void;
}

export type Call = typeof call;

type Procedure<Name extends OperationName> = (
  request: Request<Name>,
  options: { signal?: AbortSignal },
) => Promise<AsyncIterable<Reply<Name>>>;

/** Performs an operation of the catalogue. It only ever throws a `CallError`. */
export async function call<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  { project, signal, onEvent }: CallOptions = {},
): Promise<OutputOf<Name>> {
  const { remote } = connection.get();
  if (!remote) throw new CallError(DISCONNECTED);
  // TypeScript cannot follow a generic name through the client's mapped type.
  const procedure = remote[name] as unknown as Procedure<Name>;
  let failure = DISCONNECTED;
  try {
    for await (const reply of await procedure({ project, input }, { signal })) {
      if ("output" in reply) return reply.output;
      if ("failure" in reply) failure = reply.failure;
      else if (reply.event.type === "notice") addNotice(reply.event.notice);
      else onEvent?.(reply.event);
    }
  } catch (thrown) {
    const wasCut = thrown instanceof Error && thrown.name === "AbortError";
    if (!wasCut && connection.get().remote === remote)
      failure = failureOf(thrown);
  }
  throw new CallError(signal?.aborted ? CANCELLED : failure);
}
