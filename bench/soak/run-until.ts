/** Runs the built program up to a moment of its work, and kills it there. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf } from "../../packages/engine/runtime/failure.ts";
import type { Finding } from "./finding.ts";
import type { Command, Site } from "./site.ts";

const STEPS = pathToFileURL(join(import.meta.dirname, "steps.js")).href;

/** A step is exact, and so repeats with the seed. A time also reaches what lies between steps, and inside SQLite. */
type Moment = { step: number } | { afterMs: number };

export interface Course {
  steps: number;
  /** From the first step to the last. */
  workMs: number;
  wasKilled: boolean;
}

export async function runUntil(
  site: Site,
  command: Command,
  moment?: Moment,
  env: Record<string, string> = {},
): Promise<Course> {
  const times: number[] = [];
  let timer: NodeJS.Timeout | undefined;
  const ending = await site.run(["--import", STEPS, ...command], {
    env:
      moment && "step" in moment
        ? { ...env, DIE_AT_STEP: `${moment.step}` }
        : env,
    onStart: (child) =>
      child.stdio[3]?.on("data", (reports: Buffer) => {
        times.push(...Array.from(reports, () => performance.now()));
        if (moment && "afterMs" in moment)
          timer ??= setTimeout(() => child.kill("SIGKILL"), moment.afterMs);
      }),
  });
  clearTimeout(timer);
  const wasKilled = ending.signal === "SIGKILL";
  if (!wasKilled && ending.status !== 0)
    throw new Error(ending.stdout + ending.stderr);
  const workMs = (times.at(-1) ?? 0) - (times[0] ?? 0);
  return { steps: times.length, workMs, wasKilled };
}

/**
 * From the site as it is now, kills a command before each rename and removal in
 * turn, until a kill finds it `isDone`. `check` throws if that did harm.
 */
export async function killAtEachStep(
  site: Site,
  name: string,
  command: Command,
  check: () => Promise<void>,
  isDone = (): boolean => false,
): Promise<Finding> {
  site.keep(name);
  const misses: string[] = [];
  let kills = 0;
  for (let wasLast = false; !wasLast; site.restore(name)) {
    const step = kills + 1;
    const { wasKilled } = await runUntil(
      site,
      command,
      { step },
      { ONLY_ENTRIES: "1" },
    );
    if (!wasKilled) break;
    kills++;
    wasLast = isDone();
    await check().catch((error: unknown) =>
      misses.push(`at step ${step}: ${messageOf(error)}`),
    );
  }
  return {
    name: `Killed at each step of ${name}`,
    figures: `${kills} kills, ${misses.length} did harm`,
    misses: kills > 0 ? misses : ["it was never killed"],
  };
}
