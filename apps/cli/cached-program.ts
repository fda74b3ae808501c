/**
 * The built commands take program.ts from here. It is bundled as one script,
 * beside the bytecode that V8 compiled for it during the build, which saves a
 * third of each start. Node 20 has no such cache for modules. Another version
 * of Node rejects the bytecode, and compiles the script as usual.
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import type * as Start from "./start.ts";

const url = new URL("program.cjs", import.meta.url);
const filename = fileURLToPath(url);
let saveLast: (() => void) | undefined;

export function runProgram(args: string[]): Promise<number> {
  // Bytecode is read whole, and a run needs less than half of what a server does.
  const cacheFile = `${filename}.${args[0] === "run" ? "run" : "all"}.cache`;
  const script = new Script(readFileSync(filename, "utf8"), {
    filename,
    cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
  });
  saveLast = () => writeFileSync(cacheFile, script.createCachedData());
  const bundled = { exports: {} };
  // The build's wrapper gives the first of these types, and the bundle's entry the second.
  const evaluate = script.runInThisContext() as (...args: unknown[]) => void;
  evaluate(bundled, createRequire(url), { url: url.href, filename });
  return (bundled.exports as typeof Start).runProgram(args);
}

/** Keeps the bytecode of every function that has run so far. */
export function saveBytecode(): void {
  saveLast?.();
}
