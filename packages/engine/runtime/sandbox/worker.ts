/** The entry of a sandbox thread. It does one job at a time, synchronously. */
import { parentPort, workerData } from "node:worker_threads";
import { LiveLink } from "../capabilities/live-link.ts";
import { toFailure } from "../failure.ts";
import { profileJob } from "../profile/profile-job.ts";
import { Deadline, Phase } from "./deadline.ts";
import type {
  Job,
  PoolMessage,
  Replies,
  RunJob,
  WorkerMessage,
  WorkerSetting,
} from "./jobs.ts";
import { optimizeLate } from "./late-optimizing.ts";
import { loadProgram, type Program } from "./programs.ts";
import { checkValue, LOADING_MS, runJob } from "./run-job.ts";
import { checkerFor } from "./schemas.ts";
import { takeSnapshot } from "./snapshot.ts";
import { stayAwake } from "./stay-awake.ts";

// This is what the pool starts every worker with.
const setting = workerData as WorkerSetting;
const deadline = new Deadline(setting.deadline);
let lastRun: RunJob;
let lastProgram: Program | undefined;

if (setting.isBrief) optimizeLate();

function send(message: WorkerMessage): void {
  parentPort?.postMessage(message);
}

function toJob(message: PoolMessage): Job {
  if (message.type === undefined)
    return Object.assign(lastRun, message as Partial<RunJob>);
  if (message.type === "run") lastRun = message;
  return message;
}

function perform(job: Job): Replies[keyof Replies] {
  const load = <T>(step: () => T): T =>
    deadline.within(Phase.loading, LOADING_MS, step);
  switch (job.type) {
    case "run":
      lastProgram = load(() => loadProgram(job.artifact));
      return runJob(job, lastProgram, {
        deadline,
        onLog: (log) => send({ log }),
        openLiveLink: () =>
          new LiveLink(setting.mailbox, (host) => send({ host })),
      });
    case "profile":
      return profileJob(
        job,
        load(() => loadProgram(job.artifact)),
        deadline,
      );
    case "snapshot":
      return deadline.within(Phase.running, job.limits.timeoutMs, () =>
        takeSnapshot(job),
      );
    case "inspect":
      load(() => loadProgram(job.artifact));
      return null;
    case "check":
      load(() => checkerFor(job.schema));
      return job.values.map((value) =>
        checkValue(job.schema, JSON.parse(value), deadline),
      );
  }
}

parentPort?.on("message", (message: PoolMessage) => {
  try {
    send({ reply: perform(toJob(message)) });
  } catch (error) {
    send({ failure: toFailure(error) });
  }
  deadline.countJobDone();
  lastProgram?.tidy();
  lastProgram = undefined;
  if (setting.isAwaited[0]) stayAwake();
});
