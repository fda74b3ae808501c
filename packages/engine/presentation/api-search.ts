interface Searchable {
  id: string;
  method: string;
  path: string;
  summary: string;
  tag: string;
}

/** The operations that have every word of the search. */
export function matchingOperations<Operation extends Searchable>(
  operations: readonly Operation[],
  search: string,
): Operation[] {
  const words = search.toLowerCase().split(/\s+/);
  return operations.filter(({ id, method, path, summary, tag }) => {
    const text = `${id} ${method} ${path} ${summary} ${tag}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
