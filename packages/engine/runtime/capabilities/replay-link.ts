import { group } from "d3-array";
import { failure, type Failure } from "../failure.ts";
import { sortedJson } from "../json.ts";
import { checkDeclared, type Declaration } from "./access.ts";
import {
  describeRequest,
  recordedForm,
  type HostAnswer,
  type HostRequest,
  type RecordedCall,
} from "./host-calls.ts";
import type { Delivery, HostLink } from "./host-link.ts";

export interface Replay extends Declaration {
  calls: readonly RecordedCall[];
}

function keyOf(request: HostRequest): string {
  return sortedJson(recordedForm(request));
}

/** Answers from a recording, and from nothing else. */
export class ReplayLink implements HostLink {
  /** The calls that the run has used. */
  readonly used: RecordedCall[] = [];
  readonly #replay: Replay;
  readonly #unused: Map<string, RecordedCall[]>;
  readonly #waiting = new Map<number, { answer: HostAnswer; due: number }>();

  constructor(replay: Replay) {
    this.#replay = replay;
    this.#unused = group(replay.calls, ({ request }) => keyOf(request));
  }

  /** Requests that are alike get their replies in turn. A file or variable keeps its last. */
  #find(request: HostRequest): RecordedCall | undefined {
    const alike = this.#unused.get(keyOf(request)) ?? [];
    const call =
      request.type === "fetch" || alike.length > 1 ? alike.shift() : alike[0];
    if (call) this.used.push(call);
    return call;
  }

  #missing(request: HostRequest): Failure {
    const { gene } = this.#replay;
    return (
      checkDeclared(this.#replay, request) ??
      failure(
        "not-recorded",
        `${gene} wants ${describeRequest(request)}, which was not recorded`,
        {
          hint: `record its cases with \`rotifer record ${gene}\`, or with Record in the window`,
        },
      )
    );
  }

  ask(_id: number, request: HostRequest): HostAnswer {
    return this.#find(request)?.reply ?? { stop: this.#missing(request) };
  }

  start(id: number, request: HostRequest, now: number): void {
    const call = this.#find(request);
    const after = call?.reply ? (call.afterMicroseconds ?? 0) : Infinity;
    this.#waiting.set(id, {
      answer: call?.reply ?? { stop: this.#missing(request) },
      due: call ? now + after : now,
    });
  }

  /** A reply that never came is missing only once nothing else is left to wait for. */
  take(now: number, until: number): Delivery | undefined {
    const [first] = [...this.#waiting].sort(
      ([, one], [, other]) => one.due - other.due || 0,
    );
    if (!first || first[1].due > until) return undefined;
    const [id, { answer, due }] = first;
    this.#waiting.delete(id);
    return {
      id,
      answer,
      at: Math.max(now + 1, Number.isFinite(due) ? due : 0),
    };
  }

  abandon(id: number): void {
    this.#waiting.delete(id);
  }
}
