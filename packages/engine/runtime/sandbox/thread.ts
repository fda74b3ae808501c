import { MessageChannel, Worker } from "node:worker_threads";
import { assetPath } from "../assets.ts";
import type { LiveHost } from "../capabilities/live-host.ts";
import { post, type Mailbox } from "../capabilities/live-link.ts";
import { failure, RotiferError, type Failure } from "../failure.ts";
import { outOfTime, SCHEMA_CHECK_MS } from "../limits.ts";
import { Deadline, Phase } from "./deadline.ts";
import type {
  Job,
  PoolMessage,
  RunJob,
  WorkerMessage,
  WorkerSetting,
} from "./jobs.ts";
import { stayAwake } from "./stay-awake.ts";

/**
 * Room for every frame that QuickJS's own limit allows, so that it is always
 * that limit, which is the same everywhere, that ends a recursion.
 */
const STACK_MB = 32;

export interface Assignment {
  job: Job;
  /** Whether someone is waiting for it. */
  urgent: boolean;
  log: { text: string };
  signal: AbortSignal | undefined;
  host: LiveHost | undefined;
  resolve(reply: unknown): void;
  reject(error: RotiferError): void;
}

function overdueFailure(phase: number, job: Job): Failure {
  if (phase === Phase.running && "limits" in job) return outOfTime(job.limits);
  if (phase === Phase.checkingSchema) {
    return failure(
      "slow-schema",
      `checking a value against its schema took more than ${SCHEMA_CHECK_MS} ms`,
      {
        hint: 'a "pattern" in the schema probably backtracks without end; remove nested repeats such as (a+)+',
      },
    );
  }
  return failure("timeout", "loading the module or its schemas took too long", {
    hint: "make them smaller",
  });
}

const RUN_FIELDS = Object.keys({
  artifact: true,
  input: true,
  limits: true,
  seed: true,
  clock: true,
  waits: true,
  world: true,
  access: true,
  inputSchema: true,
  outputSchema: true,
} satisfies Record<keyof Omit<RunJob, "type">, true>) as (keyof RunJob)[];

/** The parts of a job are never changed once sent, so the same object means the same value. */
function changes(last: RunJob, job: RunJob): PoolMessage {
  const changed: Record<string, unknown> = {};
  for (const field of RUN_FIELDS) {
    if (job[field] !== last[field]) changed[field] = job[field];
  }
  return changed;
}

interface ThreadEvents {
  onReply(): void;
  /** It crashed or ran late. `unfinished` waited behind the job to blame. */
  onEnd(thread: Thread, unfinished: Assignment[]): void;
}

/** One worker, and the jobs that it has been sent. */
export class Thread {
  /** The first is under way, and the others wait behind it. */
  readonly assignments: Assignment[] = [];
  readonly #worker: Worker;
  readonly #deadline = new Deadline();
  readonly #mailbox: Mailbox;
  readonly #isAwaited = new Uint8Array(new SharedArrayBuffer(1));
  readonly #events: ThreadEvents;
  #repliesReceived = 0;
  #alive = true;
  #lastRun: RunJob | undefined;

  constructor(events: ThreadEvents, isBrief: boolean) {
    this.#events = events;
    const { port1, port2 } = new MessageChannel();
    const bell = new Int32Array(new SharedArrayBuffer(4));
    this.#mailbox = { port: port1, bell };
    this.#worker = new Worker(assetPath("start-worker.cjs"), {
      workerData: {
        deadline: this.#deadline.cells,
        mailbox: { port: port2, bell },
        isAwaited: this.#isAwaited,
        isBrief,
      } satisfies WorkerSetting,
      transferList: [port2],
      resourceLimits: { stackSizeMb: STACK_MB },
      execArgv: [],
      env: {},
    });
    this.#worker.on("message", (message: WorkerMessage) =>
      this.#receive(message),
    );
    this.#worker.on("error", (error: Error) => this.#crash(error.message));
    this.#worker.on("exit", (status) => this.#crash(`exit status ${status}`));
    this.#worker.unref();
  }

  send(assignment: Assignment): void {
    assignment.log.text = "";
    this.assignments.push(assignment);
    const { job } = assignment;
    const last = this.#lastRun;
    if (job.type === "run") this.#lastRun = job;
    this.#isAwaited[0] = Number(assignment.urgent);
    this.#worker.postMessage(
      (last && job.type === "run"
        ? changes(last, job)
        : job) satisfies PoolMessage,
    );
    if (assignment.urgent) stayAwake();
  }

  #receive(message: WorkerMessage): void {
    const [assignment] = this.assignments;
    if (!assignment) return;
    if ("log" in message) {
      assignment.log.text += message.log;
      return;
    }
    if ("host" in message) {
      assignment.host?.receive(message.host, (answered) =>
        post(this.#mailbox, answered),
      );
      return;
    }
    // No late answer to this job may reach the next.
    assignment.host?.close();
    this.assignments.shift();
    this.#repliesReceived++;
    this.#events.onReply();
    if ("reply" in message) assignment.resolve(message.reply);
    else assignment.reject(new RotiferError(message.failure));
  }

  #crash(cause: string): void {
    this.#fail(
      failure("crashed", `the sandbox's thread crashed: ${cause}`, {
        hint: "only this run is affected; the machine may be short of memory",
      }),
    );
  }

  stopIfOverdue(): void {
    const [current] = this.assignments;
    const phase = this.#deadline.overdue(this.#repliesReceived);
    if (current && phase !== undefined) {
      this.#fail(overdueFailure(phase, current.job));
    }
  }

  #fail(why: Failure): void {
    if (!this.#alive) return;
    const [blamed, ...unfinished] = this.abandon();
    this.#events.onEnd(this, unfinished);
    blamed?.reject(new RotiferError(why));
  }

  /** Ends the worker, whatever it is doing, and gives back its jobs. */
  abandon(): Assignment[] {
    this.#alive = false;
    void this.#worker.terminate();
    this.assignments[0]?.host?.close();
    return this.assignments.splice(0);
  }
}
