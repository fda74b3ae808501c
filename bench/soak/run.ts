/** `npm run soak -- [part…] [--seed n]`. Fails if a target is missed. */
import { parseArgs } from "node:util";
import type { Finding } from "./finding.ts";
import { freedNames } from "./freed-names.ts";
import { fullDisk } from "./full-disk.ts";
import { growth } from "./growth.ts";
import { kills } from "./kills.ts";
import { limits } from "./limits/provoke.ts";
import { memory } from "./memory.ts";
import { reruns } from "./reruns.ts";

const PARTS = new Map<
  string,
  (seed: number) => AsyncIterable<Finding> | Iterable<Finding>
>([
  ["kills", kills],
  ["names", freedNames],
  ["reruns", reruns],
  ["disk", fullDisk],
  ["memory", () => memory()],
  ["growth", () => growth()],
  ["limits", limits],
]);

const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "1" } },
  allowPositionals: true,
});
const seed = Number(values.seed);
if (!Number.isInteger(seed) || positionals.some((name) => !PARTS.has(name))) {
  const parts = [...PARTS.keys()].join("|");
  console.error(`usage: npm run soak -- [${parts}]… [--seed <whole number>]`);
  process.exit(2);
}

console.log(`Node ${process.version}, seed ${seed}\n`);
for (const [name, part] of PARTS) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  for await (const finding of part(seed)) {
    console.log(`${finding.name}: ${finding.figures}`);
    for (const miss of finding.misses) {
      console.log(`  MISSED ${miss}`);
      process.exitCode = 1;
    }
  }
}
