/** Builds a gene with the user's Javy, in place of our own engine. */
import { readFileSync, writeFileSync } from "node:fs";
import { requireTool } from "./find-tool.ts";
import {
  askTool,
  inScratchFolder,
  runTool,
  type ToolPlace,
} from "./run-tool.ts";

/** Javy runs no promise jobs by default, but a bundle with no top-level await is done at once. */
function withShim(bundle: string): string {
  return `let express;
${bundle.trim().replace(/;$/, "")}((gene) => { express = gene.express ?? gene.default ?? gene.main; });
if (typeof express !== "function") throw new Error("the gene did not load in Javy, or exports no express");
console.log = console.info = console.warn = console.debug = console.error;
let bytes = new Uint8Array(4096), length = 0;
for (let count; (count = Javy.IO.readSync(0, bytes.subarray(length))) > 0; ) {
  if ((length += count) < bytes.length) continue;
  const larger = new Uint8Array(length * 2);
  larger.set(bytes);
  bytes = larger;
}
const output = express(JSON.parse(new TextDecoder().decode(bytes.subarray(0, length))), {});
if (typeof output?.then === "function") throw new Error("an async express cannot be built with Javy");
let left = new TextEncoder().encode(JSON.stringify(output ?? null));
while (left.length > 0) left = left.subarray(Javy.IO.writeSync(1, left));
`;
}

export async function buildWithJavy(
  place: ToolPlace,
  bundle: string,
): Promise<Uint8Array> {
  const javy = requireTool(place, "javy");
  // `build` replaced `compile`, which is all that javy-cli's release knows.
  const { succeeded } = await runTool(place, javy, ["build", "--help"]);
  return inScratchFolder(async (pathOf) => {
    const [script, module] = [pathOf("gene.js"), pathOf("gene.wasm")];
    writeFileSync(script, withShim(bundle));
    await askTool(
      place,
      javy,
      [succeeded ? "build" : "compile", script, "-o", module],
      "leave --engine out: our own engine needs no tool",
    );
    return readFileSync(module);
  });
}
