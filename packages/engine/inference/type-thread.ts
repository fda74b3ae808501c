/**
 * A type can take any time and memory to work out, so TypeScript has a thread
 * of its own, which can be ended. It stays, and keeps the files that it parsed.
 */
import { Worker } from "node:worker_threads";
import { oneAtATime } from "../project/one-at-a-time.ts";
import { askThread } from "../runtime/ask-thread.ts";
import { assetPath } from "../runtime/assets.ts";
import { fail, RotiferError } from "../runtime/failure.ts";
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
  for (const ending of ["error", "exit"]) thread.on(ending, () => stop(thread));
  thread.unref();
  return (worker = thread);
}

async function exchange(
  message: unknown,
  signal: AbortSignal | undefined,
  seconds: number,
): Promise<Reply> {
  clearTimeout(idle);
  const thread = startTypeThread();
  thread.ref();
  try {
    const reply = await askThread(thread, message, {
      signal,
      seconds,
      heapMiB: MOST_HEAP_MIB,
      refuse: (amount) =>
        fail(
          "bad-type",
          `reading the types took more than the ${amount} allowed`,
          { hint: 'simplify them, or remove "inferred" and write the schemas' },
        ),
    });
    idle = setTimeout(stop, IDLE_MS, thread).unref();
    // Our own worker sent it.
    return reply as Reply;
  } catch (error) {
    stop(thread);
    throw error;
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
