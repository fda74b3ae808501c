import type { HostLink } from "../capabilities/host-link.ts";
import { provenanceOf } from "../capabilities/provenance.ts";
import { ReplayLink } from "../capabilities/replay-link.ts";
import { RotiferError } from "../failure.ts";
import { outOfTime, SCHEMA_CHECK_MS } from "../limits.ts";
import { CallIo } from "./call-io.ts";
import { Phase, type Deadline } from "./deadline.ts";
import { EngineExport, explainExecution, stackAfterStop } from "./engine.ts";
import type { RunJob, RunReply, SchemaText } from "./jobs.ts";
import type { Program } from "./programs.ts";
import { checkerFor } from "./schemas.ts";
import { readOutput, unfitInput, unfitOutput } from "./verdicts.ts";

/** How long metering a module, or compiling a schema, may take. */
export const LOADING_MS = 30_000;

export interface WorkerServices {
  deadline: Deadline;
  onLog(text: string): void;
  openLiveLink(): HostLink;
}

/** Why the schema rejects the value, or null. */
export function checkValue(
  schema: SchemaText,
  value: unknown,
  deadline: Deadline,
): string | null {
  const check = deadline.within(Phase.loading, LOADING_MS, () =>
    checkerFor(schema),
  );
  return deadline.within(Phase.checkingSchema, SCHEMA_CHECK_MS, () =>
    check(value),
  );
}

function checkInput({ inputSchema, input }: RunJob, deadline: Deadline): void {
  if (!inputSchema) return;
  const problem = checkValue(inputSchema, JSON.parse(input), deadline);
  if (problem === null) return;
  throw new RotiferError(unfitInput(inputSchema, problem));
}

function judgeOutput(
  output: string,
  { outputSchema, limits }: RunJob,
  deadline: Deadline,
): Pick<RunReply, "output" | "error"> {
  const read = readOutput(output, limits);
  if ("error" in read) return read;
  const problem =
    outputSchema && checkValue(outputSchema, read.value, deadline);
  if (!problem) return { output };
  return { output, error: unfitOutput(outputSchema, problem) };
}

/** One call of a gene, from fresh state, with its input and output checked. */
export function runJob(
  job: RunJob,
  program: Program,
  { deadline, onLog, openLiveLink }: WorkerServices,
): RunReply {
  const { limits, world } = job;
  checkInput(job, deadline);
  const machine = program.machine(limits);
  const replay = typeof world === "object" ? new ReplayLink(world) : undefined;
  const link = world === "live" ? openLiveLink() : replay;
  const io = new CallIo(job, { link, onLog });

  const started = performance.now();
  const execution = deadline.within(Phase.running, limits.timeoutMs, () =>
    machine.execute(io, limits, () => program.call(machine, io)),
  );
  const durationMs = performance.now() - started;
  const memoryBytes = machine.memory.all.length;

  const stopped =
    explainExecution(execution, io, {
      map: () => program.sourceMap(),
      stackAfterStop: () =>
        machine.has(EngineExport.command)
          ? stackAfterStop(machine, limits)
          : "",
    }) ?? (durationMs > limits.timeoutMs ? outOfTime(limits) : undefined);
  const { output, error } = stopped
    ? { output: undefined, error: stopped }
    : judgeOutput(io.output, job, deadline);
  const reply: RunReply = {
    fuel: execution.fuel,
    memoryBytes,
    durationMs,
    output,
  };
  if (error) reply.error = error;
  if (replay && io.host)
    reply.provenance = provenanceOf("recorded", replay.used);
  return reply;
}
