/** The negative results of Rotifer's imports, and of a direct `express`. */
import { failure, type Failure } from "../../failure.ts";
import type { CallIo } from "../call-io.ts";

export const Code = {
  bufferTooSmall: -1,
  permissionDenied: -2,
  timeout: -4,
  networkFailure: -5,
  responseTooLarge: -6,
  rateLimited: -7,
  quotaExceeded: -8,
  valueTooLarge: -9,
  invalidRequest: -10,
} as const;

/** A module that passes on the code of its last request gets that request's own failure. */
export function explainCode(code: number, { lastFailed }: CallIo): Failure {
  if (lastFailed?.code === code) return lastFailed.failure;
  const [name] = Object.entries(Code).find(([, one]) => one === code) ?? [];
  const meaning = name?.replace(/[A-Z]/g, (first) => ` ${first.toLowerCase()}`);
  return failure(
    "threw",
    `express returned the failure code ${code}${meaning ? ` (${meaning})` : ""}`,
    {
      hint: 'its log may say why; to turn an input down on purpose, return {"__rotifer_error": {"message": …}}',
    },
  );
}
