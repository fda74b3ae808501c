/** What has become of each node so far, and what that means for the others. */
import type { Failure } from "../failure.ts";
import type { Scope } from "./evaluate.ts";
import type { AgentNode, Port, Wire } from "./model.ts";
import type { Arrival } from "./perform.ts";
import { isReport } from "./report.ts";
import { isRace, portOf, type Topology } from "./topology.ts";

export interface Settled {
  /** The port that it left by. Without one, none of its wires carries anything. */
  port?: Port;
  value?: unknown;
  /** Its own failure, or without a port, one before it that nothing caught. */
  error?: Failure;
  /** The nodes whose values it took. */
  sources?: string[];
  /** The nodes that it only waited for. */
  waited?: string[];
  /** The nodes whose choice of another port left it out. */
  skippedBy?: string[];
}

export type Readiness = "waiting" | { skip: Settled } | { start: Arrival };

export class Flow {
  /** In the order in which they settled. */
  readonly settled = new Map<string, Settled>();
  readonly #topology: Topology;
  readonly #params: unknown;

  constructor(topology: Topology, params: unknown) {
    this.#topology = topology;
    this.#params = params;
  }

  #carries(wire: Wire): boolean {
    return this.settled.get(wire.from)?.port === portOf(wire);
  }

  /** These nodes, and every node whose value went into them, until the `wanted` are among them. */
  #lineage(ids: string[], withWaited = false, wanted?: string[]): Set<string> {
    const found = new Set(ids);
    for (const id of found) {
      if (wanted?.every((one) => found.has(one))) break;
      const { sources = [], waited = [] } = this.settled.get(id) ?? {};
      for (const source of sources) found.add(source);
      if (withWaited) for (const source of waited) found.add(source);
    }
    return found;
  }

  #arrival(wires: Wire[]): Arrival {
    const branches = wires.map(({ from }) => ({
      from,
      value: this.settled.get(from)?.value,
    }));
    const input =
      branches.length > 1
        ? Object.fromEntries(branches.map(({ from, value }) => [from, value]))
        : (branches[0]?.value ?? null);
    return { input, branches };
  }

  /** The wire that has won a race, if that is known yet. */
  #winner(node: AgentNode, wires: Wire[]): Wire | undefined {
    const contender = wires.find(
      (wire) =>
        this.#carries(wire) ||
        (node.strategy === "first" && !this.settled.has(wire.from)),
    );
    return contender && this.#carries(contender) ? contender : undefined;
  }

  readinessOf(node: AgentNode): Readiness {
    if (node.kind === "input")
      return { start: { input: this.#params, branches: [] } };
    const awaited = this.#topology.waitsOf(node.id).map(({ from }) => from);
    if (!awaited.every((id) => this.settled.has(id))) return "waiting";
    const readiness = this.#readinessByWires(node);
    if (readiness === "waiting" || "skip" in readiness) return readiness;
    // An approval that failed has approved nothing, even if a fallback caught that.
    const skippedBy = awaited.filter((id) => this.settled.get(id)?.error);
    if (skippedBy.length > 0) return { skip: { skippedBy } };
    const waited = awaited.filter((id) => this.settled.get(id)?.port);
    return { start: { ...readiness.start, waited } };
  }

  #readinessByWires(node: AgentNode): Readiness {
    const wires = this.#topology.into(node.id);
    const winner = isRace(node) && this.#winner(node, wires);
    if (winner) return { start: this.#arrival([winner]) };
    // From the end, since branches tend to settle in their order.
    if (wires.findLast(({ from }) => !this.settled.has(from))) return "waiting";

    const live = wires.filter((wire) => this.#carries(wire));
    if (isReport(node)) return { start: this.#arrival(live) };
    // With nothing but waits, it runs if one of those nodes did.
    if (wires.length === 0) {
      const runs = this.#topology
        .waitsOf(node.id)
        .some(({ from }) => this.settled.get(from)?.port);
      return runs ? { start: this.#arrival([]) } : { skip: { skippedBy: [] } };
    }
    const dead = wires
      .filter((wire) => !this.#carries(wire))
      .map(({ from }) => ({ from, ...this.settled.get(from) }));
    const error = dead.find(({ port, error }) => error && !port)?.error;
    if (error) {
      return isRace(node)
        ? { start: { input: null, branches: [], error } }
        : { skip: { error } };
    }

    // A choice that some live wire has come through is being joined, not obeyed.
    const behindLive =
      dead.length > 0 && this.#lineage(live.map(({ from }) => from));
    const skippedBy = dead
      .flatMap(({ from, skippedBy = [from] }) => skippedBy)
      .filter((id) => behindLive && !behindLive.has(id));
    const runs =
      live.length > 0 && (node.kind === "merge" || skippedBy.length === 0);
    return runs
      ? { start: this.#arrival(live) }
      : { skip: { skippedBy: [...new Set(skippedBy)] } };
  }

  /** Only what led to a node is in its scope, so no race with other branches shows. */
  scopeOf({ input, branches, waited = [] }: Arrival, wanted?: string[]): Scope {
    const scope: Scope = { params: this.#params, input, steps: {}, errors: {} };
    const sources = [...branches.map(({ from }) => from), ...waited];
    for (const id of this.#lineage(sources, true, wanted)) {
      const { value, error } = this.settled.get(id) ?? {};
      if (!error) {
        scope.steps[id] = value;
        continue;
      }
      const { kind, code, message, details } = error;
      scope.errors[id] = { kind, code, message, details };
    }
    return scope;
  }

  /** The first failure that a wire has brought straight to this node. */
  failureInto(id: string): { node: string; error: Failure } | undefined {
    for (const { from } of this.#topology
      .into(id)
      .filter((wire) => this.#carries(wire))) {
      const error = this.settled.get(from)?.error;
      if (error) return { node: from, error };
    }
    return undefined;
  }

  result(resultNode: string | undefined): unknown {
    if (resultNode !== undefined)
      return this.settled.get(resultNode)?.value ?? null;
    const ends = this.#topology.order.filter(({ id }) => {
      const port = this.settled.get(id)?.port;
      return port && !this.#topology.isWired(id, port);
    });
    // A condition with a bare port only lets the run end, if there is another result.
    const results = ends.filter(({ kind }) => kind !== "cond");
    const wires = (results.length > 0 ? results : ends).map(({ id }) => ({
      from: id,
      to: id,
    }));
    return this.#arrival(wires).input;
  }
}
