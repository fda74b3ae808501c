import { rollup } from "d3-array";
import type { JsonObject } from "../runtime/json.ts";
import {
  either,
  objectSchema,
  propertiesOf,
  requiredOf,
  typesOf,
} from "./schema-shapes.ts";

interface Use {
  node: string;
  schema: JsonObject;
  /** Whether every run gets to the node, and fails if the node does. */
  isCertain: boolean;
}

/** An agent's input schema, gathered from what its nodes take from the input. */
export class DerivedInput {
  readonly #uses: Use[] = [];
  readonly #mentioned = new Set<string>();

  add(use: Use): void {
    this.#uses.push(use);
  }

  /** A field that some code reads, in a way that tells nothing of its type. */
  mention(key: string): void {
    this.#mentioned.add(key);
  }

  /** For callers and their forms. */
  get schema(): JsonObject {
    const uses = this.#uses;
    const whole = either(uses.map(({ schema }) => schema));
    const fields = rollup(
      uses.flatMap(({ schema }) => [...propertiesOf(schema)]),
      (all) => all.map(([, field]) => field),
      ([key]) => key,
    );
    const unlisted = [...this.#mentioned].filter((key) => !fields.has(key));
    const isOneShape = uses.every(
      ({ schema }) => JSON.stringify(schema) === JSON.stringify(whole),
    );
    if (unlisted.length === 0 && (isOneShape || fields.size === 0))
      return whole;

    const needs = (node: string, key: string): boolean =>
      uses.some(
        (use) => use.node === node && requiredOf(use.schema).includes(key),
      );
    const required = uses.flatMap(({ schema, isCertain }) =>
      requiredOf(schema).filter(
        (key) => isCertain || uses.every(({ node }) => needs(node, key)),
      ),
    );
    const properties = [...fields].map(([key, schemas]) => {
      const typed = schemas.filter(typesOf);
      return [key, either(typed.length > 0 ? typed : schemas)] as const;
    });
    return objectSchema(
      [...properties, ...unlisted.map((key) => [key, {}] as const)],
      required,
    );
  }

  /** The fields and types without which a run is sure to fail, perhaps after it has acted. */
  get demands(): JsonObject | undefined {
    const allOf = this.#uses
      .filter(({ isCertain }) => isCertain)
      .map(({ schema }) => ({
        type: typesOf(schema),
        required: requiredOf(schema),
        properties: Object.fromEntries(
          [...propertiesOf(schema)].map(([key, field]) => [
            key,
            { type: typesOf(field) },
          ]),
        ),
      }))
      .filter(({ type, required }) => type ?? required.length > 0);
    return allOf.length > 0 ? { allOf } : undefined;
  }
}
