import { LOCAL, combineProvenance } from "../capabilities/provenance.ts";
import { cancelled, failure, RotiferError, type Failure } from "../failure.ts";
import type { Limits } from "../limits.ts";
import type { CallResult } from "../sandbox/call-gene.ts";
import type { RunConditions } from "../sandbox/jobs.ts";
import type { SandboxPool } from "../sandbox/pool.ts";
import type { Budget } from "./model.ts";
import type { Askers, Step } from "./steps.ts";

export const DEFAULT_BUDGET: Budget = {
  fuel: 2e11,
  timeoutMs: 300_000,
  steps: 10_000,
};

export interface RunSetting extends Askers {
  pool: SandboxPool;
  /** For each step. */
  limits: Limits;
  budget: Budget;
  conditions(): RunConditions;
  usePinned?: boolean;
  signal?: AbortSignal;
  /** Called as each step starts and ends. */
  onStep?(step: Step): void;
}

const FLAGS = { fuel: "--fuel", timeoutMs: "--timeout", steps: "--steps" };

function raise(key: keyof Budget): string {
  return `to allow more, pass ${FLAGS[key]}, or set "budget.${key}" in the agent's file`;
}

/** The flags of an agent's run set its budget, and so cannot raise one step's limit. */
function withoutFlag(error: Failure): Failure {
  return { ...error, hint: error.hint.replace(/pass --\w+,? or /, "") };
}

/** What the steps of one run share, through every agent inside it. */
export class RunState {
  readonly setting: RunSetting;
  fuel = 0;
  memoryBytes = 0;
  provenance = LOCAL;
  /** Why the whole run was stopped. No fallback catches this. */
  stopped: { error: Failure; node?: string } | undefined;
  readonly #controller = new AbortController();
  readonly #onAbort = (): void => void this.stop(cancelled());
  #steps = 0;
  #timer: NodeJS.Timeout | undefined;
  #endsAt = 0;
  #lastQuestion: Promise<unknown> = Promise.resolve();

  constructor(setting: RunSetting) {
    this.setting = setting;
    this.#startClock(setting.budget.timeoutMs);
    if (setting.signal?.aborted) this.#onAbort();
    setting.signal?.addEventListener("abort", this.#onAbort);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  #startClock(leftMs: number): void {
    const { timeoutMs } = this.setting.budget;
    const message = `the agent did not finish in ${timeoutMs} ms`;
    this.#endsAt = performance.now() + leftMs;
    this.#timer = setTimeout(
      () =>
        this.stop(failure("timeout", message, { hint: raise("timeoutMs") })),
      Math.max(leftMs, 0),
    );
  }

  /** Gives an error for the caller to throw. */
  stop(error: Failure, node?: string): RotiferError {
    this.stopped ??= { error, node };
    this.#controller.abort();
    return new RotiferError(error);
  }

  countStep(node: string): void {
    this.checkRoomFor(1, node);
    this.#steps++;
  }

  /** Ends the run unless it may take this many more steps. */
  checkRoomFor(count: number, node: string): void {
    const { steps } = this.setting.budget;
    if (this.#steps + count <= steps) return;
    const message = `the agent needs more than the ${steps} steps allowed`;
    throw this.stop(
      failure("too-large", message, { hint: raise("steps") }),
      node,
    );
  }

  /** Makes one call in the sandbox with the fuel that is left, and charges the step. */
  async meter<Result extends CallResult>(
    step: Step,
    call: (limits: Limits) => Promise<Result>,
  ): Promise<Result> {
    const { limits, budget } = this.setting;
    const fuel = Math.max(Math.min(limits.fuel, budget.fuel - this.fuel), 1);
    const result = await call({ ...limits, fuel });
    step.fuel += result.fuel;
    step.logs = step.logs.concat(result.logs);
    this.fuel += result.fuel;
    this.memoryBytes = Math.max(this.memoryBytes, result.memoryBytes);
    this.provenance = combineProvenance([this.provenance, result]);

    const ranDry = !result.ok && result.error.reason === "out-of-fuel";
    if (this.fuel > budget.fuel || (ranDry && fuel < limits.fuel)) {
      const message = `the agent used up its ${budget.fuel.toLocaleString("en-US")} fuel`;
      throw this.stop(
        failure("out-of-fuel", message, { hint: raise("fuel") }),
        step.node,
      );
    }
    return result.ok ? result : { ...result, error: withoutFlag(result.error) };
  }

  /** A person gets one question at a time, and their time is not the run's. */
  waitForPerson<T>(ask: () => Promise<T>): Promise<T> {
    const turn = this.#lastQuestion.then(async () => {
      const leftMs = this.#endsAt - performance.now();
      clearTimeout(this.#timer);
      try {
        return await ask();
      } finally {
        if (!this.signal.aborted) this.#startClock(leftMs);
      }
    });
    this.#lastQuestion = turn.catch(() => undefined);
    return turn;
  }

  close(): void {
    clearTimeout(this.#timer);
    this.setting.signal?.removeEventListener("abort", this.#onAbort);
  }
}
