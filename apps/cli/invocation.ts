import {
  findProject,
  toFailure,
  Workbench,
  type Askers,
  type Failure,
  type InputOf,
  type OperationEvent,
  type OperationName,
  type OutputOf,
} from "@rotifer/engine";
import type { SandboxPool } from "@rotifer/engine/pool";
import { embeddedRegistry } from "@rotifer/registry/on-demand";
import { resolve } from "node:path";
import { launcher } from "./mcp-launcher.ts";
import { createPrinter, type Printer } from "./terminal/printer.ts";
import { ProgressLine } from "./terminal/progress-line.ts";
import { describeFailure, type Severity } from "./views/failure.ts";
import { Sources } from "./views/sources.ts";

export const ExitCode = { success: 0, failure: 1, usage: 2 } as const;

interface CallOptions extends Pick<Askers, "askUser"> {
  /** What to show if the call takes long, until it reports its own progress. */
  label?: string;
  onEvent?: (event: OperationEvent) => void;
}

/** One use of the command: its project, its engine and its output. */
export class Invocation {
  readonly json: boolean;
  readonly signal: AbortSignal;
  readonly stdout: Printer;
  readonly stderr: Printer;
  readonly sources = new Sources(() => this.project);
  /** The folder given with --project, as a full path. */
  namedProject: string | undefined;
  exitCode: number = ExitCode.success;
  readonly #progress: ProgressLine;
  readonly #pool: SandboxPool | undefined;
  #workbench: Workbench | undefined;

  constructor(options: {
    json: boolean;
    plain: boolean;
    signal: AbortSignal;
    pool?: SandboxPool;
  }) {
    const appearance = { plain: options.plain, env: process.env };
    this.json = options.json;
    this.signal = options.signal;
    this.#pool = options.pool;
    this.stdout = createPrinter(process.stdout, appearance);
    this.stderr = createPrinter(process.stderr, appearance);
    this.#progress = new ProgressLine(this.stderr);
  }

  get project(): string | undefined {
    return this.namedProject ?? findProject(resolve());
  }

  /** Performs an operation on the project, showing its progress. */
  async call<Name extends OperationName>(
    name: Name,
    input: InputOf<Name>,
    { label, onEvent, askUser }: CallOptions = {},
  ): Promise<OutputOf<Name>> {
    this.signal.throwIfAborted();
    this.#workbench ??= new Workbench({
      caller: "cli",
      launcher,
      embeddedRegistry,
      pool: this.#pool,
    });
    if (label) this.#progress.report({ label, done: 0, total: 0 });
    let notices: Failure[] = [];
    try {
      return await this.#workbench.call(name, input, {
        project: this.project,
        signal: this.signal,
        askUser:
          askUser &&
          ((...question) => {
            this.#progress.clear();
            return askUser(...question);
          }),
        onEvent: (event) => {
          if (event.type === "progress") return this.#progress.report(event);
          this.#progress.clear();
          if (event.type === "notice") notices.push(event.notice);
          else onEvent?.(event);
        },
      });
    } catch (error) {
      const { message } = toFailure(error);
      notices = notices.filter((notice) => notice.message !== message);
      throw error;
    } finally {
      this.#progress.clear();
      for (const notice of notices) this.complain(notice, "warning");
    }
  }

  /** Gives the command's one result: as JSON, or else by calling `show`. */
  async answer(
    value: unknown,
    show: () => void | Promise<void>,
  ): Promise<void> {
    if (this.json) this.stdout.print([JSON.stringify(value)]);
    else await show();
  }

  /** With an error, fails the command, and marks its partial result as failed. */
  withFailure(result: object, error: Failure | undefined): object {
    if (!error) return result;
    this.exitCode = ExitCode.failure;
    return { ok: false, error, ...result };
  }

  /** Explains a failure on stderr. */
  complain(failure: Failure, severity: Severity = "error"): void {
    this.stderr.print(describeFailure(failure, severity, this.sources));
  }

  close(): void {
    this.#workbench?.close();
  }
}
