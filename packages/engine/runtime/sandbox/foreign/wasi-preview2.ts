/**
 * The part of WASI 0.2 that a language's runtime needs, as a component's core
 * module calls it. Like preview 1, it has no files, sockets or environment.
 */
import { fail } from "../../failure.ts";
import { Fd } from "../../guest/contract.ts";
import type { Import } from "../../wasm/declarations.ts";
import type { Machine } from "../machine.ts";
import { Exit } from "../wasi.ts";

type Functions = Record<string, (...values: never[]) => unknown>;

const NANOSECONDS = 1_000_000_000n;
const WRITABLE_BYTES = 65_536n;
const MOST_TIMERS = 100_000;
/** The one pollable of every stream, which is always ready. */
const READY = 1;
const STREAM_CLOSED = 1;

/** By interface, then by function. A result that is no single number goes to `out`. */
function implement(machine: Machine): Record<string, Functions> {
  const { memory } = machine;
  /** When each timer is due, in nanoseconds since the run began. */
  const timers: bigint[] = [];

  /** A zero tag is `ok`, or `none`. */
  const giveNothing = (out: number): void => void memory.bytes(out, 1).fill(0);
  const giveEmptyList = (out: number): void => memory.setU64(out, 0n);
  const giveList = (out: number, count: number, size: number): Uint8Array => {
    const pointer = machine.call("cabi_realloc", 0, 0, size, count * size);
    memory.setU32(out, pointer);
    memory.setU32(out + 4, count);
    return memory.bytes(pointer, count * size);
  };
  const giveTime = (out: number, nanoseconds: bigint): void => {
    memory.setU64(out, nanoseconds / NANOSECONDS);
    memory.setU32(out + 8, Number(nanoseconds % NANOSECONDS));
  };

  const write = (
    _self: number,
    at: number,
    length: number,
    out: number,
  ): void => {
    machine.io.write(Fd.log, memory.bytes(at, length));
    giveNothing(out);
  };
  const flush = (_self: number, out: number): void => giveNothing(out);
  const read = (_self: number, _length: bigint, out: number): void => {
    memory.setU32(out, 1);
    memory.setU32(out + 4, STREAM_CLOSED);
  };
  const randomBytes = (length: bigint, out: number): void =>
    machine.io.fillRandom(giveList(out, Number(length), 1));
  const randomNumber = (): bigint => {
    const number = new BigInt64Array(1);
    machine.io.fillRandom(new Uint8Array(number.buffer));
    return number[0] ?? 0n;
  };

  const subscribe = (due: bigint): number => {
    if (timers.length >= MOST_TIMERS) {
      fail("too-large", `the gene set more than ${MOST_TIMERS} timers`, {
        hint: "split the work over several runs",
      });
    }
    return READY + timers.push(due);
  };
  const waitFor = (pollable: number): number => {
    const due = timers[pollable - READY - 1] ?? 0n;
    return Math.max(0, Number(due - machine.io.readElapsed()));
  };

  return {
    "cli/environment": {
      "get-environment": giveEmptyList,
      "get-arguments": giveEmptyList,
      "initial-cwd": giveNothing,
    },
    "cli/exit": {
      exit(status: number): never {
        throw new Exit(status);
      },
    },
    "cli/stdin": { "get-stdin": () => 1 },
    "cli/stdout": { "get-stdout": () => 2 },
    "cli/stderr": { "get-stderr": () => 3 },
    "cli/terminal-stdin": { "get-terminal-stdin": giveNothing },
    "cli/terminal-stdout": { "get-terminal-stdout": giveNothing },
    "cli/terminal-stderr": { "get-terminal-stderr": giveNothing },
    "filesystem/preopens": { "get-directories": giveEmptyList },
    "io/streams": {
      "[method]input-stream.read": read,
      "[method]input-stream.blocking-read": read,
      "[method]input-stream.subscribe": () => READY,
      "[method]output-stream.check-write"(_self: number, out: number) {
        giveNothing(out);
        memory.setU64(out + 8, WRITABLE_BYTES);
      },
      "[method]output-stream.write": write,
      "[method]output-stream.blocking-write-and-flush": write,
      "[method]output-stream.flush": flush,
      "[method]output-stream.blocking-flush": flush,
      "[method]output-stream.subscribe": () => READY,
    },
    "io/poll": {
      "[method]pollable.ready": (self: number) => waitFor(self) === 0,
      "[method]pollable.block": (self: number) =>
        machine.io.sleep(waitFor(self)),
      /** Waits for the pollable that is due first, and reports that one. */
      poll(list: number, count: number, out: number) {
        let first = { place: 0, wait: Infinity };
        for (let place = 0; place < count; place++) {
          const pollable = memory.view(list + place * 4, 4).getUint32(0, true);
          const wait = waitFor(pollable);
          if (wait < first.wait) first = { place, wait };
        }
        machine.io.sleep(first.wait);
        memory.setU32(giveList(out, 1, 4).byteOffset, first.place);
      },
    },
    "clocks/monotonic-clock": {
      now: () => machine.io.readElapsed(),
      resolution: () => 1000n,
      "subscribe-instant": subscribe,
      "subscribe-duration": (wait: bigint) =>
        subscribe(machine.io.readElapsed() + BigInt.asUintN(64, wait)),
    },
    "clocks/wall-clock": {
      now: (out: number) => giveTime(out, machine.io.readClock()),
      resolution: (out: number) => giveTime(out, 1000n),
    },
    "random/random": {
      "get-random-bytes": randomBytes,
      "get-random-u64": randomNumber,
    },
    "random/insecure": {
      "get-insecure-random-bytes": randomBytes,
      "get-insecure-random-u64": randomNumber,
    },
    "random/insecure-seed": {
      "insecure-seed": (out: number) =>
        machine.io.fillRandom(memory.bytes(out, 16)),
    },
  };
}

/** Toolchains import all of WASI whether or not the code uses it, so only a call is refused. */
function refuseCall({ module, name }: Import): never {
  return fail(
    "not-declared",
    `the component called ${name} of ${module}, which the sandbox does not provide`,
    {
      hint: "a component gets its input, a log, clocks and random numbers; pass anything else in its input",
    },
  );
}

export function preview2Imports(
  machine: Machine,
  wanted: readonly Import[],
): WebAssembly.Imports {
  if (wanted.length === 0) return {};
  const interfaces = new Map(Object.entries(implement(machine)));
  const imports: WebAssembly.Imports = {};
  for (const found of wanted) {
    const { module, name } = found;
    const known = interfaces.get(module.replace(/^wasi:|@.*/g, "")) ?? {};
    const otherwise = name.startsWith("[resource-drop]")
      ? (): void => undefined
      : (): never => refuseCall(found);
    const given = Object.hasOwn(known, name) ? known[name] : undefined;
    (imports[module] ??= {})[name] = given ?? otherwise;
  }
  return imports;
}
