/** WASI preview 1, with no files, sockets, arguments or environment. */
import { Fd } from "../guest/contract.ts";
import type { CallIo } from "./call-io.ts";
import type { GuestMemory } from "./guest-memory.ts";

const Errno = { ok: 0, badFd: 8, invalid: 28, noSystem: 52, pipe: 70 } as const;
const REALTIME_CLOCK = 0;
const CHARACTER_DEVICE = 2;
const CLOCK_EVENT = 0;
const ABSOLUTE_TIME = 1;
const Bytes = { fdstat: 24, subscription: 48, event: 32 } as const;

/** Thrown through the module's frames by `proc_exit`. */
export class Exit {
  readonly status: number;

  constructor(status: number) {
    this.status = status;
  }
}

function isStandardStream(fd: number): boolean {
  return fd >= Fd.input && fd <= Fd.log;
}

/** Nanoseconds until a subscription is due. Our streams are always ready. */
function waitFor(subscription: DataView, io: CallIo): number {
  if (subscription.getUint8(8) !== CLOCK_EVENT) return 0;
  const time = subscription.getBigUint64(24, true);
  if (!(subscription.getUint16(40, true) & ABSOLUTE_TIME)) return Number(time);
  const isRealtime = subscription.getUint32(16, true) === REALTIME_CLOCK;
  const now = isRealtime ? io.readClock() : io.readElapsed();
  return Math.max(0, Number(time - now));
}

/** The imports for one instance. `currentIo` gives the call under way. */
export function createWasi(
  memory: GuestMemory,
  currentIo: () => CallIo,
): WebAssembly.ModuleImports {
  /** Ends a call well, with its result at `out`. */
  const give = (out: number, value: number | bigint): number => {
    if (typeof value === "bigint") memory.setU64(out, value);
    else memory.setU32(out, value);
    return Errno.ok;
  };
  const noStrings = (count: number, size: number): number => {
    memory.setU32(count, 0);
    return give(size, 0);
  };

  const implemented: WebAssembly.ModuleImports = {
    args_sizes_get: noStrings,
    args_get: () => Errno.ok,
    environ_sizes_get: noStrings,
    environ_get: () => Errno.ok,
    sched_yield: () => Errno.ok,
    fd_prestat_get: () => Errno.badFd,
    fd_close: (fd: number) => (isStandardStream(fd) ? Errno.ok : Errno.badFd),
    fd_seek: (fd: number) => (isStandardStream(fd) ? Errno.pipe : Errno.badFd),

    fd_fdstat_get(fd: number, out: number): number {
      if (!isStandardStream(fd)) return Errno.badFd;
      memory.bytes(out, Bytes.fdstat).fill(0).set([CHARACTER_DEVICE]);
      return Errno.ok;
    },

    fd_read(fd: number, iovecs: number, count: number, out: number): number {
      if (fd !== Fd.input && fd !== Fd.control) return Errno.badFd;
      let total = 0;
      for (let place = 0; place < count; place++) {
        total += currentIo().read(fd, memory.iovec(iovecs, place));
      }
      return give(out, total);
    },

    fd_write(fd: number, iovecs: number, count: number, out: number): number {
      let total = 0;
      for (let place = 0; place < count; place++) {
        const buffer = memory.iovec(iovecs, place);
        if (!currentIo().write(fd, buffer)) return Errno.badFd;
        total += buffer.length;
      }
      return give(out, total);
    },

    clock_res_get: (_id: number, out: number) => give(out, 1000n),

    clock_time_get(id: number, _precision: bigint, out: number): number {
      const io = currentIo();
      const now = id === REALTIME_CLOCK ? io.readClock() : io.readElapsed();
      return give(out, now);
    },

    random_get(pointer: number, length: number): number {
      currentIo().fillRandom(memory.bytes(pointer, length));
      return Errno.ok;
    },

    /** Waits for the subscription that is due first, and reports that one. */
    poll_oneoff(list: number, event: number, count: number, out: number) {
      let first: { subscription: DataView; wait: number } | undefined;
      for (let place = 0; place < count; place++) {
        const pointer = list + place * Bytes.subscription;
        const subscription = memory.view(pointer, Bytes.subscription);
        const wait = waitFor(subscription, currentIo());
        if (!first || wait < first.wait) first = { subscription, wait };
      }
      if (!first) return Errno.invalid;
      const userData = first.subscription.getBigUint64(0, true);
      const type = first.subscription.getUint8(8);
      currentIo().sleep(first.wait);
      memory.bytes(event, Bytes.event).fill(0).set([type], 10);
      memory.setU64(event, userData);
      return give(out, 1);
    },

    proc_exit(status: number): never {
      throw new Exit(status);
    },
  };

  const unsupported = (): number => Errno.noSystem;
  return new Proxy(implemented, {
    get: (known, name: string) =>
      Object.hasOwn(known, name) ? known[name] : unsupported,
  });
}
