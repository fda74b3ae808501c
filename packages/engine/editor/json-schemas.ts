/** JSON Schemas for what the editor completes, made from the zod schemas that read it. */
import { z } from "zod";
import { JsonSchema } from "../project/json-values.ts";
import { Fidelity, Phenotype } from "../project/phenotype.ts";
import { REFUSAL_KEY, type JsonObject } from "../runtime/json.ts";
import { SuiteFile, TestCase } from "../testing/suite.ts";
import { harmlessSchema } from "./harmless-schema.ts";

const Schema = z.record(z.string(), z.unknown());

export const EditorSchemas = z.object({
  input: Schema,
  output: Schema,
  phenotype: Schema,
  suite: Schema,
});

const A_SCHEMA = { $ref: "#/definitions/schema" };
const TYPE = {
  enum: ["object", "array", "string", "number", "integer", "boolean", "null"],
};

const keyword = (type: string, description: string): JsonObject => ({
  type,
  description,
});

/** The keywords that people write most. Any other is allowed. */
const SCHEMA_OF_SCHEMAS = {
  type: ["object", "boolean"],
  properties: {
    type: { anyOf: [TYPE, { type: "array", items: TYPE }] },
    description: keyword("string", "Shown to people and to assistants."),
    properties: {
      ...keyword("object", "The schema of each field."),
      additionalProperties: A_SCHEMA,
    },
    required: {
      ...keyword("array", "The fields that must be there."),
      items: { type: "string" },
    },
    additionalProperties: A_SCHEMA,
    items: { anyOf: [A_SCHEMA, { type: "array", items: A_SCHEMA }] },
    anyOf: { type: "array", items: A_SCHEMA },
    oneOf: { type: "array", items: A_SCHEMA },
    allOf: { type: "array", items: A_SCHEMA },
    enum: keyword("array", "The only values allowed."),
    const: { description: "The only value allowed." },
    default: { description: "What an absent value stands for." },
    examples: keyword("array", "Values that fit."),
    pattern: keyword("string", "A regular expression that the text matches."),
    format: keyword("string", "Such as date-time, email or uri."),
    minimum: keyword("number", "The least number allowed."),
    maximum: keyword("number", "The greatest number allowed."),
    minLength: keyword("integer", "The fewest characters allowed."),
    maxLength: keyword("integer", "The most characters allowed."),
    minItems: keyword("integer", "The fewest items allowed."),
    maxItems: keyword("integer", "The most items allowed."),
  },
};

/** A pattern has no flag for "in any case". The names stay, for completion. */
const FIDELITY_IN_ANY_CASE = [
  { enum: Fidelity.options },
  {
    pattern: `^(${Fidelity.options
      .join("|")
      .replace(
        /\w/g,
        (one) => `[${one.toUpperCase()}${one.toLowerCase()}]`,
      )})$`,
    patternErrorMessage: `Must be one of ${Fidelity.options.join(", ")}.`,
  },
];

/** `additions` are keywords for some of the zod schema's parts. */
function toJsonSchema(
  schema: z.ZodType,
  additions: [z.core.$ZodType, JsonObject][] = [],
): JsonObject {
  const added = new Map([[JsonSchema, A_SCHEMA], ...additions]);
  return {
    ...z.toJSONSchema(schema, {
      io: "input",
      target: "draft-7",
      unrepresentable: "any",
      override: ({ zodSchema, jsonSchema }) => {
        if (zodSchema === Fidelity) {
          delete jsonSchema.enum;
          jsonSchema.anyOf = FIDELITY_IN_ANY_CASE;
        }
        const addition = added.get(zodSchema);
        if (addition) Object.assign(jsonSchema, { allOf: [addition] });
      },
    }),
    // Without a draft named, the editor knows the keywords of them all.
    $schema: undefined,
    definitions: { schema: SCHEMA_OF_SCHEMAS },
  };
}

/** A gene whose phenotype does not load has no schemas of its own to add. */
export function editorSchemas(
  phenotype?: Phenotype,
): z.infer<typeof EditorSchemas> {
  const input = harmlessSchema(phenotype?.inputSchema);
  const output = harmlessSchema(phenotype?.outputSchema);
  const refusal = { type: "object", required: [REFUSAL_KEY] };
  const ofThisGene = {
    // The input of a case that expects a refusal is often wrong on purpose.
    if: {
      anyOf: [
        { required: ["expectedRefusal"] },
        {
          required: ["expectedOutput"],
          properties: { expectedOutput: refusal },
        },
      ],
    },
    else: {
      properties: {
        input,
        expectedOutput: output,
        expectedSubset: harmlessSchema(phenotype?.outputSchema, true),
      },
    },
  };
  return {
    input,
    output,
    phenotype: toJsonSchema(Phenotype),
    suite: toJsonSchema(SuiteFile, [[TestCase, ofThisGene]]),
  };
}
