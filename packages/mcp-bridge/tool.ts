/** How a tool is declared. */
import type { Tool as Listing } from "@modelcontextprotocol/sdk/types.js";
import {
  catalogue,
  describeIssue,
  fail,
  isJsonObject,
  type InputOf,
  type JsonObject,
  type OperationName,
  type OutputOf,
} from "@rotifer/engine";
import { z } from "zod";
import { parseTextProperties } from "./json-text.ts";
import type { Peer } from "./peer.ts";
import type { Places } from "./places.ts";
import type { Answer } from "./results.ts";
import type { Settings } from "./settings.ts";

/** The names of the properties of the object at a place in a tool's arguments. */
function keysAt(schema: unknown, path: (string | number)[]): string[] {
  if (!isJsonObject(schema)) return [];
  const properties = isJsonObject(schema.properties) ? schema.properties : {};
  const [step, ...rest] = path;
  if (step === undefined) return Object.keys(properties);
  return keysAt(
    typeof step === "number" ? schema.items : properties[step],
    rest,
  );
}

/** What only a person may do. No tool can name one of these. */
type PersonOnly = Extract<
  OperationName,
  | `secret.${string}`
  | `members.${string}`
  | "account.use"
  | "account.join"
  | "grant.give"
  | "grant.revoke"
  | "grant.dismiss"
  | "recording.share"
  | "package.add"
  | "install.fork"
  | "gene.createRival"
  | "usage.set"
  | "api.add"
  | "api.remove"
  | "offer.set"
  | "suite.push"
  | "model.set"
  | "agent.answer"
  | "activity.clear"
  | "activity.setBounds"
  | "activity.tryRivals"
>;
export type ToolOperation = Exclude<OperationName, PersonOnly>;

/** One call of a tool, which may perform the operations in `Uses`. */
export interface Call<Uses extends OperationName = ToolOperation> {
  perform: <Name extends Uses>(
    name: Name,
    input: InputOf<Name>,
  ) => Promise<OutputOf<Name>>;
  /** Asks the person to grant a gene what it declares. Gives why not, unless they did. */
  askForGrant: (gene: string) => Promise<string | undefined>;
  places: Places;
  peer: Peer;
  settings: Settings;
}

export interface Tool {
  name: string;
  describe(): Listing;
  run(args: JsonObject, call: Call): Promise<Answer>;
}

export interface Declaration<
  Uses extends ToolOperation,
  Input extends z.ZodRawShape,
  Output extends z.ZodRawShape,
> {
  name: string;
  title: string;
  description: string;
  /** Its annotations follow from what the catalogue says of these. */
  uses: Uses[];
  /** Whether it can replace something of the user's, and not only add. */
  replaces?: boolean;
  /** Whether a second, equal call has effects of its own. */
  repeats?: boolean;
  /** `project_root` is added to it. */
  input: Input;
  /** Whatever `run` gives beyond this is left out. */
  output: Output;
  run(
    args: z.output<z.ZodObject<Input>> & { project_root?: string },
    call: Call<NoInfer<Uses>>,
  ): Promise<z.input<z.ZodObject<NoInfer<Output>>>>;
}

const ProjectRoot = z
  .string()
  .optional()
  .describe("The folder of another project. Usually left out.");

function toJsonSchema(
  schema: z.ZodType,
  io: "input" | "output",
): Listing["inputSchema"] {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ jsonSchema }) {
      // zod bounds every integer, which tells a model nothing and costs it tokens.
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER)
        delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER)
        delete jsonSchema.maximum;
    },
  });
  // It is given only object schemas, whose properties zod writes as objects.
  return json as Listing["inputSchema"];
}

export function tool<
  Uses extends ToolOperation,
  Input extends z.ZodRawShape,
  Output extends z.ZodRawShape,
>(declaration: Declaration<Uses, Input, Output>): Tool {
  const {
    name,
    title,
    description,
    uses,
    replaces = false,
    repeats = false,
  } = declaration;
  const input = z.strictObject({
    ...declaration.input,
    project_root: ProjectRoot,
  });
  const output = z.object(declaration.output);
  const effects = uses.map((operation) => catalogue[operation].effect);
  let listing: Listing | undefined;
  const describe = (): Listing =>
    (listing ??= {
      name,
      title,
      description,
      inputSchema: toJsonSchema(input, "input"),
      outputSchema: toJsonSchema(output, "output"),
      annotations: {
        readOnlyHint: effects.every(
          (effect) => effect === "reads" || effect === "consults",
        ),
        destructiveHint: replaces,
        idempotentHint: !repeats,
        openWorldHint:
          effects.includes("reaches") || effects.includes("consults"),
      },
    });
  return {
    name,
    describe,
    async run(args, call) {
      const parsed = input.safeParse(
        parseTextProperties(args, describe().inputSchema),
        {
          reportInput: true,
        },
      );
      if (!parsed.success) {
        const { text, path } = describeIssue(parsed.error);
        const holder = path.slice(0, -1);
        const inner = keysAt(describe().inputSchema, holder);
        const takes =
          holder.length > 0 && inner.length > 0
            ? `the keys there are ${inner.join(", ")}`
            : `${name} takes ${Object.keys(input.shape).join(", ")}`;
        fail("bad-argument", text, {
          hint: `${takes}; correct the call and make it again`,
        });
      }
      // The compiler cannot see through the spread of a generic shape.
      const checked = parsed.data as Parameters<typeof declaration.run>[0];
      return { value: output.parse(await declaration.run(checked, call)) };
    },
  };
}
