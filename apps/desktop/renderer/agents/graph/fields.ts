/** The fields that schemas name, for forms and completion. A schema may hold anything. */
import type {
  AgentCheck,
  AgentGraph,
  AgentNode,
  JsonObject,
} from "@rotifer/engine";
import { ancestorsOf, isJsonObject } from "@rotifer/engine/presentation";

const DEEPEST = 4;

export interface SchemaField {
  name: string;
  schema: JsonObject;
  isRequired: boolean;
}

function listIn(schema: unknown, keyword: string): unknown[] {
  const value = isJsonObject(schema) && schema[keyword];
  return Array.isArray(value) ? value : [];
}

export function choicesIn(schema: unknown): unknown[] {
  return listIn(schema, "enum");
}

/** With those of each alternative, if it has any. */
export function fieldsOf(schema: unknown): SchemaField[] {
  const properties = isJsonObject(schema) && schema.properties;
  const own = Object.entries(isJsonObject(properties) ? properties : {}).map(
    ([name, field]) => ({
      name,
      schema: isJsonObject(field) ? field : {},
      isRequired: listIn(schema, "required").includes(name),
    }),
  );
  const others = [...listIn(schema, "anyOf"), ...listIn(schema, "oneOf")]
    .flatMap(fieldsOf)
    .map((field) => ({ ...field, isRequired: false }));
  return [...own, ...others].filter(
    ({ name }, place, all) =>
      all.findIndex((field) => field.name === name) === place,
  );
}

export function typeName(schema: unknown): string {
  const types = [isJsonObject(schema) && schema.type].flat();
  return types.filter((type) => typeof type === "string").join(" or ") || "any";
}

/** Something to start typing from. It leaves out what is optional. */
export function blankFor(schema: unknown): unknown {
  const [given] = [
    ...listIn(schema, "examples"),
    ...(isJsonObject(schema) && "default" in schema ? [schema.default] : []),
    ...choicesIn(schema),
  ];
  if (given !== undefined) return given;
  const blanks = {
    string: "",
    number: 0,
    integer: 0,
    boolean: false,
    array: [],
  };
  const blank = new Map<string, unknown>(Object.entries(blanks));
  return (
    blank.get(typeName(schema)) ??
    Object.fromEntries(
      fieldsOf(schema)
        .filter(({ isRequired }) => isRequired)
        .map((field) => [field.name, blankFor(field.schema)]),
    )
  );
}

export interface Completion {
  text: string;
  type: string;
}

export function memberOf(root: string, name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name)
    ? `${root}.${name}`
    : `${root}[${JSON.stringify(name)}]`;
}

function pathsIn(text: string, schema: unknown, depth = 0): Completion[] {
  const fields = depth < DEEPEST ? fieldsOf(schema) : [];
  return [
    { text, type: typeName(schema) },
    ...fields.flatMap((field) =>
      pathsIn(memberOf(text, field.name), field.schema, depth + 1),
    ),
  ];
}

/** The schema of what a node's one wire brings. */
export function arrivingAt(
  { wires }: AgentGraph,
  check: AgentCheck | undefined,
  id: string,
): unknown {
  const [wire, ...others] = wires.filter(({ to }) => to === id);
  const source =
    wire && others.length === 0 ? check?.nodes[wire.from] : undefined;
  return (wire?.port ?? "out") === "out"
    ? source?.outputSchema
    : source?.inputSchema;
}

/** What the code of a node can read, nearest first. */
export function completionsAt(
  graph: AgentGraph,
  check: AgentCheck | undefined,
  { id, kind }: AgentNode,
): Completion[] {
  const before = [...ancestorsOf(graph.wires, id)].filter((other) =>
    graph.nodes.some((node) => node.id === other && node.kind !== "input"),
  );
  const caught = before.filter((other) =>
    graph.wires.some(({ from, port }) => from === other && port === "failure"),
  );
  return [
    ...(kind === "for-each"
      ? [...pathsIn("item", {}), { text: "index", type: "integer" }]
      : []),
    ...pathsIn("input", arrivingAt(graph, check, id)),
    ...pathsIn("params", check?.inputSchema),
    ...before.flatMap((other) =>
      pathsIn(`steps.${other}`, check?.nodes[other]?.outputSchema),
    ),
    ...caught.flatMap((other) =>
      ["message", "kind", "code"].map((key) => ({
        text: `errors.${other}.${key}`,
        type: "string",
      })),
    ),
  ];
}
