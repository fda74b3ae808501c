import { shake256 } from "@noble/hashes/sha3.js";
import * as z from "zod/mini";
import { NO_ACCESS, type Access } from "../capabilities/access.ts";
import { GuestMessage, HostChannel } from "../capabilities/host-channel.ts";
import type { HostLink } from "../capabilities/host-link.ts";
import { ReplayLink } from "../capabilities/replay-link.ts";
import { RotiferError, type Failure } from "../failure.ts";
import { Fd, GUEST_FAILURES, type GuestReport } from "../guest/contract.ts";
import { tryParseAs } from "../json.ts";
import { MIB, outOfTime, tooLarge, type Limits } from "../limits.ts";
import type { DeclaredNames, RunConditions } from "./jobs.ts";

/**
 * How far the clock moves each time it is read. It never follows the wall
 * clock, so a run can be replayed, yet a loop that waits for it does end.
 */
const TICK_NS = 1000;

const MOST_REPORT_CHARACTERS = 4000;

const Report = z.object({
  reason: z.enum(GUEST_FAILURES),
  message: z.string(),
  stack: z.string(),
  call: z.catch(z.optional(z.int()), undefined),
});

const ControlMessage = z.union([
  z.object({ report: Report }),
  z.literal("declared"),
  GuestMessage,
]);

export function shortened(report: GuestReport): GuestReport {
  if (report.message.length <= MOST_REPORT_CHARACTERS) return report;
  // Cutting between words leaves no part of a secret, which could not be recognised.
  const start = report.message.slice(
    0,
    report.message.lastIndexOf(" ", MOST_REPORT_CHARACTERS) + 1,
  );
  return {
    ...report,
    message: `${start}… (and ${report.message.length - start.length} more characters)`,
  };
}

export interface CallSetting extends RunConditions {
  input: string;
  limits: Limits;
  waits: boolean;
  /** What the gene declares, where it declares anything. */
  access?: Access;
}

export interface CallServices {
  link?: HostLink;
  declared?: DeclaredNames;
  onLog?(text: string): void;
}

/** The whole outside world, as one call sees it. */
export class CallIo {
  /** Whether the code has seen or done anything that differs between runs. */
  touchedWorld = false;
  report: GuestReport | undefined;
  /** There from the first host call on. */
  host: HostChannel | undefined;
  /** The last failure that a module was told of only by its code. */
  lastFailed: { code: number; failure: Failure } | undefined;
  readonly setting: CallSetting;

  readonly #services: CallServices;
  /** By descriptor. */
  readonly #unread = new Map<number, Uint8Array>();
  #output: Buffer[] = [];
  #outputBytes = 0;
  #printsToLog = false;
  #logBytes = 0;
  #elapsedNs = 0;
  #randomDraws = 0;
  #logDecoder: TextDecoder | undefined;

  constructor(setting: CallSetting, services: CallServices = {}) {
    this.#services = services;
    this.setting = setting;
    this.#unread.set(Fd.input, Buffer.from(setting.input));
  }

  get output(): string {
    const [only] = this.#output;
    return (
      only && this.#output.length === 1 ? only : Buffer.concat(this.#output)
    ).toString();
  }

  /** Fills `into` with what is left to read; gives the number of bytes. */
  read(fd: number, into: Uint8Array): number {
    const unread = this.#unread.get(fd);
    if (!unread) return 0;
    if (unread.length <= into.length) {
      into.set(unread);
      this.#unread.delete(fd);
      return unread.length;
    }
    into.set(unread.subarray(0, into.length));
    this.#unread.set(fd, unread.subarray(into.length));
    return into.length;
  }

  /** For a module that is handed its input and returns its output: stdin is empty, and stdout is its log. */
  useExpress(): void {
    this.#unread.delete(Fd.input);
    this.#printsToLog = true;
  }

  addOutput(bytes: Uint8Array): void {
    const { limits } = this.setting;
    this.#outputBytes += bytes.length;
    if (this.#outputBytes > limits.outputMiB * MIB) {
      throw new RotiferError(tooLarge("output", limits));
    }
    if (bytes.length > 0) this.#output.push(Buffer.from(bytes));
  }

  /** Gives the reply as JSON text. `size` is that of the message. */
  callHost(message: GuestMessage, size: number): string {
    this.touchedWorld = true;
    this.host ??= this.#openHost();
    return this.host.handle(message, size);
  }

  /** False when there is no such descriptor. */
  write(fd: number, bytes: Uint8Array): boolean {
    const { limits } = this.setting;
    switch (fd) {
      case Fd.output:
        if (this.#printsToLog) return this.write(Fd.log, bytes);
        this.addOutput(bytes);
        return true;
      case Fd.log:
        this.touchedWorld = true;
        this.#logBytes += bytes.length;
        if (this.#logBytes > limits.logMiB * MIB) {
          throw new RotiferError(tooLarge("log", limits));
        }
        this.#logDecoder ??= new TextDecoder();
        if (bytes.length > 0) {
          this.#services.onLog?.(
            this.#logDecoder.decode(bytes, { stream: true }),
          );
        }
        return true;
      case Fd.control:
        return this.#control(bytes);
      default:
        return false;
    }
  }

  #control(bytes: Uint8Array): boolean {
    const { limits } = this.setting;
    const { declared } = this.#services;
    if (bytes.length > limits.outputMiB * MIB) {
      throw new RotiferError(tooLarge("output", limits));
    }
    const message = tryParseAs(ControlMessage, Buffer.from(bytes).toString());
    if (message === undefined) return false;
    if (message === "declared") {
      this.#unread.set(
        Fd.control,
        Buffer.from(
          JSON.stringify(declared ?? { variables: [], credentials: [] }),
        ),
      );
    } else if ("report" in message) {
      this.report = shortened(message.report);
    } else {
      this.#unread.set(
        Fd.control,
        Buffer.from(this.callHost(message, bytes.length)),
      );
    }
    return true;
  }

  #openHost(): HostChannel {
    const link =
      this.#services.link ??
      new ReplayLink({ gene: "the gene", access: NO_ACCESS, calls: [] });
    const now = (): number => Math.floor(this.#elapsedNs / 1000);
    const advanceTo = (microseconds: number): void =>
      this.#advance((microseconds - now()) * 1000);
    return new HostChannel(link, { now, advanceTo });
  }

  /** Nanoseconds since the run began. */
  readElapsed(): bigint {
    this.touchedWorld = true;
    this.#elapsedNs += TICK_NS;
    return BigInt(this.#elapsedNs);
  }

  /** Nanoseconds since the epoch. */
  readClock(): bigint {
    return BigInt(this.setting.clock) * 1_000_000n + this.readElapsed();
  }

  /** Time that is skipped counts against the limit as if it had passed. */
  #advance(nanoseconds: number): void {
    const { limits } = this.setting;
    this.touchedWorld = true;
    this.#elapsedNs += nanoseconds;
    if (this.#elapsedNs / 1e6 > limits.timeoutMs) {
      throw new RotiferError(outOfTime(limits));
    }
  }

  sleep(nanoseconds: number): void {
    this.#advance(nanoseconds);
    if (!this.setting.waits) return;
    const nobodyWakes = new Int32Array(new SharedArrayBuffer(4));
    Atomics.wait(nobodyWakes, 0, 0, nanoseconds / 1e6);
  }

  fillRandom(into: Uint8Array): void {
    this.touchedWorld = true;
    // Electron's own crypto has no SHAKE.
    const draw = Buffer.from(`${this.#randomDraws++}:${this.setting.seed}`);
    shake256.create().update(draw).xofInto(into);
  }
}
