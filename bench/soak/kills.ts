/** Kills the built program in the middle of its work. */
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
import { runUntil, type Course } from "./run-until.ts";
import { Site } from "./site.ts";

/** A timer that comes too late this often is no use. */
const MOST_TRIES_PER_KILL = 5;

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
