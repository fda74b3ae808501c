/** From an id as someone wrote it to an operation. A near name is only ever suggested. */
import { fail } from "../runtime/failure.ts";
import type { ApiCatalogue, ApiOperation } from "./api.ts";

const MOST_NEAR = 5;
const MOST_COMPARED = 200;
const LEAST_LIKENESS = 0.4;

export type Lookup =
  | {
      operation: ApiOperation;
      /** Whether its id differs from the one asked for, in case or separators. */
      corrected: boolean;
    }
  | { operation?: undefined; near: string[] };

function bare(id: string): string {
  return id.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function pairsOf(id: string): Set<string> {
  const text = bare(id.slice(0, MOST_COMPARED));
  return new Set(
    Array.from({ length: text.length - 1 }, (_, at) => text.slice(at, at + 2)),
  );
}

/** By the pairs of letters that they share, which forgives a missing prefix as well as a slip. */
function nearIds(operations: readonly ApiOperation[], asked: string): string[] {
  const wanted = pairsOf(asked);
  return operations
    .map(({ id }) => {
      const pairs = pairsOf(id);
      const shared = [...wanted].filter((pair) => pairs.has(pair)).length;
      return { id, likeness: shared / (0.8 * wanted.size + 0.2 * pairs.size) };
    })
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((one, other) => other.likeness - one.likeness)
    .slice(0, MOST_NEAR)
    .map(({ id }) => id);
}

export function findOperation(
  { operations }: Pick<ApiCatalogue, "operations">,
  asked: string,
): Lookup {
  const exact = operations.find(({ id }) => id === asked);
  if (exact) return { operation: exact, corrected: false };
  const wanted = bare(asked);
  const written = operations.filter(
    ({ definition }) => definition.operationId === asked,
  );
  const alike =
    written.length > 0
      ? written
      : operations.filter(({ id }) => bare(id) === wanted);
  if (alike[0] && alike.length === 1)
    return { operation: alike[0], corrected: true };
  return {
    near: alike[0]
      ? alike.slice(0, MOST_NEAR).map(({ id }) => id)
      : nearIds(operations, asked),
  };
}

/** Fails unless every id names an operation. */
export function requireOperations(
  catalogue: ApiCatalogue,
  ids: readonly string[],
): ApiOperation[] {
  const found = ids.map((id) => {
    const lookup = findOperation(catalogue, id);
    if (lookup.operation) return lookup.operation;
    return fail("not-found", `there is no operation ${JSON.stringify(id)}`, {
      hint: lookup.near[0]
        ? `near names: ${lookup.near.join(", ")}`
        : "`rotifer api list` shows the operations",
    });
  });
  return [...new Set(found)];
}
