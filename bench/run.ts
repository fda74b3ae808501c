/** `npm run bench`. With names of benchmarks as arguments, runs only those. */
import { availableParallelism, cpus } from "node:os";
import { activity } from "./activity.ts";
import { agents } from "./agents.ts";
import { arenaScale } from "./arena-scale.ts";
import { arenaThreads } from "./arena-threads.ts";
import { canvasDrag } from "./canvas-drag.ts";
import { coldRun } from "./cold-run.ts";
import { disagreements } from "./disagreements.ts";
import { editToResult } from "./edit-to-result.ts";
import { exportedServer } from "./exported-server.ts";
import { heavyWork } from "./heavy-work.ts";
import { markdownArena } from "./markdown-arena.ts";
import { mcpServer } from "./mcp-server.ts";
import { openApiDocument } from "./openapi-document.ts";
import { registrySearch } from "./registry-search.ts";
import { scanGrowth } from "./scan-growth.ts";
import { suiteGrid } from "./suite-grid.ts";
import type { Figure } from "./timing.ts";
import { trivialCall } from "./trivial-call.ts";

const BENCHMARKS = {
  trivial: trivialCall,
  heavy: heavyWork,
  cold: coldRun,
  edit: editToResult,
  arena: async () => [...(await markdownArena()), ...(await arenaThreads())],
  scale: arenaScale,
  diff: disagreements,
  agents,
  canvas: canvasDrag,
  activity,
  suite: suiteGrid,
  mcp: mcpServer,
  export: exportedServer,
  scan: scanGrowth,
  openapi: openApiDocument,
  registry: registrySearch,
};

function verdict({ value, target }: Figure): string {
  if (!target) return "";
  const [wanted, isMet] =
    "atLeast" in target
      ? [`at least ${target.atLeast}`, value >= target.atLeast]
      : [`at most ${target.atMost}`, value <= target.atMost];
  return ` (target ${wanted}: ${isMet ? "met" : "MISSED"})`;
}

console.log(
  `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`,
);
const wanted = process.argv.slice(2);
for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  for (const figure of await benchmark()) {
    console.log(
      `${figure.name}: ${figure.value.toPrecision(3)} ${figure.unit}${verdict(figure)}`,
    );
    console.log(`  ${figure.detail}`);
  }
}
