import { runProgram } from "./program.ts";

/** Not awaited at the top level: the commands are built as CommonJS, which Node starts sooner. */
export function main(args: string[]): void {
  // A program that never answers must not end as a success.
  const noAnswer = (): void => void (process.exitCode = 1);
  process.once("beforeExit", noAnswer);
  void runProgram(args).then((code) => {
    process.off("beforeExit", noAnswer);
    // Not process.exit, which would drop what a slow pipe has yet to read.
    process.exitCode = code;
  });
}
