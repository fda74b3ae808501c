/** What the canvas and the checks both need to know about a graph. */
import { rollup } from "d3-array";
import type {
  AgentGraph,
  AgentNode,
  NodeKind,
  Port,
  Wire,
} from "../runtime/graph/model.ts";

export const NODE_TITLES: Record<NodeKind, string> = {
  input: "Input",
  output: "Output",
  gene: "Gene",
  champion: "Champion",
  agent: "Agent",
  pool: "Best of a pool",
  transform: "Transform",
  cond: "Condition",
  merge: "Merge",
  "for-each": "For each",
  "ask-model": "Ask the model",
  "ask-user": "Ask the user",
};

/** The outputs of a kind of node. Every kind but "input" has one input. */
export function portsOf(kind: NodeKind): Port[] {
  if (kind === "output") return [];
  if (kind === "input") return ["out"];
  return kind === "cond" ? ["true", "false", "failure"] : ["out", "failure"];
}

/** Wires have no id in the file; this tells one from all others. */
export function wireId({ from, port = "out", to }: Wire): string {
  return `${from}:${port}>${to}`;
}

/** What is wrong with a node's id, as the rest of a sentence about it. */
export function nodeIdProblem(id: string): string | undefined {
  if (id === "") return "must not be empty";
  if (/^[A-Za-z_]\w{0,99}$/.test(id) && id !== "__proto__") return undefined;
  return "must be letters, digits and _, and not start with a digit";
}

/** An id made from a name, such as text_slug, that is none of `taken`. */
export function freeNodeId(name: string, taken: Iterable<string>): string {
  const used = new Set([...taken, "__proto__"]);
  const base = name
    .replace(/\W+/g, "_")
    .replace(/^(?=\d|$)/, "_")
    .slice(0, 90);
  let id = base;
  for (let count = 2; used.has(id); count++) id = `${base}_${count}`;
  return id;
}

/** The nodes from which wires lead to this one. A wire to any of them would close a cycle. */
export function ancestorsOf(wires: readonly Wire[], id: string): Set<string> {
  const sources = rollup(
    wires,
    (into) => into.map(({ from }) => from),
    ({ to }) => to,
  );
  const found = new Set(sources.get(id));
  for (const ancestor of found)
    for (const source of sources.get(ancestor) ?? []) found.add(source);
  return found;
}

export interface CodePlace {
  /** The node's key that holds it, or `map.<field>`. */
  field: string;
  text: string;
  isTemplate: boolean;
}

const CODE_KEYS: Partial<Record<NodeKind, string[]>> = {
  transform: ["expression"],
  cond: ["condition"],
  "for-each": ["items"],
  "ask-model": ["prompt", "system"],
  "ask-user": ["message"],
};

const MAPPED_KINDS: NodeKind[] = [
  "output",
  "gene",
  "champion",
  "agent",
  "pool",
  "for-each",
];

export function takesMapping(kind: NodeKind): boolean {
  return MAPPED_KINDS.includes(kind);
}

/** A copy of the node with each expression and template passed through `change`. */
function changeCode(
  node: AgentNode,
  change: (place: CodePlace) => string,
): AgentNode {
  const copy = { ...node };
  for (const field of CODE_KEYS[node.kind] ?? []) {
    const text = node[field];
    if (typeof text !== "string") continue;
    const isTemplate = node.kind.startsWith("ask-");
    copy[field] = change({ field, text, isTemplate });
  }
  if (node.kind === "ask-model" && node.content)
    copy.content = node.content.map((part) => ({
      ...part,
      value: change({ field: "content", text: part.value, isTemplate: true }),
    }));
  if (!takesMapping(node.kind) || !node.map) return copy;
  const changeValue = (field: string, text: string): string =>
    change({ field, text, isTemplate: text.includes("{{") });
  copy.map =
    typeof node.map === "string"
      ? changeValue("map", node.map)
      : Object.fromEntries(
          Object.entries(node.map).map(([key, text]) => [
            key,
            changeValue(`map.${key}`, String(text)),
          ]),
        );
  return copy;
}

/** The expressions and templates of a node that are not blank. */
export function codeOf(node: AgentNode): CodePlace[] {
  const places: CodePlace[] = [];
  changeCode(node, (place) => {
    if (place.text.trim() !== "") places.push(place);
    return place.text;
  });
  return places;
}

const PLACEHOLDER = /\{\{[^]*?\}\}+/g;

/** A name of the scope with its first key, or else a string or comment to pass over. */
const REFERENCE =
  /(?<![\w$]|[^.]\.)(steps|errors|params|input)(?:\s*\??\.\s*([\w$]+)|(?:\?\.)?\[\s*["']([^"'\\]*)["']\s*\])|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?<!\S)\/\/.*/g;

export interface Reference {
  root: string;
  key: string;
}

function changeReferences(
  { text, isTemplate }: CodePlace,
  newKey: (reference: Reference) => string,
): string {
  const inCode = (code: string): string =>
    code.replace(
      REFERENCE,
      (whole, root?: string, dotted?: string, quoted?: string) => {
        const key = dotted ?? quoted;
        if (root === undefined || key === undefined) return whole;
        const at = whole.lastIndexOf(key);
        const rest = whole.slice(at + key.length);
        return whole.slice(0, at) + newKey({ root, key }) + rest;
      },
    );
  return isTemplate ? text.replace(PLACEHOLDER, inCode) : inCode(text);
}

/** Each `steps.a`, `errors.a`, `params.a` and `input.a` that the code spells out. */
export function referencesIn(place: CodePlace): Reference[] {
  const found: Reference[] = [];
  changeReferences(place, (reference) => {
    found.push(reference);
    return reference.key;
  });
  return found;
}

/** Gives nodes new ids, all at once. Wires, mappings and templates follow. */
export function renameNodes<Graph extends Pick<AgentGraph, "nodes" | "wires">>(
  graph: Graph,
  newIds: ReadonlyMap<string, string>,
): Graph {
  const renamed = (id: string): string => newIds.get(id) ?? id;
  const follow = (place: CodePlace): string =>
    changeReferences(place, ({ root, key }) =>
      root === "steps" || root === "errors" ? renamed(key) : key,
    );
  return {
    ...graph,
    nodes: graph.nodes.map((node) => ({
      ...changeCode(node, follow),
      id: renamed(node.id),
    })),
    wires: graph.wires.map((wire) => ({
      ...wire,
      from: renamed(wire.from),
      to: renamed(wire.to),
    })),
  };
}
