/** OpenAPI documents, and the genes that are made of their operations. */
import { z } from "zod";
import {
  AddedApi,
  addedApis,
  Choices,
  setAddedApi,
} from "../openapi/added-apis.ts";
import type { ApiCatalogue, ApiOperation } from "../openapi/api.ts";
import { baseAddressOf, parseAddress } from "../openapi/base-address.ts";
import { checkAuth } from "../openapi/credentials.ts";
import {
  mapInTurns,
  OperationSummary,
  summaryOf,
} from "../openapi/describe-operations.ts";
import { Endpoint, endpointOf } from "../openapi/endpoint-schemas.ts";
import { findOperation, requireOperations } from "../openapi/find-operation.ts";
import { geneFor, type OperationGene } from "../openapi/gene-files.ts";
import {
  importGene,
  ImportStatus,
  importStatusOf,
} from "../openapi/import-genes.ts";
import { loadApis, sourceOf, type Reader } from "../openapi/load-apis.ts";
import { presetNamed, PRESETS } from "../openapi/presets.ts";
import { shownSource } from "../openapi/reading/job.ts";
import { matchingOperations } from "../presentation/api-search.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, fail, RotiferError } from "../runtime/failure.ts";
import { operation, type Context } from "./operation.ts";

const Source = z
  .string()
  .min(1)
  .describe("A file, an address or a preset's name.");

const Documents = z.strictObject({
  documents: z
    .array(Source)
    .max(100)
    .default([])
    .describe("With none, Rocket.Chat's."),
  refresh: z
    .boolean()
    .optional()
    .describe("Download even what was downloaded within a day."),
});

const Warnings = z.array(z.string());

const Imported = z.object({
  operation: z.string(),
  gene: z.string(),
  status: ImportStatus.describe(
    '"kept" is a gene that was edited, and is left alone.',
  ),
});

const Variable = z.object({
  name: z.string(),
  kind: z.enum(["header", "secret", "plain"]),
  description: z.string(),
  optional: z.boolean().optional(),
});

function readerOf(context: Context): Reader {
  return context.hasProject ? context.open() : context;
}

function addressWarnings(
  { operations: [first] }: ApiCatalogue,
  { user }: Reader,
): string[] {
  try {
    const note = first && baseAddressOf(first, user).note;
    return note ? [note] : [];
  } catch (error) {
    const { message, hint } = expectedFailure(error);
    return [`${message}: ${hint}`];
  }
}

/** The gene, or why this operation alone cannot have one. */
function prepare(
  { user, project }: Workspace,
  chosen: ApiOperation,
  maySkip: boolean,
): OperationGene | { operation: string; reason: string } {
  try {
    const gene = geneFor(chosen, user);
    importStatusOf(project, gene);
    return gene;
  } catch (error) {
    const found = expectedFailure(error);
    if (found.reason === "bad-argument") throw error;
    if (maySkip) return { operation: chosen.id, reason: found.message };
    const message = `${chosen.id} cannot be imported: ${found.message}`;
    throw new RotiferError({ ...found, message });
  }
}

