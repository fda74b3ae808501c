/** Bundles that runtime/cached-script.ts runs. */
import type { BuildOptions } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "./bundling.ts";

/** One character past ASCII doubles a script in memory, and esbuild leaves those of a regular expression. */
function toAscii(code: string): string {
  return code.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export async function buildScript(
  options: BuildOptions & { outfile: string },
): Promise<void> {
  await build({
    ...options,
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    splitting: false,
    // Wrapped here, since wrapping it at each start would copy the whole text.
    banner: { js: '(function (module, require, importMeta) {"use strict";' },
    footer: { js: "})" },
    // A script can only `require`. The loader hands it the rest.
    supported: { "dynamic-import": false },
    define: { "import.meta": "importMeta" },
    // Less to read at each start. Names are kept, for the traces in bug reports.
    minifyWhitespace: true,
    lineLimit: 200,
  });
  writeFileSync(
    options.outfile,
    toAscii(readFileSync(options.outfile, "utf8")),
  );
}

/** For a script that uses most of its functions. */
export function cacheWholeScript(filename: string): void {
  setFlagsFromString("--no-lazy");
  const script = new Script(readFileSync(filename, "latin1"), { filename });
  // Bytecode is only accepted under the flags that it was saved under.
  setFlagsFromString("--lazy");
  writeFileSync(`${filename}.cache`, script.createCachedData());
}
