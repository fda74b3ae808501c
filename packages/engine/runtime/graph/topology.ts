import { group } from "d3-array";
import { partition } from "es-toolkit/array";
import type { AgentGraph, AgentNode, Port, Wire } from "./model.ts";

export function portOf(wire: Wire): Port {
  return wire.port ?? "out";
}

/** A merge that needs only one of its branches. */
export function isRace(node: AgentNode | undefined): boolean {
  return (
    node?.kind === "merge" &&
    (node.strategy === "first" || node.strategy === "fastest")
  );
}

/**
 * How the nodes of a graph are joined. Wires with a missing end are left out.
 * Those that only wait count for `order` and `reach`, but not for `into` and `outOf`.
 */
export class Topology {
  /** Each node after those that feed it. Nodes in or behind a cycle are absent. */
  readonly order: AgentNode[];
  readonly #nodes: Map<string, AgentNode>;
  readonly #into: Map<string, Wire[]>;
  readonly #outOf: Map<string, Wire[]>;
  readonly #waitsInto: Map<string, Wire[]>;
  readonly #waitsOutOf: Map<string, Wire[]>;
  readonly #dispensable = new Set<string>();

  constructor({ nodes, wires }: Pick<AgentGraph, "nodes" | "wires">) {
    this.#nodes = new Map(nodes.map((node) => [node.id, node]));
    const [waiting, carrying] = partition(
      wires.filter(
        ({ from, to }) => this.#nodes.has(from) && this.#nodes.has(to),
      ),
      ({ waits }) => Boolean(waits),
    );
    this.#into = group(carrying, ({ to }) => to);
    this.#outOf = group(carrying, ({ from }) => from);
    this.#waitsInto = group(waiting, ({ to }) => to);
    this.#waitsOutOf = group(waiting, ({ from }) => from);

    const unmet = new Map(
      nodes.map(({ id }) => [id, this.#all(id, "from").length]),
    );
    this.order = nodes.filter(({ id }) => unmet.get(id) === 0);
    for (const { id } of this.order) {
      for (const { to } of this.#all(id, "to")) {
        const next = this.node(to);
        unmet.set(to, (unmet.get(to) ?? 0) - 1);
        if (next && unmet.get(to) === 0) this.order.push(next);
      }
    }

    for (const { id } of this.order.toReversed()) {
      const onward = this.#all(id, "to");
      const onlyRaces = onward.every(
        ({ to, waits }) =>
          !waits && (isRace(this.node(to)) || this.#dispensable.has(to)),
      );
      if (onlyRaces && onward.some((wire) => portOf(wire) !== "failure"))
        this.#dispensable.add(id);
    }
  }

  node(id: string): AgentNode | undefined {
    return this.#nodes.get(id);
  }

  into(id: string): Wire[] {
    return this.#into.get(id) ?? [];
  }

  outOf(id: string): Wire[] {
    return this.#outOf.get(id) ?? [];
  }

  waitsOf(id: string): Wire[] {
    return this.#waitsInto.get(id) ?? [];
  }

  #all(id: string, end: "from" | "to"): Wire[] {
    return end === "to"
      ? [...this.outOf(id), ...(this.#waitsOutOf.get(id) ?? [])]
      : [...this.into(id), ...this.waitsOf(id)];
  }

  /** The nodes that a wire from this one leads to. */
  next(id: string): AgentNode[] {
    return this.#all(id, "to").flatMap(({ to }) => this.node(to) ?? []);
  }

  /** Whether `other` has settled before the node starts. It looks no further back than it must. */
  follows(id: string, other: string): boolean {
    const found = new Set([id]);
    for (const one of found) {
      for (const { from } of this.#all(one, "from")) {
        if (from === other) return true;
        found.add(from);
      }
    }
    return false;
  }

  /** The nodes that have settled before this one starts. */
  before(id: string): Set<string> {
    const sources = this.#all(id, "from").map(({ from }) => from);
    return this.reach(sources, "from");
  }

  isWired(id: string, port: Port): boolean {
    return this.outOf(id).some((wire) => portOf(wire) === port);
  }

  /** Whether all that it gives goes into races, which can do without it. */
  isDispensable(id: string): boolean {
    return this.#dispensable.has(id);
  }

  /** These nodes, and all that wires join them to in one direction. */
  reach(ids: Iterable<string>, end: "from" | "to"): Set<string> {
    const found = new Set(ids);
    for (const id of found)
      for (const wire of this.#all(id, end)) found.add(wire[end]);
    return found;
  }
}
