import type { Failure } from "./failure-schema.ts";
import { REASONS, type Reason } from "./reasons.ts";

export type { Failure, SourceLocation } from "./failure-schema.ts";

type Particulars = Pick<
  Failure,
  "hint" | "location" | "trace" | "details" | "missingPackage"
>;

export function failure(
  reason: Reason,
  message: string,
  particulars: Particulars,
): Failure {
  const { kind, code } = REASONS[reason];
  const docs = `docs/errors.md#${code.toLowerCase()}`;
  return { kind, reason, code, message, docs, ...particulars };
}

/** Carries a failure up the stack. */
export class RotiferError extends Error {
  override name = "RotiferError";
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

export function fail(
  reason: Reason,
  message: string,
  particulars: Particulars,
): never {
  throw new RotiferError(failure(reason, message, particulars));
}

export function cancelled(): Failure {
  return failure("cancelled", "the work was cancelled", {
    hint: "start it again; finished results are kept",
  });
}

/** Gives anything that was thrown the shape of a failure. */
export function toFailure(error: unknown): Failure {
  if (error instanceof RotiferError) return error.failure;
  const thrown = error instanceof Error ? error : new Error(String(error));
  if (thrown.name === "AbortError") return cancelled();
  if (thrown.name === "SqliteError") {
    return failure("database", `the project's database: ${thrown.message}`, {
      hint: "check the disk, or move .rotifer/playground.db aside: it holds only past runs and results that can be measured again",
    });
  }
  if ("syscall" in thrown) {
    return failure("file-system", thrown.message, {
      hint: "check that the path exists, that you may use it, and that the disk has room",
    });
  }
  return failure("internal", thrown.message, {
    hint: "this is a fault in Rotifer Workbench; please report it",
    details: thrown.stack,
  });
}

/** The failure of an error that we raised on purpose. Rethrows any other. */
export function expectedFailure(error: unknown): Failure {
  const found = toFailure(error);
  if (found.reason === "internal" || found.reason === "cancelled") throw error;
  return found;
}
