/** Writing one expression of a node. */
import type { AgentCheck, AgentGraph, AgentNode } from "@rotifer/engine";
import type { Edit } from "./edits.ts";
import { isJsonObject } from "@rotifer/engine/presentation";
import { arrivingAt, fieldsOf, memberOf } from "./fields.ts";

export function mappedFields({ map }: AgentNode): Map<string, string> {
  const entries = Object.entries(isJsonObject(map) ? map : {});
  return new Map(entries.map(([name, text]) => [name, String(text)]));
}

/** The fields that a node with no mapping takes from its wire, as expressions. */
export function passedFields(
  graph: AgentGraph,
  check: AgentCheck | undefined,
  node: AgentNode,
): Map<string, string> {
  if (
    node.map !== undefined ||
    node.kind === "for-each" ||
    node.kind === "output"
  )
    return new Map();
  const arriving = fieldsOf(arrivingAt(graph, check, node.id)).map(
    ({ name }) => name,
  );
  return new Map(
    fieldsOf(check?.nodes[node.id]?.inputSchema)
      .filter(({ name }) => arriving.includes(name))
      .map(({ name }) => [name, memberOf("input", name)]),
  );
}

/**
 * `field` is a key of the node, or `map.<name>`. A blank field is left out of
 * the input. A mapping replaces what the wire brings, so the first one keeps
 * the fields that were passing by themselves.
 */
export function setCode(
  graph: AgentGraph,
  check: AgentCheck | undefined,
  node: AgentNode,
  field: string,
  text: string,
): Edit {
  const { id } = node;
  if (!field.startsWith("map."))
    return { type: "change", id, changes: { [field]: text || undefined } };
  const name = field.slice("map.".length);
  const fields = new Map([
    ...passedFields(graph, check, node),
    ...mappedFields(node),
  ]);
  if (text === "") fields.delete(name);
  else fields.set(name, text);
  const map = fields.size > 0 ? Object.fromEntries(fields) : undefined;
  return { type: "change", id, changes: { map } };
}
