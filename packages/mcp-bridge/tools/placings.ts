/** A rank that may be the project's or the registry's, as the tools give it. */
import type { Failure, OutputOf } from "@rotifer/engine";
import { ORIGINS } from "@rotifer/engine/presentation";
import { z } from "zod";
import { Ranking, summarise } from "./shapes.ts";

export const OriginFilter = z.enum(ORIGINS).optional();

/** The registry's own fields come along undeclared, which keeps the list of tools short. */
export const Placing = z.looseObject({
  ...Ranking.shape,
  origin: z.enum(ORIGINS),
  verified: z.boolean().describe("False unless it was measured."),
  basis: z.string().describe("Whose cases."),
  reason: z.string().nullable(),
});

export function toPlacing({
  entry,
  ...placing
}: OutputOf<"gene.rankings">["rankings"][number]): z.infer<typeof Placing> {
  const reason = placing.reason && summarise(placing.reason);
  if (!entry) return { ...placing, reason };
  const { invalidationReason: why } = entry;
  return {
    ...entry,
    invalidationReason: why && summarise(why),
    ...placing,
    reason,
  };
}

export function noticeOf({
  registryError,
}: {
  registryError?: Failure;
}): string | undefined {
  return (
    registryError &&
    `The registry's part is missing: ${summarise(registryError.message)}.`
  );
}
