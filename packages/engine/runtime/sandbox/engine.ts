/** Our JavaScript engine, QuickJS behind glue.wat, as the host drives it. */
import { readFileSync } from "node:fs";
import { assetPath } from "../assets.ts";
import { failure, type Failure } from "../failure.ts";
import { Command } from "../guest/contract.ts";
import type { Limits } from "../limits.ts";
import { adviceForThrown } from "../missing-features.ts";
import { adviceForSloppy } from "../sloppy-packages.ts";
import { CallIo } from "./call-io.ts";
import type { DeclaredNames } from "./jobs.ts";
import type { Execution, Machine } from "./machine.ts";
import { locateStack } from "./source-positions.ts";
import { describeReport } from "./verdicts.ts";

export const EngineExport = {
  initialize: "rotifer_initialize",
  boot: "rotifer_boot",
  evaluate: "rotifer_evaluate",
  command: "rotifer_command",
  seal: "rotifer_seal",
  malloc: "rotifer_malloc",
  free: "rotifer_free",
  stackPointer: "rotifer_stack_pointer",
} as const;

/** The engine's C stack, which grows down. The glue's own cells lie below. */
export const Stack = { bottom: 256, top: 1024 * 1024 } as const;

const STACK_REPORT_FUEL = 2e7;

let compiled: WebAssembly.Module | undefined;

/** The engine is metered when our package is built, and shared by all genes. */
export function engineModule(): WebAssembly.Module {
  compiled ??= new WebAssembly.Module(
    readFileSync(assetPath("engine.metered.wasm")),
  );
  return compiled;
}

/** A world with no input, whose clock and randomness never change. */
export function stillWorld(limits: Limits, declared?: DeclaredNames): CallIo {
  return new CallIo(
    { input: "", seed: "", clock: 0, waits: false, limits },
    { declared },
  );
}

/**
 * The calls that were under way when the host stopped the engine. Its frames
 * are still in its memory, so it can be asked once more.
 */
export function stackAfterStop(machine: Machine, limits: Limits): string {
  const io = stillWorld(limits);
  machine.execute(io, { ...limits, fuel: STACK_REPORT_FUEL }, () =>
    machine.call(EngineExport.command, Command.reportStack),
  );
  return io.report?.stack ?? "";
}

/** Why an execution failed, with the user's own line where there is one. */
export function explainExecution(
  { status, stopped }: Execution,
  { report, host }: CallIo,
  source: { map: () => string | undefined; stackAfterStop: () => string },
): Failure | undefined {
  if (stopped) {
    return {
      ...stopped,
      ...locateStack(host?.stoppedAt ?? source.stackAfterStop(), source.map()),
    };
  }
  if (report) {
    const place = locateStack(report.stack, source.map());
    const advice =
      adviceForThrown(report.message) ??
      adviceForSloppy(report.message, place.trace);
    return {
      ...(host?.failureOf(report.call) ?? describeReport(report, advice)),
      ...place,
    };
  }
  if (status === 0) return undefined;
  return failure("threw", `the gene exited with status ${status}`, {
    hint: "its log may say why",
  });
}
