/** The text of an agent's file. */
import {
  findNodeAtLocation,
  parseTree,
  stripComments,
  type Edit as TextEdit,
  type JSONPath,
} from "jsonc-parser";
import { isDeepStrictEqual } from "node:util";
import { editMember } from "../project/json-edits.ts";
import {
  checkKeysDiffer,
  formatJson,
  parseJson,
  parseJsonAs,
  type JsonSource,
} from "../project/json-files.ts";
import { AgentGraph } from "../runtime/graph/model.ts";
import { isJsonObject } from "../runtime/json.ts";

export function parseGraph(source: JsonSource): AgentGraph {
  const graph = parseJsonAs(
    AgentGraph,
    source,
    "an agent has nodes and wires, as docs/reference/agent-graphs.md describes; the file has been left as it is",
  );
  checkKeysDiffer(source);
  return graph;
}

type Edit = [path: JSONPath, value: unknown];

function editsBetween(old: unknown, value: unknown, path: JSONPath): Edit[] {
  if (isDeepStrictEqual(old, value)) return [];
  if (isJsonObject(old) && isJsonObject(value)) {
    return Object.keys({ ...old, ...value }).flatMap((key) =>
      editsBetween(old[key], value[key], [...path, key]),
    );
  }
  if (!Array.isArray(old) || !Array.isArray(value)) return [[path, value]];
  // Items that are gone are taken out, so that the rest stay by their comments.
  const kept = [...(old as unknown[])];
  const edits: Edit[] = [];
  for (let place = 0; place < Math.max(kept.length, value.length); place++) {
    while (
      kept.length > value.length &&
      place < kept.length &&
      !isDeepStrictEqual(kept[place], value[place])
    ) {
      edits.push([[...path, place], undefined]);
      kept.splice(place, 1);
    }
    edits.push(...editsBetween(kept[place], value[place], [...path, place]));
  }
  return edits;
}

/** jsonc-parser's `applyEdits` would copy the text for each. */
function replaceAll(text: string, edits: TextEdit[]): string {
  let end = 0;
  const parts = edits
    .toSorted((one, other) => one.offset - other.offset)
    .map(({ offset, length, content }) => {
      const kept = text.slice(end, offset);
      end = offset + length;
      return kept + content;
    });
  return parts.join("") + text.slice(end);
}

/** A file keeps its line ends, and one with comments is edited in place. */
export function formatGraph(graph: AgentGraph, old?: JsonSource): string {
  const text = formatJson(graph);
  if (!old) return text;
  const edits = editsBetween(parseJson(old), JSON.parse(text), []);
  if (edits.length === 0) return old.text;
  const eol = old.text.includes("\r\n") ? "\r\n" : "\n";
  if (stripComments(old.text, " ") === old.text)
    return text.replaceAll("\n", eol);
  // Each edit parses the whole text, so plain values are all replaced at once, if no item has moved.
  const hasMoves = edits.some(([path]) => typeof path.at(-1) === "number");
  const tree = hasMoves ? undefined : parseTree(old.text);
  const atOnce: TextEdit[] = [];
  const inTurn: Edit[] = [];
  for (const [path, value] of edits) {
    const node = tree && findNodeAtLocation(tree, path);
    if (node && value !== undefined && typeof value !== "object") {
      const { offset, length } = node;
      atOnce.push({ offset, length, content: JSON.stringify(value) });
    } else inTurn.push([path, value]);
  }
  return inTurn.reduce(
    (edited, [path, value]) => editMember(edited, path, value),
    replaceAll(old.text, atOnce),
  );
}
