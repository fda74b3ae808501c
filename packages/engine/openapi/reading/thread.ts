/** A document can take any time and memory to read, so that has a thread which can be ended. */
import { Worker } from "node:worker_threads";
import { askThread } from "../../runtime/ask-thread.ts";
import { assetPath } from "../../runtime/assets.ts";
import { fail } from "../../runtime/failure.ts";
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
  try {
    const replies = await askThread(thread, jobs, {
      signal,
      seconds: MOST_SECONDS,
      heapMiB: MOST_HEAP_MIB,
      refuse: (amount) =>
        fail(
          "too-large",
          `reading the document took more than the ${amount} allowed`,
          { hint: "bundle it into one file, or use only a part of it" },
        ),
    });
    // Our own worker sent it.
    return replies as ReadReply[];
  } finally {
    void thread.terminate();
  }
}
