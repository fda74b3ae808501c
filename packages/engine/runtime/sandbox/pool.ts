import type { LiveHost } from "../capabilities/live-host.ts";
import { cancelled, RotiferError } from "../failure.ts";
import type { Job, Replies } from "./jobs.ts";
import { planThreads, type ThreadPlan } from "./thread-plan.ts";
import { Thread, type Assignment } from "./thread.ts";

const WATCH_INTERVAL_MS = 20;

/** A thread holds this many background jobs, so that it never waits for one. */
const BACKGROUND_DEPTH = 4;

/** After this long without work, only a few threads stay, and the rest give back their memory. */
const IDLE_MS = 30_000;
const IDLE_THREADS = 3;

export interface SubmitOptions {
  signal?: AbortSignal;
  /** Background jobs give way to all others, such as a person's own run. */
  background?: boolean;
  /** Receives the job's log as it is written, so that a failure keeps it. */
  log?: { text: string };
  /** Answers the host calls of a job whose world is "live". */
  host?: LiveHost;
}

function load(thread: Thread): number {
  return thread.assignments.length;
}

/** The worker threads in which all untrusted code and schemas run. */
export class SandboxPool {
  /** How many threads compute at once. */
  readonly size: number;
  readonly #mostThreads: number;
  readonly #threads = new Set<Thread>();
  // Sets keep their order, and let a cancelled job leave at no cost.
  readonly #urgent = new Set<Assignment>();
  readonly #background = new Set<Assignment>();
  #watch: NodeJS.Timeout | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor({ size, mostThreads }: Omit<ThreadPlan, "kept"> = planThreads()) {
    this.size = size;
    this.#mostThreads = mostThreads;
  }

  /** How many background jobs it takes to keep every thread busy. */
  get appetite(): number {
    return this.size * BACKGROUND_DEPTH;
  }

  /** Starts a thread ahead of need, while the caller does other work. `isBrief` if the process ends after one call. */
  warm({ isBrief = false } = {}): void {
    if (this.#threads.size === 0) this.#spawn(isBrief);
  }

  submit<J extends Job>(
    job: J,
    {
      signal,
      background = false,
      log = { text: "" },
      host,
    }: SubmitOptions = {},
  ): Promise<Replies[J["type"]]> {
    if (signal?.aborted) return Promise.reject(new RotiferError(cancelled()));
    return new Promise((resolve, reject) => {
      const abort = (): void =>
        this.#cancel((other) => other.signal === signal);
      const assignment: Assignment = {
        job,
        urgent: !background,
        log,
        signal,
        host,
        resolve(reply) {
          signal?.removeEventListener("abort", abort);
          // A worker answers each type of job with that type's reply.
          resolve(reply as Replies[J["type"]]);
        },
        reject(error) {
          signal?.removeEventListener("abort", abort);
          reject(error);
        },
      };
      signal?.addEventListener("abort", abort);
      this.#enqueue(assignment);
      this.#dispatch();
    });
  }

  /** Cancels all jobs and ends the threads. */
  close(): void {
    this.#cancel(() => true);
    for (const thread of this.#threads) thread.abandon();
    this.#threads.clear();
    clearTimeout(this.#idle);
    this.#idle = undefined;
  }

  #enqueue(assignment: Assignment): void {
    (assignment.urgent ? this.#urgent : this.#background).add(assignment);
  }

  #cancel(matches: (assignment: Assignment) => boolean): void {
    const doomed = [...this.#urgent, ...this.#background].filter(matches);
    for (const thread of [...this.#threads]) {
      if (!thread.assignments.some(matches)) continue;
      this.#threads.delete(thread);
      for (const held of thread.abandon()) {
        if (matches(held)) doomed.push(held);
        else this.#enqueue(held);
      }
    }
    for (const assignment of doomed) {
      this.#urgent.delete(assignment);
      this.#background.delete(assignment);
      assignment.reject(new RotiferError(cancelled()));
    }
    this.#dispatch();
  }

  #spawn(isBrief = false): Thread {
    const spawned = new Thread(
      {
        onReply: () => this.#dispatch(),
        onEnd: (thread, unfinished) => {
          this.#threads.delete(thread);
          for (const assignment of unfinished) this.#enqueue(assignment);
          this.#dispatch();
        },
      },
      isBrief,
    );
    this.#threads.add(spawned);
    return spawned;
  }

  /** One pass, since this runs for every job, and there may be many threads. */
  #threadFor({ urgent }: Assignment): Thread | undefined {
    let busy = 0;
    let computing = 0;
    let idle: Thread | undefined;
    let leastLoaded: Thread | undefined;
    for (const thread of this.#threads) {
      const current = thread.assignments[0];
      if (!current) {
        idle ??= thread;
        continue;
      }
      busy++;
      if (!current.host) computing++;
      const least = leastLoaded ? load(leastLoaded) : BACKGROUND_DEPTH;
      if (!current.urgent && load(thread) < least) leastLoaded = thread;
    }
    // One thread beyond the size keeps a long Arena run from blocking a person.
    if (computing < this.size + Number(urgent) && busy < this.#mostThreads)
      return idle ?? this.#spawn();
    return urgent ? undefined : leastLoaded;
  }

  #dispatch(): void {
    for (const queue of [this.#urgent, this.#background]) {
      for (const assignment of queue) {
        const thread = this.#threadFor(assignment);
        if (!thread) break;
        queue.delete(assignment);
        thread.send(assignment);
      }
    }
    this.#keepWatch();
  }

  #isBusy(): boolean {
    for (const thread of this.#threads) if (load(thread) > 0) return true;
    return false;
  }

  #shrink(): void {
    if (this.#isBusy()) return;
    for (const thread of [...this.#threads].slice(IDLE_THREADS)) {
      this.#threads.delete(thread);
      thread.abandon();
    }
  }

  /** The timer enforces deadlines, and alone keeps the process alive. */
  #keepWatch(): void {
    if (!this.#isBusy()) {
      this.#watch?.unref();
      if (this.#threads.size > IDLE_THREADS) {
        this.#idle ??= setTimeout(() => this.#shrink(), IDLE_MS).unref();
        this.#idle.refresh();
      }
      return;
    }
    this.#watch ??= setInterval(() => {
      for (const thread of this.#threads) thread.stopIfOverdue();
      if (this.#isBusy()) return;
      clearInterval(this.#watch);
      this.#watch = undefined;
    }, WATCH_INTERVAL_MS);
    this.#watch.ref();
  }
}
