/** The built commands take program.ts from here, as one script with its bytecode. */
import { runScript } from "@rotifer/engine/cached-script";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type * as Start from "./start.ts";

let saveLast: (() => void) | undefined;

export function runProgram(args: string[]): Promise<number> {
  const filename = join(__dirname, "program.cjs");
  // Bytecode is read whole, so a run has its own, without the server's.
  const cacheFile = `${filename}.${args[0] === "run" ? "run" : "all"}.cache`;
  const { script, exports } = runScript(filename, cacheFile);
  saveLast = () => writeFileSync(cacheFile, script.createCachedData());
  // That is the bundle's entry.
  return (exports as typeof Start).runProgram(args);
}

/** Keeps the bytecode of every function that has run so far. */
export function saveBytecode(): void {
  saveLast?.();
}
