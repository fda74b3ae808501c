/** Runs the engine on typical JavaScript, and counts how often each instruction runs. */
import { buildSync } from "esbuild";
import { fileURLToPath } from "node:url";
import { DEFAULT_LIMITS } from "../../runtime/limits.ts";
import {
  EngineExport,
  Stack,
  stillWorld,
} from "../../runtime/sandbox/engine.ts";
import { Machine } from "../../runtime/sandbox/machine.ts";
import { withScript } from "../../runtime/sandbox/snapshot.ts";
import { Op } from "../../runtime/wasm/format.ts";
import type { Instruction } from "../../runtime/wasm/instructions.ts";
import { readMemoryImage } from "../../runtime/wasm/memory-image.ts";
import { addMeter } from "../../runtime/wasm/meter.ts";
import {
  joinSections,
  type ModuleSections,
} from "../../runtime/wasm/sections.ts";
import { added, addedI32, sure, type Functions } from "./code.ts";

export type Counts = Map<Instruction, number>;

/** In the place of the prelude: calls the program, then runs its promise jobs. */
const BOOT = "(native) => (_, program) => (program(), native(2), true)";
const LIMITS = { ...DEFAULT_LIMITS, fuel: 1e10 };

/** What follows one of these may run more or less often than it does. */
const FORKS: ReadonlySet<number> = new Set([
  Op.loop,
  Op.if,
  Op.else,
  Op.end,
  Op.brIf,
]);

/** The counters lie at the far end of the stack, which the program does not reach. */
function addressOf(counter: number): number {
  return Stack.bottom + 4 * counter;
}

function increment(counter: number): Instruction[] {
  const [zero, address] = [addedI32(0), addressOf(counter)];
  const sum = [added(Op.i32Load, 0, address), addedI32(1), added(Op.i32Add)];
  return [zero, zero, ...sum, added(Op.i32Store, 0, address)];
}

export function trainingProgram(): string {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL("program.ts", import.meta.url))],
    bundle: true,
    write: false,
    conditions: ["worker"],
  });
  return sure(outputFiles[0]).text;
}

/** Runs a script on a metered engine, from the memory that `sections` starts with. */
export function runProgram(
  engine: WebAssembly.Module,
  sections: ModuleSections,
  program: string,
): { memory: Buffer; fuel: number } {
  const { pages, bytes } = readMemoryImage(sections);
  const machine = new Machine(engine, pages, LIMITS);
  machine.memory.all.set(bytes);
  const call = (name: string, script: string): number =>
    withScript(machine, ["training", Buffer.from(script)], (...pointers) =>
      machine.call(name, ...pointers, 0),
    );
  let wentWell = 0;
  const { fuel, stopped } = machine.execute(stillWorld(LIMITS), LIMITS, () => {
    machine.call(EngineExport.initialize);
    call(EngineExport.boot, BOOT);
    wentWell = call(EngineExport.evaluate, `() => { ${program} }`);
  });
  if (!wentWell) throw new Error(stopped?.message ?? "the program threw");
  return { memory: machine.memory.all, fuel };
}

export function train(sections: ModuleSections, functions: Functions): Counts {
  const counterOf = new Map<Instruction, number>();
  let counters = 0;
  const bodies = [...functions.values()].map(({ locals, instructions }) => ({
    locals,
    instructions: instructions.flatMap((instruction, at) => {
      const starts = FORKS.has(instructions[at - 1]?.op ?? Op.end);
      if (starts) counters++;
      counterOf.set(instruction, counters);
      return starts ? [...increment(counters), instruction] : instruction;
    }),
  }));
  const counting = { known: new Map(sections.known), custom: new Map() };
  addMeter(counting, bodies, { isOurEngine: true });
  const module = new WebAssembly.Module(joinSections(counting));
  const { memory } = runProgram(module, sections, trainingProgram());
  return new Map(
    [...counterOf].map(([instruction, counter]) => [
      instruction,
      memory.readUInt32LE(addressOf(counter)),
    ]),
  );
}
