/**
 * Runs a bundle from the bytecode that V8 compiled for it during the build.
 * Node 20 has no such cache for modules. Another version of Node rejects the
 * bytecode, and compiles the script as usual.
 */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

/** The file must come from `buildScript`. */
export function runScript(
  filename: string,
  cacheFile: string,
): { script: Script; exports: unknown } {
  // The build keeps it to ASCII, which needs no decoding.
  const script = new Script(readFileSync(filename, "latin1"), {
    filename,
    cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
  });
  const bundled = { exports: {} };
  // The build wraps it in this function.
  const evaluate = script.runInThisContext() as (...args: unknown[]) => void;
  evaluate(bundled, createRequire(filename), {
    url: pathToFileURL(filename).href,
  });
  return { script, exports: bundled.exports };
}
