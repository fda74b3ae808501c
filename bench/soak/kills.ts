/** Kills the built program in the middle of its work. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Random } from "../../packages/engine/disagreements/random.ts";
import { messageOf } from "../../packages/engine/runtime/failure.ts";
import type { Finding } from "./finding.ts";
import {
  checkAftermath,
  furnish,
  JOB_NAMES,
  rehearse,
  type JobName,
} from "./jobs.ts";
import { Site, type Command } from "./site.ts";

const STEPS = pathToFileURL(join(import.meta.dirname, "steps.js")).href;

/** A timer that comes too late this often is no use. */
const MOST_TRIES_PER_KILL = 5;

/** A step is exact, and so repeats with the seed. A time also reaches what lies between steps, and inside SQLite. */
type Moment = { step: number } | { afterMs: number };

interface Course {
  steps: number;
  /** From the first step to the last. */
  workMs: number;
  wasKilled: boolean;
}

async function runUntil(
  site: Site,
  command: Command,
  moment?: Moment,
): Promise<Course> {
  const times: number[] = [];
  let timer: NodeJS.Timeout | undefined;
  const ending = await site.run(["--import", STEPS, ...command], {
    env: moment && "step" in moment ? { DIE_AT_STEP: `${moment.step}` } : {},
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

async function killDuring(
  site: Site,
  name: JobName,
  wanted: number,
  random: Random,
): Promise<Finding> {
  let whole: Course = { steps: 0, workMs: 0, wasKilled: false };
  const rehearsal = await rehearse(site, name, async (command) => {
    whole = await runUntil(site, command);
  });
  const misses: string[] = [];
  let [inside, timed, tries] = [0, 0, 0];
  while (inside < wanted && tries++ < wanted * MOST_TRIES_PER_KILL) {
    site.restore(name);
    const share = random.fraction();
    const isTimed = tries % 2 === 0;
    const moment = isTimed
      ? { afterMs: share * whole.workMs }
      : { step: 1 + Math.floor(share * whole.steps) };
    const course = await runUntil(site, rehearsal.command, moment);
    if (course.wasKilled && !(isTimed && course.steps >= whole.steps)) {
      inside++;
      timed += Number(isTimed);
    }
    await checkAftermath(site, rehearsal).catch((error: unknown) =>
      misses.push(`at step ${course.steps}: ${messageOf(error)}`),
    );
  }
  if (inside < wanted) misses.push(`only ${inside} kills came in time`);
  return {
    name: `Killed during ${name}`,
    figures: `${inside} of ${tries} kills inside its ${whole.steps} steps (${timed} by a timer), ${misses.length} did harm`,
    misses,
  };
}

/** Goes on until `count` kills have landed after a job's first change to the disk, and before its last. */
export async function* kills(
  seed: number,
  count = 200,
  jobs = JOB_NAMES,
): AsyncGenerator<Finding> {
  const site = new Site();
  const random = new Random(seed);
  try {
    await furnish(site);
    for (const [place, name] of jobs.entries()) {
      const share = Math.ceil((count - place) / jobs.length);
      yield await killDuring(site, name, share, random);
    }
  } finally {
    site.close();
  }
}
