/** Which ports must have been taken for a node to run. */
import type { Port, Wire } from "../runtime/graph/model.ts";
import { portOf, type Topology } from "../runtime/graph/topology.ts";

type Taken = ReadonlyMap<string, Port>;

export class Choices {
  readonly #topology: Topology;
  readonly #taken = new Map<string, Taken>();

  constructor(topology: Topology) {
    this.#topology = topology;
    for (const { id, kind } of topology.order) {
      const wires = topology.into(id);
      const each = wires.map((wire) => this.#along(wire));
      const needsAll = kind === "merge" || this.anyExclusive(wires);
      const [first = new Map<string, Port>()] = each;
      const holds = ([node, port]: [string, Port]): boolean =>
        each.every((taken) => taken.get(node) === port);
      if (each.length <= 1) this.#taken.set(id, first);
      else if (needsAll) this.#taken.set(id, new Map([...first].filter(holds)));
      else this.#taken.set(id, new Map(each.flatMap((taken) => [...taken])));
    }
  }

  #along(wire: Wire): Taken {
    const taken = this.neededBy(wire.from);
    const chooses =
      portOf(wire) !== "out" || this.#topology.isWired(wire.from, "failure");
    return chooses ? new Map(taken).set(wire.from, portOf(wire)) : taken;
  }

  /** Whether no two of the wires can carry a value in the same run. */
  allExclusive(wires: readonly Wire[]): boolean {
    const each = wires.map((wire) => this.#along(wire));
    return each.every((one, place) =>
      each
        .slice(place + 1)
        .every((other) =>
          [...one].some(([node, port]) => (other.get(node) ?? port) !== port),
        ),
    );
  }

  anyExclusive(wires: readonly Wire[]): boolean {
    if (wires.length < 2) return false;
    const ports = new Map<string, Port>();
    for (const [node, port] of wires.flatMap((wire) => [
      ...this.#along(wire),
    ])) {
      if ((ports.get(node) ?? port) !== port) return true;
      ports.set(node, port);
    }
    return false;
  }

  alwaysCarries(wire: Wire): boolean {
    return this.#along(wire).size === 0;
  }

  /** The port that each choice before the node must take for it to run. */
  neededBy(id: string): ReadonlyMap<string, Port> {
    return this.#taken.get(id) ?? new Map();
  }

  /** Whether every run gets to the node, and fails if the node does. */
  isCertain(id: string): boolean {
    return (
      this.#taken.get(id)?.size === 0 &&
      !this.#topology.isWired(id, "failure") &&
      !this.#topology.isDispensable(id)
    );
  }
}
