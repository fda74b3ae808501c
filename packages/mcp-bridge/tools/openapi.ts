import { catalogue, type OutputOf } from "@rotifer/engine";
import { group } from "d3-array";
import { posix } from "node:path";
import { z } from "zod";
import { ApiDocuments, confinedDocuments } from "../api-documents.ts";
import { Offset, PAGE_CHARACTERS } from "../paging.ts";
import { tool } from "../tool.ts";

type Listed = OutputOf<"api.operations">["operations"][number];

const Warnings = z.array(z.string()).optional();

function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

function entryOf({
  id,
  summary,
  method,
  path,
  deprecated,
  problem,
}: Listed): string {
  const hint = problem
    ? `cannot be used: ${problem}`
    : deprecated && "deprecated";
  return `${summary || `${method} ${path}`} → ${id}${hint ? ` (${hint})` : ""}`;
}

/** Under their documents' names, or if there is one document, under their tags. */
function guideOf(
  operations: Listed[],
  offset: number,
): { guide: string; next_offset: number | null } {
  const hasSeveral =
    new Set(operations.map(({ document }) => document)).size > 1;
  const groups = group(operations, ({ document, tag }) => {
    const file = posix.parse(document.replaceAll("\\", "/")).name;
    return hasSeveral ? file : tag || file;
  });
  const entries = [...groups].flatMap(([heading, all]) =>
    all.map((one) => ({ heading, text: entryOf(one) })),
  );
  let guide = "";
  let open: string | undefined;
  for (const [place, { heading, text }] of entries.slice(offset).entries()) {
    if (guide.length > PAGE_CHARACTERS)
      return { guide: guide.trim(), next_offset: offset + place };
    guide += heading === open ? `, ${text}` : `\n\n## ${heading}\n${text}`;
    open = heading;
  }
  return { guide: guide.trim(), next_offset: null };
}

export const getCapabilityGuide = tool({
  name: "get_capability_guide",
  title: "List an API's operations",
  description:
    "List the operations of an HTTP API, as `summary → operationId`. Then call get_endpoint_schemas for those that you need.",
  uses: ["api.operations", "api.list"],
  input: {
    openapi: ApiDocuments,
    query: z.string().optional().describe("Only those with all these words."),
    offset: Offset,
  },
  output: {
    guide: z.string(),
    total: z.int(),
    next_offset: z.int().nullable(),
    otherDocuments: z
      .array(z.string())
      .optional()
      .describe("Addresses that openapi may name."),
    warnings: Warnings,
  },
  async run({ openapi, query, offset }, { perform, places }) {
    const documents = await confinedDocuments(openapi, places);
    const { operations, warnings } = await perform("api.operations", {
      documents,
      search: query,
    });
    // One with a query may hold a token.
    const others = (await perform("api.list", {})).added
      .map(({ source }) => source)
      .filter(
        (source) =>
          /^https?:[^?]+$/.test(source) && !documents.includes(source),
      );
    return {
      ...guideOf(operations, offset),
      total: operations.length,
      otherDocuments: unlessEmpty(others),
      warnings: unlessEmpty(warnings),
    };
  },
});

export const getEndpointSchemas = tool({
  name: "get_endpoint_schemas",
  title: "Show operations' schemas",
  description:
    "The parameters, body and response of API operations. A MAP line takes any of the parameters and body fields by its name. Credentials are sent for you.",
  uses: ["api.schemas"],
  input: {
    operationIds: catalogue["api.schemas"].input.shape.operations,
    openapi: ApiDocuments,
  },
  output: {
    endpoints: z.record(
      z.string(),
      z.looseObject({ method: z.string(), path: z.string() }),
    ),
    correctedOperationIds: z.record(z.string(), z.string()).optional(),
    unmatchedOperationIds: z.array(z.string()).optional(),
    suggestions: z.record(z.string(), z.array(z.string())).optional(),
    omittedOperationIds: z
      .array(z.string())
      .optional()
      .describe("There was no room: ask again for these."),
    warnings: Warnings,
  },
  async run({ operationIds, openapi }, { perform, places }) {
    const { endpoints, corrected, unmatched, warnings } = await perform(
      "api.schemas",
      {
        documents: await confinedDocuments(openapi, places),
        operations: operationIds,
      },
    );
    const all = Object.entries(endpoints);
    let size = 0;
    const shown = all.filter(
      (entry, place) =>
        (size += JSON.stringify(entry).length) <= PAGE_CHARACTERS ||
        place === 0,
    );
    return {
      endpoints: Object.fromEntries(shown),
      correctedOperationIds: unlessEmpty(corrected),
      unmatchedOperationIds: unlessEmpty(unmatched.map(({ asked }) => asked)),
      suggestions: unlessEmpty(
        Object.fromEntries(unmatched.map(({ asked, near }) => [asked, near])),
      ),
      omittedOperationIds: unlessEmpty(
        all.slice(shown.length).map(([id]) => id),
      ),
      warnings: unlessEmpty(warnings),
    };
  },
});
