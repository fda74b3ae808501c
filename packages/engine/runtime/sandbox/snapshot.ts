import { readFileSync } from "node:fs";
import { assetPath } from "../assets.ts";
import { failure, RotiferError, type Failure } from "../failure.ts";
import { BUNDLE_FILE, Command } from "../guest/contract.ts";
import { globalScriptsFor } from "../guest/global-scripts.ts";
import { adviceForThrown } from "../missing-features.ts";
import { adviceForSloppy } from "../sloppy-packages.ts";
import { readMemoryImage, writeMemoryImage } from "../wasm/memory-image.ts";
import { joinSections, splitSections } from "../wasm/sections.ts";
import {
  EngineExport,
  engineModule,
  explainExecution,
  Stack,
  stackAfterStop,
  stillWorld,
} from "./engine.ts";
import type { SnapshotJob } from "./jobs.ts";
import { Machine } from "./machine.ts";
import { SOURCE_MAP_SECTION } from "./source-positions.ts";

/** Lends the engine a script and its file name, as C strings. */
export function withScript<T>(
  machine: Machine,
  [file, script]: [string, Uint8Array],
  use: (script: number, length: number, file: number) => T,
): T {
  const both = Buffer.concat([script, Buffer.from(`\0${file}\0`)]);
  const pointer = machine.call(EngineExport.malloc, both.length);
  machine.memory.all.set(both, pointer);
  const result = use(pointer, script.length, pointer + script.length + 1);
  machine.memory.bytes(pointer, both.length).fill(0);
  machine.call(EngineExport.free, pointer);
  return result;
}

/** As glue.wat leaves it. */
const SPARE_HEAP_BYTES = 229_376;
const SCRUB_SIZES = [4096, 256, 28];

/**
 * Zeroes what has been freed, such as the parser's work, which would otherwise
 * be stored in the artifact. The allocator hands out its holes before its top.
 */
function scrubFreeHeap(machine: Machine): void {
  const top = machine.memory.all.length - SPARE_HEAP_BYTES;
  const taken: number[] = [];
  for (const size of SCRUB_SIZES) {
    for (let block = 0; block < top;) {
      taken.push((block = machine.call(EngineExport.malloc, size)));
      machine.memory.bytes(block, size).fill(0);
    }
  }
  for (const block of taken) machine.call(EngineExport.free, block);
}

function guestScript(name: string): [string, Uint8Array] {
  return [`<${name}>`, readFileSync(assetPath(`guest/${name}.js`))];
}

class Builder {
  readonly #job: SnapshotJob;
  readonly #sections = splitSections(readFileSync(assetPath("engine.wasm")));
  readonly #machine: Machine;

  /** Starts the engine and gives it the gene, without running any of that. */
  constructor(job: SnapshotJob) {
    this.#job = job;
    const { pages, bytes } = readMemoryImage(this.#sections);
    const machine = new Machine(engineModule(), pages, job.limits);
    this.#machine = machine;
    machine.memory.all.set(bytes);

    this.#must(() => {
      machine.call(EngineExport.initialize);
      withScript(machine, guestScript("prelude"), (...script) =>
        machine.call(EngineExport.boot, ...script),
      );
    });
    const { variables, credentials } = job.declared;
    const required =
      variables.length + credentials.length > 0 ? ["environment"] : [];
    for (const name of globalScriptsFor(job.bundle, required)) {
      this.#evaluate(guestScript(name), Command.installGlobals);
    }
    this.#evaluate([BUNDLE_FILE, Buffer.from(job.bundle)], Command.defineGene);
  }

  #try(calls: () => void): { error?: Failure; touchedWorld: boolean } {
    const { limits, sourceMap, declared } = this.#job;
    const io = stillWorld(limits, declared);
    const error = explainExecution(
      this.#machine.execute(io, limits, calls),
      io,
      {
        map: () => sourceMap,
        stackAfterStop: () => stackAfterStop(this.#machine, limits),
      },
    );
    return { error, touchedWorld: io.touchedWorld };
  }

  #must(calls: () => void): void {
    const { error } = this.#try(calls);
    if (error) throw loadFailed(error);
  }

  #evaluate(script: [string, Uint8Array], command: number): void {
    this.#must(() =>
      withScript(this.#machine, script, (...pointers) =>
        this.#machine.call(EngineExport.evaluate, ...pointers, command),
      ),
    );
  }

  /** Runs the module-level code. False if its result must not be frozen. */
  load(): boolean {
    const { error, touchedWorld } = this.#try(() =>
      this.#machine.call(EngineExport.command, Command.loadGene),
    );
    const mayGoWellInARun = touchedWorld && error?.reason !== "load-failed";
    if (error && !mayGoWellInARun) throw loadFailed(error);
    return !touchedWorld;
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.#must(() => {
      this.#machine.call(EngineExport.seal);
      scrubFreeHeap(this.#machine);
    });
    const { buffer } = this.#machine.memory.all.fill(
      0,
      Stack.bottom,
      Stack.top,
    );
    writeMemoryImage(this.#sections, buffer);
    this.#sections.custom.set(
      SOURCE_MAP_SECTION,
      Buffer.from(this.#job.sourceMap),
    );
    return joinSections(this.#sections);
  }
}

function loadFailed(cause: Failure): RotiferError {
  if (cause.reason === "load-failed") return new RotiferError(cause);
  const { location, trace } = cause;
  return new RotiferError(
    failure("load-failed", `in its module-level code, ${cause.message}`, {
      hint:
        adviceForThrown(cause.message) ??
        adviceForSloppy(cause.message, trace) ??
        "code outside express runs once, while the gene is compiled; fix it, or move it into express",
      location,
      trace,
    }),
  );
}

/**
 * Makes a module of the engine with the gene loaded in its memory.
 *
 * Module-level code that reads the clock, draws a random number or logs cannot
 * be frozen. Such a gene is stored unloaded, and loads at the start of each run.
 */
export function takeSnapshot(job: SnapshotJob): Uint8Array<ArrayBuffer> {
  const builder = new Builder(job);
  return (builder.load() ? builder : new Builder(job)).finish();
}
