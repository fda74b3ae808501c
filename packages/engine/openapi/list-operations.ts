/** The operations of some documents, each with an id and a gene's name of its own. */
import { geneNameFor } from "../presentation/names.ts";
import { shorten } from "../presentation/preview.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { isJsonObject, listOf, objectOf } from "../runtime/json.ts";
import { sha256 } from "../runtime/sha256.ts";
import type { ApiDocument, ApiOperation } from "./api.ts";
import { oneLine, resolved, textOf } from "./document-values.ts";

const METHODS = /^(get|put|post|delete|patch|head|options|trace)$/i;
const MOST_OPERATIONS = 20_000;
const MOST_SLUG = 60;

type Unnamed = Omit<ApiOperation, "gene" | "domain">;

function idOf(written: unknown, method: string, path: string): string {
  const id = textOf(written).replace(/[^\w-]/g, "_");
  return /[a-z\d]/i.test(id)
    ? id
    : `${method.toLowerCase()}_${path.replace(/[^a-z\d]/gi, "_")}`;
}

function operationsAt(
  document: ApiDocument,
  path: string,
  item: unknown,
): Unnamed[] {
  const pathItem = resolved(document.root, item);
  return Object.entries(pathItem).flatMap(([method, definition]) =>
    METHODS.test(method) && isJsonObject(definition)
      ? {
          id: idOf(definition.operationId, method, path),
          method: method.toUpperCase(),
          path,
          summary: shorten(
            oneLine(definition.summary) ||
              oneLine(textOf(definition.description).split("\n", 1)[0]),
            200,
          ),
          tag: shorten(oneLine(listOf(definition.tags)[0]), 100),
          deprecated: definition.deprecated === true,
          document,
          definition,
          pathItem,
        }
      : [],
  );
}

function routeOf({ document, method, path }: Unnamed): string {
  return `${document.api} ${method} ${path}`;
}

/** Gives the keys that stand for more than one value. */
function ambiguous(pairs: [key: string, value: string][]): Set<string> {
  const first = new Map(pairs);
  return new Set(
    pairs
      .filter(([key, value]) => first.get(key) !== value)
      .map(([key]) => key),
  );
}

function slugOf({ id, document }: Unnamed): string {
  return geneNameFor(document.preset?.shortId(id) ?? id);
}

function named(operations: Unnamed[]): ApiOperation[] {
  const plainName = (one: Unnamed): string =>
    `${one.document.api}-${slugOf(one)}`;
  const sharedNames = ambiguous(
    operations.map((one) => [plainName(one), routeOf(one)]),
  );
  const sharedIds = ambiguous(
    operations.map(({ id, document }) => [id, document.api]),
  );
  const written = new Set(operations.map(({ id }) => id));
  const repeats = new Map<string, number>();
  return operations.map((operation) => {
    const { api } = operation.document;
    let slug = slugOf(operation);
    // By its route, so that a name does not depend on the document's order.
    if (slug.length > MOST_SLUG || sharedNames.has(plainName(operation)))
      slug = `${slug.slice(0, MOST_SLUG).replace(/-$/, "")}-${sha256(routeOf(operation)).slice(0, 6)}`;

    const stem = sharedIds.has(operation.id)
      ? `${api}_${operation.id}`
      : operation.id;
    let repeat = repeats.get(stem) ?? 0;
    while (repeat > 0 && written.has(`${stem}_${repeat}`)) repeat++;
    repeats.set(stem, repeat + 1);
    const id = repeat > 0 ? `${stem}_${repeat}` : stem;
    return {
      ...operation,
      id,
      gene: `${api}-${slug}`,
      domain: `${api}.${slug}`,
    };
  });
}

export function listOperations(
  documents: readonly ApiDocument[],
  warn: (warning: string) => void,
): ApiOperation[] {
  const found = new Map<string, Unnamed>();
  for (const document of documents) {
    for (const [path, item] of Object.entries(objectOf(document.root.paths))) {
      if (path.startsWith("x-")) continue;
      try {
        for (const operation of operationsAt(document, path, item)) {
          // Two documents of one API may both describe an operation.
          const key = `${routeOf(operation)} ${operation.id}`;
          if (!found.has(key)) found.set(key, operation);
        }
      } catch (error) {
        warn(`${path} is left out: ${expectedFailure(error).message}`);
      }
      if (found.size > MOST_OPERATIONS) {
        fail(
          "too-large",
          `${document.title} has more than the ${MOST_OPERATIONS} operations allowed`,
          { hint: "use only a part of it" },
        );
      }
    }
  }
  return named([...found.values()]);
}
