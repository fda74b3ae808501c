import { sum } from "d3-array";
import * as z from "zod/mini";
import type { RecordedCall } from "./host-calls.ts";

/** Where a result's data came from. "local" means that the gene asked the host for nothing. */
export const Provenance = z.object({
  source: z.enum(["live", "recorded", "local"]),
  /** The HTTP requests that the gene made. */
  requests: z.int(),
  /** What really went out, redirects and retries included. */
  sent: z.int(),
  /** When the oldest of its data was captured. */
  capturedAt: z.nullable(z.string()),
});
export type Provenance = z.infer<typeof Provenance>;

export const LOCAL: Provenance = {
  source: "local",
  requests: 0,
  sent: 0,
  capturedAt: null,
};

export function oldest(times: readonly (string | null)[]): string | null {
  const known = times.filter((time) => time !== null);
  return known.reduce<string | null>(
    (first, time) =>
      first && Date.parse(first) <= Date.parse(time) ? first : time,
    null,
  );
}

export function provenanceOf(
  source: "live" | "recorded",
  calls: readonly RecordedCall[],
  sent = 0,
): Provenance {
  if (calls.length === 0) return LOCAL;
  const requests = calls.filter(
    ({ request }) => request.type === "fetch",
  ).length;
  return {
    source,
    requests,
    sent,
    capturedAt: oldest(calls.map(({ capturedAt }) => capturedAt)),
  };
}

/** Of several runs together. */
export function combineProvenance(parts: readonly Provenance[]): Provenance {
  const has = (source: Provenance["source"]): boolean =>
    parts.some((part) => part.source === source);
  return {
    source: has("live") ? "live" : has("recorded") ? "recorded" : "local",
    requests: sum(parts, ({ requests }) => requests),
    sent: sum(parts, ({ sent }) => sent),
    capturedAt: oldest(parts.map(({ capturedAt }) => capturedAt)),
  };
}
