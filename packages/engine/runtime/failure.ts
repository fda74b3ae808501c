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

const NO_ROOM = "make room, and try again; what was there before is whole";

/** By the codes of the system and of SQLite: why nothing can be written, and the cure. */
const WRITE_OBSTACLES: [code: RegExp, why: string, hint: string][] = [
  [/^(ENOSPC|SQLITE_FULL)$/, "the disk is full", NO_ROOM],
  [/^EDQUOT$/, "your quota of the disk is used up", NO_ROOM],
  [
    /^EFBIG$/,
    "it is larger than the system allows",
    "raise the limit on the size of files (`ulimit -f`)",
  ],
  [
    /^SQLITE_IOERR_(WRITE|FSYNC|TRUNCATE|SHMOPEN|SHMSIZE)$/,
    "the disk is full, or failing",
    NO_ROOM,
  ],
  [
    /^(EROFS|SQLITE_READONLY.*)$/,
    "it is read-only",
    "make it writable, or work in a copy; nothing was changed",
  ],
];

export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** The failure of a file or a database, if the error is one. `written` is the file that was to be written. */
export function systemFailure(
  error: unknown,
  written?: string,
): Failure | undefined {
  if (!(error instanceof Error)) return undefined;
  const isOfDatabase = error.name === "SqliteError";
  if (!isOfDatabase && !("syscall" in error)) return undefined;
  const code = codeOf(error);
  const path = "path" in error ? String(error.path) : "a file";
  const what = written ?? (isOfDatabase ? "the database" : path);
  const obstacle = WRITE_OBSTACLES.find(([pattern]) => pattern.test(code));
  if (obstacle) {
    const [, why, hint] = obstacle;
    return failure("cannot-write", `${what} cannot be written: ${why}`, {
      hint,
    });
  }
  if (isOfDatabase) {
    return failure("database", `${what}: ${error.message}`, {
      hint: code.startsWith("SQLITE_BUSY")
        ? "another program holds it; close that, or try again"
        : "check the disk, and run `rotifer doctor`",
    });
  }
  const syscall = "syscall" in error ? String(error.syscall) : "";
  const isWrite = written !== undefined || /mkdir|rename|access/.test(syscall);
  if (isWrite && /^(EACCES|EPERM)$/.test(code)) {
    return failure(
      "cannot-write",
      `${what} cannot be written: permission is denied`,
      { hint: "make it and its folder yours and writable, or work in a copy" },
    );
  }
  return failure("file-system", error.message, {
    hint: "check that the path exists, and that you may use it",
  });
}

/** Whether the disk or the database failed, which says nothing of the gene at hand. */
export function isOfStorage({ reason }: Failure): boolean {
  return reason === "database" || reason === "cannot-write";
}

/** Gives anything that was thrown the shape of a failure. */
export function toFailure(error: unknown): Failure {
  if (error instanceof RotiferError) return error.failure;
  const thrown = error instanceof Error ? error : new Error(String(error));
  if (thrown.name === "AbortError") return cancelled();
  const ofSystem = systemFailure(thrown);
  if (ofSystem) return ofSystem;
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
