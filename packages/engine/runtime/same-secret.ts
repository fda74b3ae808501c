import { timingSafeEqual } from "node:crypto";
import { sha256 } from "./sha256.ts";

/** Compares digests, so that not even the length shows in the time taken. */
export function isSameSecret(one: string, other: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(one)), Buffer.from(sha256(other)));
}