export const openApiOperations = {
  "api.list": operation({
    description:
      "The OpenAPI documents that the user has added, and the presets.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({
      added: z.array(AddedApi),
      presets: z.array(z.object({ name: z.string(), title: z.string() })),
    }),
    run: (_input, { user }) => ({
      added: addedApis(user),
      presets: PRESETS.map(({ name, title }) => ({ name, title })),
    }),
  }),

  "api.add": operation({
    description:
      "Read an OpenAPI document and remember it, with these choices. Assistants may then use its address.",
    effect: "reaches",
    input: z.strictObject({ source: Source, ...Choices.shape }),
    output: AddedApi.extend({ operations: z.int(), warnings: Warnings }),
    async run({ source: named, ...given }, context) {
      const reader = readerOf(context);
      const source = sourceOf(reader, named);
      if (given.server !== undefined) parseAddress(given.server, "the server");
      const catalogue = await loadApis(reader, [source], {
        ...given,
        refresh: true,
        afresh: true,
      });
      catalogue.documents.forEach(checkAuth);
      const title =
        presetNamed(source)?.title ?? catalogue.documents[0]?.title ?? source;
      const added = { source, title, ...given };
      setAddedApi(context.user, source, added);
      return {
        ...added,
        operations: catalogue.operations.length,
        warnings: [
          ...catalogue.warnings,
          ...addressWarnings(catalogue, reader),
        ],
      };
    },
  }),

  "api.remove": operation({
    description: "Forget an added document. Its genes stay.",
    effect: "writes",
    input: z.strictObject({ source: Source }),
    output: z.object({ source: z.string() }),
    run({ source: named }, context) {
      const source = sourceOf(readerOf(context), named);
      if (!addedApis(context.user).some((one) => one.source === source)) {
        fail("not-found", `${shownSource(source)} has not been added`, {
          hint: "`rotifer api documents` shows those that have",
        });
      }
      setAddedApi(context.user, source);
      return { source };
    },
  }),

  "api.operations": operation({
    description:
      "The operations of OpenAPI documents, each with the reason if it cannot be imported.",
    effect: "reaches",
    input: Documents.extend({ search: z.string().default("") }),
    output: z.object({
      operations: z.array(OperationSummary),
      warnings: Warnings,
    }),
    async run({ documents, refresh, search }, context) {
      const { operations, warnings } = await loadApis(
        readerOf(context),
        documents,
        { refresh },
      );
      const found = matchingOperations(operations, search);
      return {
        operations: await mapInTurns(found, context.signal, summaryOf),
        warnings,
      };
    },
  }),

  "api.schemas": operation({
    description:
      "What some operations take and give. An id that names none is never guessed at.",
    effect: "reaches",
    input: Documents.extend({
      operations: z.array(z.string()).min(1).max(100),
    }),
    output: z.object({
      endpoints: z.record(z.string(), Endpoint),
      corrected: z.record(z.string(), z.string()),
      unmatched: z.array(
        z.object({ asked: z.string(), near: z.array(z.string()) }),
      ),
      warnings: Warnings,
    }),
    async run({ documents, refresh, operations }, context) {
      const catalogue = await loadApis(readerOf(context), documents, {
        refresh,
      });
      const endpoints = new Map<string, Endpoint>();
      const corrected = new Map<string, string>();
      const unmatched: { asked: string; near: string[] }[] = [];
      await mapInTurns([...new Set(operations)], context.signal, (asked) => {
        const found = findOperation(catalogue, asked);
        if (!found.operation)
          return void unmatched.push({ asked, near: found.near });
        endpoints.set(found.operation.id, endpointOf(found.operation));
        if (found.corrected) corrected.set(asked, found.operation.id);
      });
      return {
        endpoints: Object.fromEntries(endpoints),
        corrected: Object.fromEntries(corrected),
        unmatched,
        warnings: catalogue.warnings,
      };
    },
  }),

  "api.import": operation({
    description:
      "Make a gene of each of these operations, or of none if one cannot have it. A gene that was edited is kept.",
    effect: "reaches",
    input: Documents.extend({
      operations: z
        .union([z.array(z.string()).min(1), z.literal("all")])
        .describe('With "all", those that cannot be imported are skipped.'),
      ...Choices.shape,
    }),
    output: z.object({
      genes: z.array(Imported),
      skipped: z.array(z.object({ operation: z.string(), reason: z.string() })),
      addresses: z.array(
        z.object({ variable: z.string(), address: z.string() }),
      ),
      variables: z.array(Variable),
      warnings: Warnings,
    }),
    async run({ documents, operations, ...options }, context) {
      const workspace = context.open();
      const { signal, onProgress } = workspace;
      const catalogue = await loadApis(workspace, documents, options);
      const isAll = operations === "all";
      const chosen = isAll
        ? catalogue.operations
        : requireOperations(catalogue, operations);
      const prepared = await mapInTurns(chosen, signal, (one) =>
        prepare(workspace, one, isAll),
      );
      const ready = prepared.filter((one) => "files" in one);
      const genes = await mapInTurns(ready, signal, (gene, done) => {
        onProgress({ label: "Importing", done, total: ready.length });
        const status = importGene(workspace, gene);
        return { operation: gene.origin.operation, gene: gene.name, status };
      });
      const origins = ready.map(({ origin }) => origin);
      const addresses = new Map(
        origins.map((one) => [one.addressVariable, one.address]),
      );
      const variables = origins.flatMap((one) => one.variables);
      return {
        genes,
        skipped: prepared.filter((one) => "reason" in one),
        addresses: [...addresses].map(([variable, address]) => ({
          variable,
          address,
        })),
        variables: [
          ...new Map(variables.map((one) => [one.name, one])).values(),
        ],
        warnings: [
          ...new Set([
            ...catalogue.warnings,
            ...ready.flatMap(({ notes }) => notes),
          ]),
        ],
      };
    },
  }),
};
