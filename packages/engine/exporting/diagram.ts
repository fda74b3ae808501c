/** An agent as a Mermaid flowchart. */
import { shorten } from "../presentation/preview.ts";
import type { AgentNode, NodeKind } from "../runtime/graph/model.ts";
import { portOf } from "../runtime/graph/topology.ts";
import { oneLine } from "./markdown.ts";
import type { AgentPart } from "./served/parts.ts";

const MOST_LABEL = 80;

const SHAPES: Partial<Record<NodeKind, [string, string]>> = {
  input: ["([", "])"],
  output: ["([", "])"],
  cond: ["{", "}"],
  agent: ["[[", "]]"],
  "for-each": ["[[", "]]"],
  "ask-user": ["[/", "/]"],
  "ask-model": ["[/", "/]"],
};

/** Even between quotes, Mermaid acts on markup, Markdown, icons and directives. */
function label(given: string): string {
  return shorten(oneLine(given), MOST_LABEL).replace(
    /[^\p{L}\p{N} .,_-]|^-|(?<=^\d+)\.|(?<![a-z\d])_|_(?![a-z\d])/giu,
    (character) => `#${character.codePointAt(0)};`,
  );
}

function workOf(node: AgentNode, { servants }: AgentPart): string {
  const servant = Object.hasOwn(servants, node.id)
    ? servants[node.id]
    : undefined;
  if (servant) {
    const who =
      "agent" in servant
        ? `agent ${servant.agent}`
        : servant.genes.join(" or ");
    if (node.kind === "champion") return `champion ${who}`;
    return node.kind === "for-each" ? `for each, ${who}` : who;
  }
  if (node.kind === "cond") return node.condition ?? "";
  if (node.kind === "merge") return `merge, ${node.strategy}`;
  return node.kind.replace("-", " the ");
}

export function diagramOf(agent: AgentPart): string {
  // An id such as "end" is a word of Mermaid's own.
  const ids = new Map(agent.nodes.map(({ id }, place) => [id, `n${place}`]));
  const nodes = agent.nodes.map((node) => {
    const [open, close] = SHAPES[node.kind] ?? ["[", "]"];
    const lines = new Set([node.label?.trim() || node.id, workOf(node, agent)]);
    return `${ids.get(node.id)}${open}"${[...lines].map(label).join("<br>")}"${close}`;
  });
  const wires = agent.wires.map((wire) => {
    const port = portOf(wire);
    const arrow = port === "failure" || wire.waits ? "-.->" : "-->";
    return `${ids.get(wire.from)} ${arrow}${port === "out" ? "" : `|${port}|`} ${ids.get(wire.to)}`;
  });
  return ["flowchart TD", ...nodes, ...wires].join("\n  ");
}
