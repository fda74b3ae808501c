/** The entry of the built program. Its imports load before a thread can start, so they are few. */
import { SandboxPool } from "@rotifer/engine/pool";

/** A wrong guess, such as a gene with one of these names, only costs an idle thread. */
const SANDBOXED_COMMANDS = ["run", "test", "compile"];

export async function runProgram(args: string[]): Promise<number> {
  const pool = new SandboxPool();
  // A thread takes as long to start as the rest of the program does to load.
  if (args.some((word) => SANDBOXED_COMMANDS.includes(word)))
    pool.warm({ isBrief: args[0] === "run" });
  const program = await import("./program.ts");
  return program.runProgram(args, pool);
}
