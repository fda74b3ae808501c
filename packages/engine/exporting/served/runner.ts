/** Runs an exported server's tools for real. */
import { LiveHost, redactorFor } from "../../runtime/capabilities/live-host.ts";
import type { Redactor } from "../../runtime/capabilities/redaction.ts";
import type { Failure } from "../../runtime/failure.ts";
import { redactQuestions } from "../../runtime/graph/redact-questions.ts";
import type { RunSetting } from "../../runtime/graph/run-state.ts";
import { liveConditions } from "../../runtime/sandbox/call-gene.ts";
import { SandboxPool } from "../../runtime/sandbox/pool.ts";
import type { ServedTool, ServerIndex } from "./format.ts";
import { folderReader } from "./index-file.ts";
import { LiveWorld } from "./live-world.ts";
import { Parts } from "./parts.ts";
import { runTool, type ToolRun } from "./run-tool.ts";

type Caller = Pick<RunSetting, "askUser" | "askModel" | "signal" | "onStep">;

export class Runner {
  readonly #pool = new SandboxPool();
  readonly #parts: Parts;
  readonly #world: LiveWorld;

  constructor(root: string, index: ServerIndex, env: NodeJS.ProcessEnv) {
    this.#parts = new Parts(index, folderReader(root));
    this.#world = new LiveWorld(root, env);
    this.#parts.checked(
      Object.keys(index.parts).filter((path) => path.startsWith("runtime/")),
    );
    this.#pool.warm();
  }

  /** The caller is an assistant, so no secret is in what it is given or asked. */
  async run(
    tool: ServedTool,
    input: unknown,
    { signal, onStep, ...askers }: Caller,
  ): Promise<ToolRun> {
    const { limits } = this.#parts.index;
    const redactors = new Map<string, Redactor>();
    const byAll = <T>(value: T, redact: (one: Redactor, rest: T) => T): T =>
      [...redactors.values()].reduce((rest, one) => redact(one, rest), value);
    const text = (line: string): string =>
      byAll(line, (one, rest) => one.text(rest));
    const json = (value: unknown): unknown =>
      byAll(value, (one, rest) => one.json(rest));
    const failure = (error: Failure): Failure =>
      byAll(error, (one, rest) => one.failure(rest));

    const run = await runTool(this.#parts, tool, input, {
      ...redactQuestions(askers, text),
      ...{ pool: this.#pool, limits, signal, onStep },
      conditions: liveConditions,
      redact: json,
      worldOf: ({ gene }) => {
        const setting = this.#world.settingFor(gene);
        redactors.set(gene.name, redactorFor(setting));
        return () => new LiveHost(setting, limits);
      },
    });
    return {
      ...run,
      ...(!run.ok && { error: failure(run.error) }),
      // A report holds the messages of failures.
      output: json(run.output),
      logs: run.logs.map(text),
      steps: run.steps.map((step) => ({
        ...step,
        error: step.error && failure(step.error),
      })),
    };
  }

  close(): void {
    this.#pool.close();
  }
}
