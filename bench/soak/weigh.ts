/** Does one sized work in a process of its own, and prints what it cost. */
import assert from "node:assert/strict";
import { inScratchProject } from "../scratch-project.ts";
import { SIZED_WORK } from "./sized-work.ts";

export interface Cost {
  /** By operation, for all threads. */
  cpuMs: Record<string, number>;
  /** The peak, less what was resident after warming up. */
  megabytes: number;
}

const [name = "", factor] = process.argv.slice(2);
const work = SIZED_WORK[name];

async function perform(share: number): Promise<Cost["cpuMs"]> {
  assert.ok(work);
  const cpuMs: Cost["cpuMs"] = {};
  await inScratchProject((project) =>
    work.perform(
      project,
      Math.ceil(work.usual * share),
      async (name, input) => {
        const start = process.cpuUsage();
        const output = await project.call(name, input);
        const { user, system } = process.cpuUsage(start);
        cpuMs[name] = (cpuMs[name] ?? 0) + (user + system) / 1000;
        return output;
      },
    ),
  );
  return cpuMs;
}

// Loading the code would otherwise hide how the rest grows.
await perform(0.2);
const resident = process.memoryUsage.rss();
const cpuMs = await perform(Number(factor));
const megabytes = (process.resourceUsage().maxRSS * 1024 - resident) / 1e6;
console.log(JSON.stringify({ cpuMs, megabytes } satisfies Cost));
