/** What to say when the SQLite file of a registry fails. */
import {
  failure,
  isDamage,
  RotiferError,
  systemFailure,
} from "@rotifer/engine";

/** The file is as it was found. The embedded registry sets it aside, and a server leaves that to its operator. */
export class DamagedDatabase extends RotiferError {
  readonly damage: string;

  constructor(file: string, damage: string) {
    super(
      failure("database", `the registry's ${file} is damaged (${damage})`, {
        hint: "restore it from a backup; it has not been changed",
      }),
    );
    this.damage = damage;
  }
}

/** Undefined for an error that is neither damage nor a disk that takes no writes. */
export function fileFault(
  file: string,
  error: unknown,
): RotiferError | undefined {
  if (isDamage(error)) return new DamagedDatabase(file, error.message);
  const found = systemFailure(error, file);
  return found?.reason === "cannot-write" ? new RotiferError(found) : undefined;
}
