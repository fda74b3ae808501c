import { capitalize } from "es-toolkit/string";
import { z } from "zod";
import { NO_ACCESS } from "../runtime/capabilities/access.ts";
import { normaliseHost } from "../runtime/capabilities/hosts.ts";
import { isJsonObject } from "../runtime/json.ts";
import { JsonSchema } from "./json-values.ts";
import { Domain } from "./names.ts";

export const PHENOTYPE_FILE = "phenotype.json";

export const Fidelity = z.enum(["Wrapped", "Hybrid", "Native"]);

const MOST_CACHE_SECONDS = 3600;

const Host = z
  .string()
  .refine(
    normaliseHost,
    "must be a host alone, such as api.example.com, *.example.com or localhost:8080",
  );

export const VariableName = z
  .string()
  .regex(
    /^[A-Za-z_]\w{0,199}$/,
    "must be letters, digits and _, such as API_KEY",
  );

const Network = z.looseObject({
  allowedDomains: z
    .array(Host)
    .default([])
    .describe("Such as api.example.com or *.example.com."),
  maxTimeoutMs: z
    .number()
    .nonnegative()
    .max(2 ** 31 - 1)
    .default(NO_ACCESS.maxTimeoutMs),
  maxResponseBytes: z
    .number()
    .nonnegative()
    .default(NO_ACCESS.maxResponseBytes),
  maxRequestsPerMin: z
    .number()
    .nonnegative()
    .default(NO_ACCESS.maxRequestsPerMin),
  cacheSeconds: z.number().nonnegative().max(MOST_CACHE_SECONDS).optional(),
});

/** A variable is a secret unless it says that it is not. */
const Variable = z.union(
  [
    VariableName,
    z.looseObject({ name: VariableName, secret: z.boolean().optional() }),
  ],
  'must be a name, or {"name": …, "secret": false}',
);

const Dependency = z.looseObject({
  credentials: z.array(VariableName).default([]),
  domains: z.array(Host).nullish(),
});

const TIME_FORMS = "must be an ISO 8601 time, or milliseconds since 1970";

/** `Date.parse` reads other forms too, but in the machine's own time zone. */
function isIsoTime(text: string): boolean {
  return /^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(Date.parse(text));
}

const CreatedAt = z.union(
  [z.number(), z.string().refine(isIsoTime, TIME_FORMS)],
  TIME_FORMS,
);

/** True asks for a schema to be inferred. Once it has been, its fingerprint stands here. */
const Mark = z.union([z.boolean(), z.string()]).optional();

const Inferred = z.union(
  [z.boolean(), z.strictObject({ inputSchema: Mark, outputSchema: Mark })],
  "must be true, to infer both schemas from the types",
);

/** A phenotype that asks for its schemas to be inferred need not have them yet. */
export function withBlankSchemas(value: unknown): unknown {
  return isJsonObject(value) && value.inferred === true
    ? {
        ...value,
        inputSchema: value.inputSchema ?? {},
        outputSchema: value.outputSchema ?? {},
      }
    : value;
}

/** The fields that we act on. Any others are kept as they are. */
export const Phenotype = z
  .looseObject({
    domain: Domain.describe(
      "The job that it does. Genes of one domain are rivals.",
    ),
    version: z
      .string()
      .regex(/^\d+\.\d+\.\d+(-[a-zA-Z0-9.]+)?$/, "must look like 1.0.0"),
    inputSchema: JsonSchema.describe(
      "The JSON Schema that every input must fit.",
    ),
    outputSchema: JsonSchema.describe(
      "The JSON Schema that every output must fit.",
    ),
    inferred: Inferred.nullish(),
    fidelity: z
      .preprocess(
        (word) => (typeof word === "string" ? capitalize(word) : word),
        Fidelity,
      )
      .default("Wrapped"),
    description: z
      .string()
      .nullish()
      .describe("What it does. Assistants choose a tool by this."),
    author: z.string().nullish(),
    createdAt: CreatedAt.nullish(),
    dependencies: z.array(z.string()).nullish(),
    regulatoryTags: z.array(z.string()).nullish(),
    sources: z.array(z.string()).nullish(),
    network: Network.nullish().describe(
      "The hosts that it may ask to reach, and the limits.",
    ),
    externalDependencies: z
      .array(Dependency)
      .nullish()
      .describe(
        "Secrets that go into request headers, and that it cannot read.",
      ),
    env: z
      .array(Variable)
      .nullish()
      .describe("The variables that it may ask to read from process.env."),
    fileSystem: z
      .strictObject({
        read: z.array(
          z
            .string()
            .min(1)
            .refine((path) => !path.includes("\0"), "must be a path"),
        ),
      })
      .nullish()
      .describe("The files and folders that it may ask to read."),
  })
  .superRefine(({ env, externalDependencies }, context) => {
    env?.forEach((variable, place) => {
      const name = typeof variable === "string" ? variable : variable.name;
      if (
        !externalDependencies?.some(({ credentials }) =>
          credentials.includes(name),
        )
      )
        return;
      const message =
        "is also among the credentials; a secret is either readable or for headers only";
      context.addIssue({ code: "custom", path: ["env", place], message });
    });
  });

export type Phenotype = z.infer<typeof Phenotype>;

/** Whether its schemas came from types, be they its own or a rival's. */
export function hasTypedSchemas({ inferred }: Phenotype): boolean {
  return inferred !== undefined && inferred !== null;
}

/**
 * The keys that a new gene takes from a rival. Its schemas never follow its own
 * types, but inputs must be made up for them as they are for the rival.
 */
export function rivalKeys(
  rival: Phenotype,
): Pick<Phenotype, "inputSchema" | "outputSchema" | "inferred"> {
  const { inputSchema, outputSchema } = rival;
  const mark = hasTypedSchemas(rival) && { inferred: false };
  return { inputSchema, outputSchema, ...mark };
}
