import { failure, messageOf, RotiferError, type Failure } from "../failure.ts";
import { MIB, outOfFuel, outOfMemory, type Limits } from "../limits.ts";
import { PAGE_BYTES } from "../wasm/format.ts";
import { WASI_MODULE } from "../wasm/interface.ts";
import { MEMORY_IMPORT, MeterExport } from "../wasm/meter.ts";
import { badWasm } from "../wasm/reader.ts";
import type { CallIo } from "./call-io.ts";
import { GuestMemory } from "./guest-memory.ts";
import { createWasi, Exit } from "./wasi.ts";

export function stackOverflow(): Failure {
  return failure("stack-overflow", "the gene's calls are nested too deeply", {
    hint: "look for a recursion that never ends; deep but finite ones need a loop, since the stack holds a few thousand calls",
  });
}

export interface Execution {
  fuel: number;
  /** The status given to `proc_exit`; 0 if the code just returned. */
  status: number;
  /** Why the host or the engine stopped the code, if either did. */
  stopped?: Failure;
}

/** One instance of a metered module, with its memory. */
export class Machine {
  readonly memory: GuestMemory;
  readonly #exports: WebAssembly.Exports;
  readonly #fuel: WebAssembly.Global;
  readonly #growthFailed: WebAssembly.Global;
  #io: CallIo | undefined;

  constructor(
    module: WebAssembly.Module,
    pages: number,
    limits: Limits,
    moreImports?: (machine: Machine) => WebAssembly.Imports,
  ) {
    const maximum = Math.floor((limits.memoryMiB * MIB) / PAGE_BYTES);
    if (pages > maximum) throw new RotiferError(outOfMemory(limits));
    const memory = new WebAssembly.Memory({ initial: pages, maximum });
    this.memory = new GuestMemory(() => memory.buffer);
    const imports = {
      [MEMORY_IMPORT]: { memory },
      [WASI_MODULE]: createWasi(this.memory, () => this.io),
      ...moreImports?.(this),
    };
    try {
      this.#exports = new WebAssembly.Instance(module, imports).exports;
    } catch (error) {
      badWasm(`cannot start: ${messageOf(error)}`);
    }
    this.#fuel = this.global(MeterExport.fuel);
    this.#growthFailed = this.global(MeterExport.growthFailed);
  }

  /** The world of the call under way. */
  get io(): CallIo {
    return this.#io ?? badWasm("calls the host before it is started");
  }

  get fuelLeft(): number {
    return Math.max(0, Number(this.#fuel.value) - (this.io.host?.fuel ?? 0));
  }

  /** Charges for the work of an import, and stops the run if it cannot pay. */
  spend(fuel: number): void {
    const left = Number(this.#fuel.value) - fuel;
    this.#fuel.value = BigInt(left);
    if (left < 0) throw new RotiferError(outOfFuel(this.io.setting.limits));
  }

  global(name: string): WebAssembly.Global {
    const found = this.#exports[name];
    if (found instanceof WebAssembly.Global) return found;
    return badWasm(`exports no global named ${name}`);
  }

  table(name: string): WebAssembly.Table {
    const found = this.#exports[name];
    if (found instanceof WebAssembly.Table) return found;
    return badWasm(`exports no table named ${name}`);
  }

  has(name: string): boolean {
    return name in this.#exports;
  }

  /** Calls an export. Only for use inside `execute`. */
  call(name: string, ...values: number[]): number {
    const found = this.#exports[name];
    if (typeof found !== "function") badWasm(`exports no function ${name}`);
    return Number(Reflect.apply(found, undefined, values));
  }

  /** Gives `calls` the fuel of `limits` and `io` for a world. */
  execute(io: CallIo, limits: Limits, calls: () => void): Execution {
    this.#io = io;
    this.#fuel.value = BigInt(limits.fuel);
    this.#growthFailed.value = 0;
    let status = 0;
    let stopped: Failure | undefined;
    try {
      calls();
    } catch (thrown) {
      if (thrown instanceof Exit) status = thrown.status;
      else stopped = this.#explain(thrown, limits);
    }
    this.#io = undefined;
    const left = Number(this.#fuel.value) - (io.host?.fuel ?? 0);
    if (left < 0)
      return { fuel: limits.fuel, status, stopped: outOfFuel(limits) };
    return { fuel: limits.fuel - left, status, stopped };
  }

  #explain(thrown: unknown, limits: Limits): Failure {
    if (thrown instanceof RotiferError) return thrown.failure;
    if (this.#growthFailed.value === 1) return outOfMemory(limits);
    // Host functions check their ranges, so this is V8's own stack running out.
    if (thrown instanceof RangeError) return stackOverflow();
    return failure(
      "trap",
      `the gene's WebAssembly trapped: ${messageOf(thrown)}`,
      {
        hint: "this is a fault in the module's own code; its log may say more",
      },
    );
  }
}
