import type { Service } from "../service.ts";

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;

/** As the tables hold it: now, or that long from now. */
export function timeIn({ now }: Service, ms = 0): string {
  return new Date(now().getTime() + ms).toISOString();
}
