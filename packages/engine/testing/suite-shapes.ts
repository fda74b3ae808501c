/** What the schemas of a suite's genes say that its cases hold. */
import { z } from "zod";
import {
  choicesOf,
  propertiesOf,
  requiredOf,
  standalone,
  typesOf,
} from "../agents/schema-shapes.ts";
import type { Gene } from "../project/genes.ts";
import type { JsonObject } from "../runtime/json.ts";

const Types = z
  .array(z.string())
  .optional()
  .describe("JSON Schema's names. Absent if any type is allowed.");

const Shape = z.object({
  types: Types,
  fields: z.array(
    z.object({ name: z.string(), types: Types, required: z.boolean() }),
  ),
});
export type Shape = z.infer<typeof Shape>;

export const SuiteShapes = z.object({ input: Shape, output: Shape });
export type SuiteShapes = z.infer<typeof SuiteShapes>;

/** A suite's file, and the genes that run on it. */
export interface SuiteTarget {
  path: string;
  genes: Gene[];
}

function alternatives(schema: JsonObject): JsonObject[] {
  return choicesOf(schema)?.flatMap(alternatives) ?? [schema];
}

/** A schema that names no type has no say against one that does. */
function typesAmong(schemas: JsonObject[]): string[] | undefined {
  const types = new Set(
    schemas.flatMap(alternatives).flatMap((schema) => typesOf(schema) ?? []),
  );
  if (types.has("number")) types.delete("integer");
  return types.size > 0 ? [...types] : undefined;
}

function shapeOf(genes: Gene[], side: "inputSchema" | "outputSchema"): Shape {
  const schemas = genes.flatMap(({ phenotype }) =>
    alternatives(standalone(phenotype[side])),
  );
  const objects = schemas.filter((schema) => propertiesOf(schema).size > 0);
  const properties = objects.map(propertiesOf);
  const names = new Set(properties.flatMap((some) => [...some.keys()]));
  return {
    types: typesAmong(schemas) ?? (names.size > 0 ? ["object"] : undefined),
    fields: [...names].map((name) => ({
      name,
      types: typesAmong(properties.flatMap((some) => [some.get(name) ?? {}])),
      required: objects.every((schema) => requiredOf(schema).includes(name)),
    })),
  };
}

export function shapesOf(genes: Gene[]): SuiteShapes {
  return {
    input: shapeOf(genes, "inputSchema"),
    output: shapeOf(genes, "outputSchema"),
  };
}
