/**
 * An agent as its file holds it. Nothing here has a default, so that saving
 * adds nothing, and whatever an unfinished graph may lack is optional.
 */
import { z } from "zod";
import { isJsonObject, type JsonObject } from "../json.ts";

const MOST_NODES = 2000;
const MOST_WIRES = 10_000;
const MOST_CONCURRENCY = 32;

const NodeId = z
  .string()
  .regex(
    /^(?!__proto__$)[A-Za-z_]\w{0,99}$/,
    "must be letters, digits and _, and not start with a digit",
  );

const Schema = z
  .unknown()
  .refine(isJsonObject, "must be a JSON Schema, which is an object")
  // The refinement has checked it; `z.custom` could not be published as JSON Schema.
  .meta({ type: "object" }) as z.ZodType<JsonObject, JsonObject>;

const Expression = z
  .string()
  .describe("JavaScript over params, steps.<id>, errors.<id> and input.");
const Template = z.string().describe("Text with {{expressions}} in it.");

const Mapping = z
  .union(
    [z.string(), z.record(z.string(), z.string())],
    "must be an expression, or an object of expressions as strings",
  )
  .describe(
    "The node's input, in place of what its wire brings: one expression, or one for each field (a.b nests). A value with {{ in it is a template.",
  );
export type Mapping = z.infer<typeof Mapping>;

const flag = (description: string): z.ZodOptional<z.ZodBoolean> =>
  z.boolean().optional().describe(description);

const placed = {
  label: z.string().optional(),
  reportAs: z
    .string()
    .optional()
    .describe('Its name in a report, in place of its id; "" leaves it out.'),
  position: z.looseObject({ x: z.number(), y: z.number() }).optional(),
  pinned: z
    .looseObject({
      input: z.unknown().optional(),
      output: z.unknown().optional(),
    })
    .optional()
    .describe("Stands in for its input or output, in a run that asks for it."),
};
const mapped = { map: Mapping.optional(), ...placed };

const CallSettings = z.object({
  map: Mapping.optional(),
  refuseEmpty: flag(
    "A mapped field that is empty fails the node, or is left out if it reads a parameter or step that is absent.",
  ),
  outputPath: z
    .string()
    .optional()
    .describe("Keeps only this field of the output (a.b nests), or null."),
  continueOnError: flag("A call that fails gives null."),
});
export type CallSettings = z.infer<typeof CallSettings>;
const calling = { ...CallSettings.shape, ...placed };

const ContentPart = z.looseObject({
  type: z.enum(["text", "image"]),
  value: Template.describe("An image is a data: URL in base64."),
});
export type ContentPart = z.infer<typeof ContentPart>;

const gene = { kind: z.literal("gene"), gene: z.string().optional() };
const champion = { kind: z.literal("champion"), domain: z.string().optional() };
const agent = { kind: z.literal("agent"), agent: z.string().optional() };
const pool = {
  kind: z.literal("pool"),
  domain: z.string().optional(),
  genes: z
    .array(z.string())
    .optional()
    .describe("In place of all the admitted genes of a domain."),
};

/** Something that takes an input and gives an output. */
const Callee = z.discriminatedUnion("kind", [
  z.looseObject(gene),
  z.looseObject(champion),
  z.looseObject(agent),
  z.looseObject(pool),
]);
export type Callee = z.infer<typeof Callee>;

export const MERGE_STRATEGIES = [
  "first",
  "fastest",
  "concat",
  "merge",
] as const;
export type MergeStrategy = (typeof MERGE_STRATEGIES)[number];

const id = NodeId;

