/** Answers of the registry in use. Nothing watches it, so they are asked for again on a change or a refresh. */
import type { InputOf, OperationName, OutputOf } from "@rotifer/engine";
import { useQuery } from "@tanstack/react-query";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { useSession, type Session } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { createStore, useStore } from "../state/store.ts";
import { placeIn, type RegistryPlace } from "./place.ts";

const revision = createStore(0);

export type Detail = OutputOf<"gene.detail">;

export interface RegistryAnswer<Name extends OperationName> {
  output?: OutputOf<Name>;
  failure?: ShownFailure;
}

export function refreshRegistry(): void {
  revision.set(revision.get() + 1);
}

/** After the project's genes have changed because of the registry. */
export async function catchUp(session: Session): Promise<void> {
  await session.refresh();
  refreshRegistry();
}

export function usePlace(): RegistryPlace {
  return placeIn(useStore(useSession().view));
}

/** Of the registry in use, or "embedded". */
export function useAddress(): string {
  return useOperation("account.status", {}).output?.registry ?? "the registry";
}

/** Changes whenever the registry's answers may have. Undefined until it is known whom to ask. */
export function useRegistryKey():
  { who: string; revision: number } | undefined {
  const { output, failure } = useOperation("account.status", {});
  const now = useStore(revision);
  if (!output && !failure) return undefined;
  return {
    who: `${output?.registry} ${output?.signedIn} ${output?.username}`,
    revision: now,
  };
}

interface Options {
  enabled?: boolean;
  /** Whether the answer also depends on the project's files. */
  followsFiles?: boolean;
}

export function useRegistry<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  { enabled = true, followsFiles }: Options = {},
): RegistryAnswer<Name> {
  const session = useSession();
  const key = useRegistryKey();
  const { files } = useStore(session.revisions);
  const question = JSON.stringify([name, input, key?.who]);
  const { data, error } = useQuery<{ output: OutputOf<Name> }>({
    queryKey: [question, key?.revision, followsFiles && files],
    queryFn: async ({ signal }) => ({
      output: await session.call(name, input, { signal }),
    }),
    // An old answer stands in only for the same question.
    placeholderData: (last, query) =>
      query?.queryKey[0] === question ? last : undefined,
    enabled: enabled && key !== undefined,
  });
  return {
    output: data?.output,
    failure: error ? failureOf(error) : undefined,
  };
}

/** The project's domains, and then the registry's other ones. */
export function useDomains(): { domain: string; isOwn: boolean }[] {
  const { genes } = useStore(useSession().genes);
  const published = useRegistry("registry.domains", {}).output?.domains ?? [];
  const own = new Set(genes.map(({ domain }) => domain).sort());
  const all = new Set([
    ...own,
    ...published.map(({ domain }) => domain).sort(),
  ]);
  return [...all].map((domain) => ({ domain, isOwn: own.has(domain) }));
}
