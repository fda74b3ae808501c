/** The `rotifer`, `rotifer.net`, `rotifer.kv` and `rotifer.env` imports, for one call. */
import * as z from "zod/mini";
import { CALL_FUEL } from "../../capabilities/host-calls.ts";
import { Fd } from "../../guest/contract.ts";
import { MIB } from "../../limits.ts";
import { sha256 } from "../../sha256.ts";
import type { ROTIFER_IMPORTS } from "../../wasm/interface.ts";
import type { CallIo } from "../call-io.ts";
import type { Machine } from "../machine.ts";
import { netFetch } from "./net-fetch.ts";
import { Code } from "./result-codes.ts";

type Imports = {
  [Module in keyof typeof ROTIFER_IMPORTS]: Record<
    keyof (typeof ROTIFER_IMPORTS)[Module],
    (...values: number[]) => number | bigint | void
  >;
};

const LOG_PREFIXES = ["debug: ", "", "warning: "];
const StoreLimit = { keys: 256, valueBytes: 64 * 1024, bytes: 4 * MIB };

/** What the meter charges for copying. */
const BYTES_PER_FUEL = 8;

const Variable = z.object({ value: z.nullable(z.string()) });

function contextValue({ setting }: CallIo, key: string): unknown {
  switch (key) {
    case "agent_id":
      return "local";
    case "timestamp":
      return setting.clock;
    case "trace_id":
      return sha256(setting.seed).slice(0, 32);
    case "permissions":
      return { allowed_domains: setting.access?.hosts ?? [] };
    case "binding_extensions":
      return {};
    default:
      return undefined;
  }
}

export function rotiferImports(machine: Machine): Imports {
  const { memory } = machine;
  const store = new Map<string, Buffer>();
  /** A response that did not fit, which the same request gets without a second call. */
  let held: { request: string; response: string } | undefined;

  /** Work that the host does on a module's behalf is paid for before it is done. */
  const take = (pointer: number, length: number): Buffer => {
    const bytes = memory.bytes(pointer, length);
    machine.spend(Math.floor(bytes.length / BYTES_PER_FUEL));
    return Buffer.from(bytes);
  };
  const give = (value: string | Buffer, out: number, room: number): number => {
    const bytes = typeof value === "string" ? Buffer.from(value) : value;
    if (bytes.length > room >>> 0) return Code.bufferTooSmall;
    machine.spend(Math.floor(bytes.length / BYTES_PER_FUEL));
    memory.bytes(out, bytes.length).set(bytes);
    return bytes.length;
  };
  /** For the calls that never reach the host's channel, which charges the others. */
  const takeKey = (pointer: number, length: number): string => {
    machine.spend(CALL_FUEL.env);
    return take(pointer, length).toString("latin1");
  };
  const log = (prefix: string, pointer: number, length: number): void => {
    const line = [
      Buffer.from(prefix),
      take(pointer, length),
      Buffer.from("\n"),
    ];
    machine.io.write(Fd.log, Buffer.concat(line));
  };

  return {
    env: { log: (pointer, length) => log("", pointer, length) },

    rotifer: {
      log: (level, pointer, length) =>
        log(LOG_PREFIXES[level] ?? "error: ", pointer, length),
      readContext(pointer, length, out, room) {
        const value = contextValue(machine.io, takeKey(pointer, length));
        return value === undefined ? 0 : give(JSON.stringify(value), out, room);
      },
      remainingBudget: () => BigInt(machine.fuelLeft),
      logicalTimestamp: () => BigInt(machine.io.setting.clock),
    },

    "rotifer.net": {
      fetch(pointer, length, out, room) {
        const request = take(pointer, length).toString();
        const response =
          held?.request === request
            ? held.response
            : netFetch(machine.io, request);
        held = undefined;
        if (typeof response === "number") return response;
        const result = give(response, out, room);
        if (result === Code.bufferTooSmall) held = { request, response };
        return result;
      },
    },

    "rotifer.kv": {
      put(keyPointer, keyLength, pointer, length) {
        const key = takeKey(keyPointer, keyLength);
        if (length >>> 0 > StoreLimit.valueBytes) return Code.valueTooLarge;
        const others = [...store].filter(([other]) => other !== key);
        const bytes = others.reduce(
          (sum, [other, value]) => sum + other.length + value.length,
          key.length + length,
        );
        if (others.length >= StoreLimit.keys || bytes > StoreLimit.bytes)
          return Code.quotaExceeded;
        store.set(key, take(pointer, length));
        return 0;
      },
      get: (pointer, length, out, room) =>
        give(store.get(takeKey(pointer, length)) ?? "", out, room),
      del(pointer, length) {
        store.delete(takeKey(pointer, length));
        return 0;
      },
    },

    "rotifer.env": {
      read(pointer, length, out, room) {
        const { io } = machine;
        const name = take(pointer, length).toString();
        const { variables = [], credentials = [] } = io.setting.access ?? {};
        const isNamed = (one: { name: string }): boolean => one.name === name;
        // As in `process.env`, a name that is not declared is simply unset.
        if (!variables.some(isNamed)) {
          machine.spend(CALL_FUEL.env);
          return credentials.some(isNamed) ? Code.permissionDenied : 0;
        }
        const reply = io.callHost({ ask: { type: "env", name } }, name.length);
        return give(Variable.parse(JSON.parse(reply)).value ?? "", out, room);
      },
    },
  };
}
