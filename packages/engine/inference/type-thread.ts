/**
 * A type can take any time and memory to work out, so TypeScript has a thread
 * of its own, which can be ended. It stays, and keeps the files that it parsed.
 */
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { oneAtATime } from "../project/one-at-a-time.ts";
import { assetPath } from "../runtime/assets.ts";
import { cancelled, fail, RotiferError } from "../runtime/failure.ts";
import type { JobName, JobOf, Jobs, Reply } from "./jobs.ts";

const MOST_SECONDS = 30;
const MOST_HEAP_MIB = 1024;
const IDLE_MS = 10 * 60_000;

let worker: Worker | undefined;
let idle: NodeJS.Timeout | undefined;

function stop(thread: Worker): void {
  if (worker === thread) worker = undefined;
  void thread.terminate();
}

/** Lets TypeScript load while other work goes on. */
export function startTypeThread(): Worker {
  if (worker) return worker;
  const thread = new Worker(assetPath("type-worker.js"), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MIB, stackSizeMb: 8 },
  });
  thread.on("error", () => stop(thread)).unref();
  return (worker = thread);
}

function isOutOfMemory(error: unknown): boolean {
  return (
    error instanceof Error &&
    "code" in error &&
    error.code === "ERR_WORKER_OUT_OF_MEMORY"
  );
}

async function exchange(
  message: unknown,
  signal: AbortSignal | undefined,
  seconds: number,
): Promise<Reply> {
  clearTimeout(idle);
  const thread = startTypeThread();
  const deadline = AbortSignal.timeout(seconds * 1000);
  thread.ref();
  thread.postMessage(message);
  try {
    const replies: unknown[] = await once(thread, "message", {
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    });
    idle = setTimeout(stop, IDLE_MS, thread).unref();
    // Our own worker sent it.
    return replies[0] as Reply;
  } catch (error) {
    stop(thread);
    if (signal?.aborted) throw new RotiferError(cancelled());
    if (!deadline.aborted && !isOutOfMemory(error)) throw error;
    const amount = deadline.aborted ? `${seconds} s` : `${MOST_HEAP_MIB} MiB`;
    return fail(
      "bad-type",
      `reading the types took more than the ${amount} allowed`,
      { hint: 'simplify them, or remove "inferred" and write the schemas' },
    );
  } finally {
    thread.unref();
  }
}

export function askTypes<Name extends JobName>(
  name: Name,
  job: JobOf<Name>,
  signal: AbortSignal | undefined,
  seconds = MOST_SECONDS,
): Promise<ReturnType<Jobs[Name]>> {
  return oneAtATime("types", signal, async () => {
    const reply = await exchange({ name, job }, signal, seconds);
    if ("error" in reply) throw new RotiferError(reply.error);
    // The worker answers each job with the function of its name.
    return reply.value as ReturnType<Jobs[Name]>;
  });
}
