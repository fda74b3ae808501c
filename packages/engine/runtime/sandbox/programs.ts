/** Loads artifacts into machines, and keeps those that are worth keeping. */
import { LRUCache } from "lru-cache";
import { assetManifest } from "../assets.ts";
import { MIB, type Limits } from "../limits.ts";
import { PAGE_BYTES } from "../wasm/format.ts";
import { readMemoryImage } from "../wasm/memory-image.ts";
import {
  codeHash,
  splitSections,
  type ModuleSections,
} from "../wasm/sections.ts";
import type { CallIo } from "./call-io.ts";
import { EngineExport, engineModule, Stack } from "./engine.ts";
import { foreignProgram } from "./foreign/program.ts";
import type { Artifact } from "./jobs.ts";
import { Machine } from "./machine.ts";
import { restorerFor } from "./restore-memory.ts";
import { SOURCE_MAP_SECTION } from "./source-positions.ts";
import { KEPT_MIB, planThreads } from "./thread-plan.ts";

export interface Program {
  /** What keeping it costs, in bytes. */
  size: number;
  sourceMap(): string | undefined;
  /** A machine in the state that the artifact describes. */
  machine(limits: Limits): Machine;
  /** Likewise, on another metering of our engine. Only a gene on that engine has it. */
  machineOn?(engine: WebAssembly.Module, limits: Limits): Machine;
  /** Runs the gene. Only for use inside the machine's `execute`. */
  call(machine: Machine, io: CallIo): void;
  /** Prepares for the next call, once the caller has its answer. */
  tidy(): void;
}

/**
 * A gene on our engine. Its machine is used again, which is safe because the
 * engine's whole state is its memory and its stack pointer.
 */
class EngineProgram implements Program {
  readonly size: number;
  readonly #pages: number;
  readonly #restore: (memory: Buffer) => void;
  readonly #sourceMap: Buffer;
  #kept: { machine: Machine; memoryMiB: number; used: boolean } | undefined;

  constructor(sections: ModuleSections) {
    const image = readMemoryImage(sections);
    // Running out of stack is told by what has been written to it.
    image.bytes.fill(0, Stack.bottom, Stack.top);
    this.#pages = image.pages;
    this.#restore = restorerFor(image);
    this.#sourceMap = Buffer.from(
      sections.custom.get(SOURCE_MAP_SECTION) ?? [],
    );
    this.size = 2 * image.pages * PAGE_BYTES + this.#sourceMap.length;
  }

  sourceMap(): string {
    return this.#sourceMap.toString();
  }

  machineOn(engine: WebAssembly.Module, limits: Limits): Machine {
    const machine = new Machine(engine, this.#pages, limits);
    this.#restore(machine.memory.all);
    return machine;
  }

  machine(limits: Limits): Machine {
    this.tidy();
    if (this.#kept?.memoryMiB !== limits.memoryMiB) {
      const machine = this.machineOn(engineModule(), limits);
      this.#kept = { machine, memoryMiB: limits.memoryMiB, used: false };
    }
    this.#kept.used = true;
    return this.#kept.machine;
  }

  call(machine: Machine): void {
    machine.call("_start");
  }

  tidy(): void {
    if (!this.#kept?.used) return;
    const { machine } = this.#kept;
    if (machine.memory.all.length > this.#pages * PAGE_BYTES) {
      // A memory cannot shrink.
      this.#kept = undefined;
      return;
    }
    this.#restore(machine.memory.all);
    machine.global(EngineExport.stackPointer).value = Stack.top;
    this.#kept.used = false;
  }
}

const programs = new LRUCache<string, Program>({
  max: planThreads().kept,
  maxSize: KEPT_MIB * MIB,
  sizeCalculation: ({ size }) => size,
});

export function loadProgram({ hash, bytes: shared }: Artifact): Program {
  let program = programs.get(hash);
  if (!program) {
    const bytes = new Uint8Array(shared);
    const sections = splitSections(bytes);
    program =
      codeHash(sections) === assetManifest().engineHash
        ? new EngineProgram(sections)
        : foreignProgram(bytes);
    programs.set(hash, program);
  }
  return program;
}
