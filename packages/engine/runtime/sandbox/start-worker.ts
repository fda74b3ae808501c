/** What a sandbox thread starts with. It is built as CommonJS, which Node starts sooner. */
import { join } from "node:path";
import { runScript } from "../cached-script.ts";

const worker = join(__dirname, "worker.js");
runScript(worker, `${worker}.cache`);