export const AgentNode = z.discriminatedUnion("kind", [
  z.looseObject({ id, kind: z.literal("input"), ...placed }),
  z.looseObject({
    id,
    kind: z.literal("output"),
    partial: z
      .boolean()
      .optional()
      .describe(
        "A failure wired to it still fails the run, which also gives the output.",
      ),
    report: flag("Gives the run's status and every step's result."),
    ...mapped,
  }),
  z.looseObject({ id, ...gene, ...calling }),
  z.looseObject({ id, ...champion, ...calling }),
  z.looseObject({ id, ...agent, ...calling }),
  z.looseObject({ id, ...pool, ...calling }),
  z.looseObject({
    id,
    kind: z.literal("transform"),
    expression: Expression.optional(),
    ...placed,
  }),
  z.looseObject({
    id,
    kind: z.literal("cond"),
    condition: Expression.optional(),
    lenient: flag("A condition that throws is false."),
    verdict: flag("Gives true or false, in place of its input."),
    ...placed,
  }),
  z.looseObject({
    id,
    kind: z.literal("merge"),
    strategy: z
      .enum(MERGE_STRATEGIES)
      .describe("Branches count in the order of their wires."),
    ...placed,
  }),
  z.looseObject({
    id,
    kind: z.literal("for-each"),
    items: Expression.optional().describe("Without it, the node's input."),
    run: Callee.optional(),
    concurrency: z.int().min(1).max(MOST_CONCURRENCY).optional(),
    maxItems: z.int().min(1).optional(),
    lenient: flag("Items that throw, or are no array, count as none."),
    tryAll: flag("Every item is tried before a failure fails the node."),
    ...calling,
    map: Mapping.optional().describe("For each item; it sees item and index."),
  }),
  z.looseObject({
    id,
    kind: z.literal("ask-model"),
    prompt: Template.optional(),
    system: Template.optional(),
    content: z.array(ContentPart).optional().describe("Follows the prompt."),
    reply: z
      .enum(["text", "json"])
      .optional()
      .describe(
        "Without a schema, gives the bare text, or the JSON in it if it has any.",
      ),
    maxTokens: z.int().min(1).max(1_000_000).optional(),
    schema: Schema.optional().describe(
      "Asks for JSON that fits it. Without one, the output is {text}.",
    ),
    ...placed,
  }),
  z.looseObject({
    id,
    kind: z.literal("ask-user"),
    message: Template.optional(),
    schema: Schema.optional().describe(
      "A form, whose answers are the output. Without one, the input passes on once approved.",
    ),
    approvals: z
      .array(z.string())
      .optional()
      .describe("Fields of the form in which anything but a yes declines."),
    declinedAs: z
      .enum(["aborted", "partial"])
      .optional()
      .describe("The status in a report if it is declined."),
    ...placed,
  }),
]);
export type AgentNode = z.infer<typeof AgentNode>;
export type NodeKind = AgentNode["kind"];
export type NodeOf<Kind extends NodeKind> = Extract<AgentNode, { kind: Kind }>;

export const Port = z.enum(["out", "true", "false", "failure"]);
export type Port = z.infer<typeof Port>;

export const Wire = z.looseObject({
  from: z.string(),
  port: Port.optional().describe('The output it leaves by; "out" if absent.'),
  to: z.string(),
  waits: flag(
    "Only orders the two: it brings no input, and skips nothing unless its node fails.",
  ),
});
export type Wire = z.infer<typeof Wire>;

export const Budget = z
  .strictObject({
    fuel: z.int().positive(),
    timeoutMs: z
      .number()
      .positive()
      .max(2 ** 31 - 1),
    steps: z.int().positive().max(100_000),
  })
  .describe("What a whole run may use.");
export type Budget = z.infer<typeof Budget>;

export const AgentGraph = z
  .looseObject({
    description: z.string().optional(),
    inputSchema: Schema.optional().describe("In place of the derived one."),
    budget: Budget.partial().optional(),
    nodes: z.array(AgentNode).max(MOST_NODES),
    wires: z.array(Wire).max(MOST_WIRES),
  })
  .superRefine(({ nodes }, context) => {
    const seen = new Set<string>();
    for (const [place, node] of nodes.entries()) {
      if (seen.has(node.id)) {
        context.addIssue({
          code: "custom",
          path: ["nodes", place, "id"],
          input: node.id,
          message: `two nodes have the id ${node.id}`,
        });
      }
      seen.add(node.id);
    }
  });
export type AgentGraph = z.infer<typeof AgentGraph>;
