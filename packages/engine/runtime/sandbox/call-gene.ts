import { randomUUID } from "node:crypto";
import { LiveHost } from "../capabilities/live-host.ts";
import { LOCAL, type Provenance } from "../capabilities/provenance.ts";
import type { Replay } from "../capabilities/replay-link.ts";
import { RotiferError, toFailure, type Failure } from "../failure.ts";
import { isNestedDeeperThan } from "../json.ts";
import { MIB, tooDeep, tooLarge, type Limits } from "../limits.ts";
import { sha256 } from "../sha256.ts";
import type {
  Artifact,
  RunConditions,
  RunCost,
  RunJob,
  RunReply,
} from "./jobs.ts";
import type { SandboxPool, SubmitOptions } from "./pool.ts";

/** The time at which every test and Arena case starts. */
export const PINNED_CLOCK = Date.UTC(2025, 0, 1);

export function liveConditions(): RunConditions {
  return { seed: randomUUID(), clock: Date.now() };
}

export function pinnedConditions(seed: number): RunConditions {
  return { seed: String(seed), clock: PINNED_CLOCK };
}

export function toArtifact(bytes: Uint8Array): Artifact {
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return { hash: sha256(bytes), bytes: shared };
}

export interface GeneCall extends Omit<
  RunJob,
  "type" | "input" | "world" | "access"
> {
  input: unknown;
  /** What `encodeInput` gave, if the caller has already checked the input. */
  inputText?: string;
  /** What answers its host calls. Without one, each is denied. */
  world?: Replay | LiveHost;
}

export type CallResult = RunCost &
  Provenance & { logs: string[] } & (
    | { ok: true; output: unknown }
    /** `output` is there if the gene returned one that was then turned down. */
    | { ok: false; error: Failure; output?: unknown }
  );

/** The input as JSON text, if it is within the limits. */
export function encodeInput(input: unknown, limits: Limits): string {
  if (isNestedDeeperThan(input, limits.jsonDepth)) {
    throw new RotiferError(tooDeep("input", limits));
  }
  const text = JSON.stringify(input);
  if (Buffer.byteLength(text) > limits.inputMiB * MIB) {
    throw new RotiferError(tooLarge("input", limits));
  }
  return text;
}

export function linesOfLog(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

/** Calls a compiled gene once. Every way in which it can fail is a result. */
export async function callGene(
  pool: SandboxPool,
  call: GeneCall,
  { signal, background }: Omit<SubmitOptions, "log" | "host"> = {},
): Promise<CallResult> {
  const log = { text: "" };
  // Fields are named one by one here: spreading objects takes a tenth of a small call.
  const {
    artifact,
    limits,
    seed,
    clock,
    waits,
    inputSchema,
    outputSchema,
    world,
  } = call;
  const host = world instanceof LiveHost ? world : undefined;
  let reply: RunReply;
  const started = performance.now();
  try {
    const job: RunJob = {
      type: "run",
      input: call.inputText ?? encodeInput(call.input, limits),
      world: world instanceof LiveHost ? "live" : world,
      access: world?.access,
      artifact,
      limits,
      seed,
      clock,
      waits,
      inputSchema,
      outputSchema,
    };
    reply = await pool.submit(job, { signal, background, log, host });
  } catch (error) {
    const durationMs = performance.now() - started;
    reply = { error: toFailure(error), fuel: 0, memoryBytes: 0, durationMs };
  }

  const { fuel, memoryBytes, durationMs } = reply;
  // The log is joined first, since a secret may have been written in parts.
  const logs = linesOfLog(host?.redactor.text(log.text) ?? log.text);
  const output: unknown = reply.output && JSON.parse(reply.output);
  const { source, requests, sent, capturedAt } =
    host?.provenance ?? reply.provenance ?? LOCAL;
  const result = {
    ok: true as const,
    output,
    fuel,
    memoryBytes,
    durationMs,
    logs,
    source,
    requests,
    sent,
    capturedAt,
  };
  if (!reply.error) return result;
  return {
    ...result,
    ok: false,
    error: host?.redactor.failure(reply.error) ?? reply.error,
  };
}
