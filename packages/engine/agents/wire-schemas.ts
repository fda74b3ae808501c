/** The schemas of what wires carry, alone and where they meet. */
import type { Wire } from "../runtime/graph/model.ts";
import { portOf, type Topology } from "../runtime/graph/topology.ts";
import type { JsonObject } from "../runtime/json.ts";
import type { Choices } from "./choices.ts";
import { mergedSchema } from "./expression-shapes.ts";
import { either, objectSchema } from "./schema-shapes.ts";

export class WireSchemas {
  /** By node. Both are filled in the order of the graph. */
  readonly arriving = new Map<string, JsonObject>();
  readonly outputs = new Map<string, JsonObject>();
  readonly #topology: Topology;
  readonly #choices: Choices;

  constructor(topology: Topology, choices: Choices) {
    this.#topology = topology;
    this.#choices = choices;
  }

  carried(wire: Wire): JsonObject {
    const side = portOf(wire) === "failure" ? this.arriving : this.outputs;
    return side.get(wire.from) ?? {};
  }

  #anyOf(wires: readonly Wire[]): JsonObject {
    const [first = {}, ...rest] = wires.map((wire) => this.carried(wire));
    return rest.every((one) => one === first)
      ? first
      : either([first, ...rest]);
  }

  join(wires: readonly Wire[]): JsonObject {
    if (this.#choices.allExclusive(wires)) return this.#anyOf(wires);
    if (this.#choices.anyExclusive(wires)) return {};
    return objectSchema(
      wires.map((wire) => [wire.from, this.carried(wire)]),
      wires.map(({ from }) => from),
    );
  }

  merged(strategy: string, wires: Wire[]): JsonObject {
    if (strategy === "concat")
      return { type: "array", items: this.#anyOf(wires) };
    if (strategy !== "merge") return this.#anyOf(wires);
    const sure = wires.filter((wire) => this.#choices.alwaysCarries(wire));
    return mergedSchema(
      wires.map((wire) => this.carried(wire)),
      sure.map((wire) => this.carried(wire)),
    );
  }

  /** The result of a graph that has no output node. */
  atEnds(): JsonObject {
    const topology = this.#topology;
    const isOpenEnded = topology.order.some(
      ({ id, kind }) =>
        kind === "cond" &&
        topology.isWired(id, "true") !== topology.isWired(id, "false"),
    );
    const ends = topology.order
      .filter(({ id, kind }) => kind !== "cond" && !topology.isWired(id, "out"))
      .filter(({ id }) => topology.into(id).length > 0)
      .map(({ id }) => ({ from: id, to: id }));
    return isOpenEnded ? {} : this.join(ends);
  }
}
