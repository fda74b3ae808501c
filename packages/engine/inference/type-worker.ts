/** The entry of the thread that reads types. */
import { parentPort } from "node:worker_threads";
import { failure, toFailure } from "../runtime/failure.ts";
import { scanFile } from "./file-exports.ts";
import { geneTypes } from "./gene-types.ts";
import type { JobName, Jobs, Reply } from "./jobs.ts";
import { describeExport, listExports } from "./module-exports.ts";
import { importsOf } from "./typed-program.ts";

const JOBS: Jobs = {
  schemas: geneTypes,
  list: listExports,
  describe: describeExport,
  imports: importsOf,
  scan: ({ paths }) => paths.map(scanFile),
};

function answer({ name, job }: { name: JobName; job: never }): Reply {
  try {
    return { value: JOBS[name](job) };
  } catch (error) {
    if (!(error instanceof RangeError)) return { error: toFailure(error) };
    return {
      error: failure("bad-type", "the code is nested too deeply to be read", {
        hint: "move generated data into a .json file",
      }),
    };
  }
}

parentPort?.on("message", (message: Parameters<typeof answer>[0]) =>
  parentPort?.postMessage(answer(message)),
);
