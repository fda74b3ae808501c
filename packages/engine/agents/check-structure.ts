/** The problems that show in a graph alone, with no schema and no gene. */
import {
  codeOf,
  portsOf,
  referencesIn,
  wireId,
} from "../presentation/agent-graphs.ts";
import type { AgentGraph, AgentNode, Wire } from "../runtime/graph/model.ts";
import { portOf, type Topology } from "../runtime/graph/topology.ts";
import type { AgentProblem } from "./reports.ts";

export function problem(
  type: AgentProblem["type"],
  message: string,
  particulars: Partial<AgentProblem> & { hint: string },
): AgentProblem {
  return { severity: "error", type, message, fits: [], ...particulars };
}

export function onWire(wire: Wire): Pick<AgentProblem, "node" | "wire"> {
  return { node: wire.to, wire: wireId(wire) };
}

const NEEDED_CODE: Partial<Record<AgentNode["kind"], string>> = {
  transform: "expression",
  cond: "condition",
  "ask-model": "prompt",
  "ask-user": "message",
};

/** Code that has a variable of its own by that name, as much code does. */
const DECLARES_ERRORS =
  /\b(?:const|let|var)\b[^=;]{0,200}\berrors\b|(?<!\.)\berrors\b[\w\s,}\])]{0,200}=>/;

/** `seen` gathers the wires so far, by their ends. */
function wireComplaint(
  topology: Topology,
  wire: Wire,
  seen: Set<string>,
): string | undefined {
  const [from, to] = [topology.node(wire.from), topology.node(wire.to)];
  if (!from || !to)
    return `a wire joins ${wire.from} to ${wire.to}, but there is no node ${from ? wire.to : wire.from}`;
  if (to.kind === "input") return "no wire can lead into the input";
  const ports = portsOf(from.kind);
  if (!ports.includes(portOf(wire)))
    return `${from.id} has no port "${portOf(wire)}"; it has ${ports.join(", ") || "none"}`;
  const ends = `${from.id} ${portOf(wire)} ${to.id}`;
  if (seen.has(ends)) return `${from.id} is wired to ${to.id} twice`;
  seen.add(ends);
  return undefined;
}

function checkWires(graph: AgentGraph, topology: Topology): AgentProblem[] {
  const ordered = new Set(topology.order.map(({ id }) => id));
  const seen = new Set<string>();
  const onward = new Map<string, Set<string>>();
  const leadsTo = (from: string, to: string): boolean => {
    const found = onward.get(from) ?? topology.reach([from], "to");
    return onward.set(from, found) && found.has(to);
  };
  return graph.wires.flatMap((wire) => {
    const complaint = wireComplaint(topology, wire, seen);
    const hint = "remove the wire, or move it";
    if (complaint)
      return [problem("bad-wire", complaint, { ...onWire(wire), hint })];
    if (ordered.has(wire.from) || !leadsTo(wire.to, wire.from)) return [];
    const message = `the wire from ${wire.from} to ${wire.to} is part of a cycle`;
    return [
      problem("cycle", message, {
        ...onWire(wire),
        hint: "remove one of the cycle's wires; to repeat a step, use For each",
      }),
    ];
  });
}

function checkCode(topology: Topology, node: AgentNode): AgentProblem[] {
  const places = codeOf(node);
  const needed = NEEDED_CODE[node.kind];
  if (needed && !places.some(({ field }) => field === needed)) {
    return [
      problem("unfinished", `${node.id} has no ${needed}`, {
        node: node.id,
        field: needed,
        hint: `write its ${needed}`,
      }),
    ];
  }
  return places.flatMap((place) =>
    referencesIn(place)
      .filter(
        ({ root }) =>
          root === "steps" ||
          (root === "errors" && !DECLARES_ERRORS.test(place.text)),
      )
      .filter(({ key }) => !topology.follows(node.id, key))
      .map(({ root, key }) =>
        problem(
          "bad-expression",
          `${node.id} reads ${root}.${key}, but ${topology.node(key) ? `no wire leads from ${key} to it` : "there is no such node"}`,
          {
            node: node.id,
            field: place.field,
            hint: `it can read ${[...topology.before(node.id)].slice(0, 8).join(", ") || "no step yet"}`,
          },
        ),
      ),
  );
}

function checkEnds({ nodes }: AgentGraph): AgentProblem[] {
  const extra = ["input", "output"].flatMap((kind) =>
    nodes.filter((node) => node.kind === kind).slice(1),
  );
  const problems = extra.map(({ id, kind }) =>
    problem("unfinished", `an agent has only one ${kind} node`, {
      node: id,
      hint: `remove ${id}`,
    }),
  );
  if (nodes.some(({ kind }) => kind === "input")) return problems;
  const hint = 'add a node of the kind "input", and wire it to the first step';
  return [problem("unfinished", "the agent has no input", { hint })];
}

/** The nodes that a run can get to. */
export function reachable(graph: AgentGraph, topology: Topology): Set<string> {
  const inputs = graph.nodes.filter(({ kind }) => kind === "input");
  return topology.reach(
    inputs.map(({ id }) => id),
    "to",
  );
}

function checkReach(graph: AgentGraph, topology: Topology): AgentProblem[] {
  const reached = reachable(graph, topology);
  const needed = topology.reach(reached, "from");
  const problems = graph.nodes
    .filter(({ id }) => !reached.has(id))
    .map(({ id, kind }) =>
      problem("unreachable", `no wire leads from the input to ${id}`, {
        severity: needed.has(id) || kind === "output" ? "error" : "warning",
        node: id,
        hint: "wire it, or remove it; it does not run",
      }),
    );
  const [input] = reached;
  if (reached.size !== 1) return problems;
  const hint = "wire the input to a step";
  return [
    problem("unfinished", "the agent has no steps", { node: input, hint }),
    ...problems,
  ];
}

export function checkStructure(
  graph: AgentGraph,
  topology: Topology,
): AgentProblem[] {
  return [
    ...checkEnds(graph),
    ...checkWires(graph, topology),
    ...checkReach(graph, topology),
    ...graph.nodes.flatMap((node) => checkCode(topology, node)),
  ];
}
