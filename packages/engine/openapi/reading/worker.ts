/** The entry of the thread that reads documents. */
import { parentPort } from "node:worker_threads";
import { toFailure } from "../../runtime/failure.ts";
import type { ReadJob, ReadReply } from "./job.ts";
import { readDocument } from "./read-document.ts";

function answer(job: ReadJob): Promise<ReadReply> {
  return readDocument(job).then(
    (value) => ({ value }),
    (error: unknown) => ({ error: toFailure(error) }),
  );
}

parentPort?.once("message", (jobs: ReadJob[]) => {
  void Promise.all(jobs.map(answer)).then((replies) =>
    parentPort?.postMessage(replies),
  );
});
