import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { cancelled, codeOf, fail, RotiferError } from "./failure.ts";

interface Bounds {
  signal: AbortSignal | undefined;
  seconds: number;
  /** What the thread was started with. */
  heapMiB: number;
  /** Fails, for a thread that took more than this amount of time or memory. */
  refuse(amount: string): never;
}

/** Sends a thread one job, and gives its reply. After a failure the thread is of no more use. */
export async function askThread(
  thread: Worker,
  job: unknown,
  bounds: Bounds,
): Promise<unknown> {
  const { signal, seconds, heapMiB } = bounds;
  const deadline = AbortSignal.timeout(seconds * 1000);
  const exited = new AbortController();
  const onExit = (status: number): void =>
    exited.abort(`exit status ${status}`);
  thread.once("exit", onExit).postMessage(job);
  try {
    const messages: unknown[] = await once(thread, "message", {
      signal: AbortSignal.any([
        deadline,
        exited.signal,
        ...(signal ? [signal] : []),
      ]),
    });
    return messages[0];
  } catch (error) {
    if (signal?.aborted) throw new RotiferError(cancelled());
    if (deadline.aborted) bounds.refuse(`${seconds} s`);
    if (codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY")
      bounds.refuse(`${heapMiB} MiB`);
    const cause: unknown =
      codeOf(error) === "ABORT_ERR" ? exited.signal.reason : error;
    return fail("crashed", `a worker thread crashed: ${String(cause)}`, {
      hint: "only this work is affected; try it again",
    });
  } finally {
    thread.off("exit", onExit);
  }
}
