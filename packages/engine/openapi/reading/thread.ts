/** A document can take any time and memory to read, so that has a thread which can be ended. */
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { assetPath } from "../../runtime/assets.ts";
import { cancelled, fail, RotiferError } from "../../runtime/failure.ts";
import type { ReadJob, ReadReply } from "./job.ts";

const MOST_SECONDS = 50;
const MOST_HEAP_MIB = 1024;

/** Gives a reply for each job. */
export async function readInThread(
  jobs: ReadJob[],
  signal: AbortSignal | undefined,
): Promise<ReadReply[]> {
  if (jobs.length === 0) return [];
  const thread = new Worker(assetPath("openapi-worker.js"), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MIB },
  });
  const deadline = AbortSignal.timeout(MOST_SECONDS * 1000);
  try {
    thread.postMessage(jobs);
    const messages: unknown[] = await once(thread, "message", {
      signal: AbortSignal.any([deadline, ...(signal ? [signal] : [])]),
    });
    // Our own worker sent it.
    return messages[0] as ReadReply[];
  } catch (error) {
    if (signal?.aborted) throw new RotiferError(cancelled());
    const isOutOfMemory = String(error).includes("ERR_WORKER_OUT_OF_MEMORY");
    if (!deadline.aborted && !isOutOfMemory) throw error;
    const amount = isOutOfMemory ? `${MOST_HEAP_MIB} MiB` : `${MOST_SECONDS} s`;
    return fail(
      "too-large",
      `reading the document took more than the ${amount} allowed`,
      { hint: "bundle it into one file, or use only a part of it" },
    );
  } finally {
    void thread.terminate();
  }
}
