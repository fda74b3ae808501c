import type { OutputOf } from "@rotifer/engine";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { call, type ShownFailure } from "../connection/call.ts";
import { useOperation } from "../project/use-operation.ts";

export type Account = OutputOf<"account.status">;

/**
 * The registry in use and its user. It follows a `rotifer login` in a terminal,
 * and then has everything asked for anew, since it may be of another registry.
 */
export function useAccount(): { account?: Account; failure?: ShownFailure } {
  const queries = useQueryClient();
  const { output, failure } = useOperation(
    "account.status",
    {},
    { isPolled: true },
  );
  const who =
    output &&
    [output.registry, output.username, output.provider, output.signedIn].join();
  const confirmed = useQuery({
    queryKey: ["account.confirm", who],
    queryFn: ({ signal }) => call("account.confirm", {}, { signal }),
    enabled: who !== undefined,
    refetchOnMount: "always",
  });
  const last = useRef(who);
  useEffect(() => {
    if (last.current !== undefined && last.current !== who)
      void queries.invalidateQueries();
    last.current = who;
  }, [queries, who]);
  return failure ? { failure } : { account: confirmed.data ?? output };
}
