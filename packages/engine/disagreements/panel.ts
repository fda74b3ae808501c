/** The rivals of a search, and the putting of inputs to them. */
import { LRUCache } from "lru-cache";
import { shorten } from "../presentation/preview.ts";
import { schemaOf } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import type { Replay } from "../runtime/capabilities/replay-link.ts";
import { RotiferError } from "../runtime/failure.ts";
import type { Limits } from "../runtime/limits.ts";
import { callGene, pinnedConditions } from "../runtime/sandbox/call-gene.ts";
import type { SchemaText } from "../runtime/sandbox/jobs.ts";
import type { Contestant } from "../testing/run-case.ts";
import type { Answer } from "./report.ts";

/** A few hundredths of a second. An endless loop costs this, and not a case's whole fuel. */
const FIRST_ALLOWANCE = 1e8;
const ALLOWANCE_GROWTH = 4;
const MESSAGE_LENGTH = 400;
const REMEMBERED_BYTES = 32e6;

export interface Rival extends Contestant {
  world: Replay;
}

export interface Reply extends Answer {
  gene: string;
  fuel: number;
  /** It ran out of its allowance, and might have finished with a case's whole fuel. */
  isCutShort: boolean;
}

/** Those under which the Arena would run the input as a shared case. */
export interface Conditions {
  seed: number;
  limits: Limits;
}

interface Seat extends Rival {
  limits: Limits;
  outputSchema: SchemaText;
}

export class Panel {
  readonly #workspace: Workspace;
  readonly #conditions: Conditions;
  readonly #seats: Seat[];
  /** Only saves time: a run depends on nothing but its key here. */
  readonly #replies = new LRUCache<string, Reply>({
    maxSize: REMEMBERED_BYTES,
    sizeCalculation: (reply, key) => key.length + JSON.stringify(reply).length,
  });

  constructor(workspace: Workspace, rivals: Rival[], conditions: Conditions) {
    this.#workspace = workspace;
    this.#conditions = conditions;
    const fuel = Math.min(conditions.limits.fuel, FIRST_ALLOWANCE);
    this.#seats = rivals.map((rival) => ({
      ...rival,
      limits: { ...conditions.limits, fuel },
      outputSchema: schemaOf(rival.gene, "outputSchema"),
    }));
  }

  /** The replies of every rival, or only of those named, in the rivals' order. */
  ask(input: unknown, only?: readonly string[]): Promise<Reply[]> {
    return Promise.all(
      this.#seats
        .filter(({ gene }) => only?.includes(gene.name) ?? true)
        .map((seat) => this.#run(seat, input, seat.limits)),
    );
  }

  /** Like `ask`, with all the fuel of a case for those that need it. */
  async askInFull(input: unknown): Promise<Reply[]> {
    const { limits } = this.#conditions;
    return Promise.all(
      this.#seats.map(async (seat) => {
        const first = await this.#run(seat, input, seat.limits);
        if (!first.isCutShort) return first;
        const reply = await this.#run(seat, input, limits);
        // It is slow rather than stuck, and gets more from now on.
        if (reply.outcome === "ok" || reply.outcome === "refused") {
          const fuel = Math.min(reply.fuel * ALLOWANCE_GROWTH, limits.fuel);
          seat.limits = { ...limits, fuel };
        }
        return reply;
      }),
    );
  }

  async #run(seat: Seat, input: unknown, limits: Limits): Promise<Reply> {
    const { gene, artifact, world, outputSchema } = seat;
    const key = `${gene.name} ${limits.fuel} ${JSON.stringify(input)}`;
    const known = this.#replies.get(key);
    if (known) return known;
    const { pool, signal } = this.#workspace;
    const run = await callGene(
      pool,
      {
        artifact,
        input,
        limits,
        waits: false,
        world,
        outputSchema,
        ...pinnedConditions(this.#conditions.seed),
      },
      { signal, background: true },
    );
    const cost = { gene: gene.name, fuel: run.fuel, isCutShort: false };
    let reply: Reply = { ...cost, outcome: "ok", output: run.output };
    if (!run.ok) {
      const { kind, reason, message, location } = run.error;
      // These say nothing about the gene.
      if (["cancelled", "crashed", "internal"].includes(reason))
        throw new RotiferError(run.error);
      reply = {
        ...cost,
        outcome: kind,
        message: shorten(message, MESSAGE_LENGTH),
        location,
        isCutShort:
          kind === "out-of-fuel" && limits.fuel < this.#conditions.limits.fuel,
      };
    }
    this.#replies.set(key, reply);
    return reply;
  }
}
