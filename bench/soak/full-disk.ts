/** Does each job on a disk that fills up in the middle of it. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "../../packages/engine/disagreements/random.ts";
import { messageOf } from "../../packages/engine/runtime/failure.ts";
import type { Finding } from "./finding.ts";
import { checkAftermath, furnish, JOB_NAMES, rehearse } from "./jobs.ts";
import { Site, type Command, type Ending } from "./site.ts";

const TRIES_PER_JOB = 6;
/** More than any job needs. */
const MOST_ROOM_KIB = 2048;

async function withRoom(
  site: Site,
  command: Command,
  kib: number,
): Promise<Ending> {
  const filler = join(site.disk, "filler");
  const { bavail, bsize } = statfsSync(site.disk);
  writeFileSync(filler, Buffer.alloc(bavail * bsize - kib * 1024));
  return site.run(command).finally(() => rmSync(filler));
}

/** As on a full disk, a write is cut short, and the next one fails. */
export function withFileLimit(
  site: Site,
  command: Command,
  kib: number,
): Promise<Ending> {
  const limited = `ulimit -f ${kib * 2} && exec "$@"`;
  return site.run(command, { through: ["sh", "-c", limited, "sh"] });
}

/** The disk is a small tmpfs. For a user who may mount none, a limit on the size of files stands in. */
export async function* fullDisk(seed: number): AsyncGenerator<Finding> {
  const site = new Site();
  const random = new Random(seed);
  const mount = ["-t", "tmpfs", "-o", "size=32m", "tmpfs", site.disk];
  let isMounted = false;
  try {
    await furnish(site);
    isMounted = spawnSync("mount", mount).status === 0;
    const run = isMounted ? withRoom : withFileLimit;
    for (const name of JOB_NAMES) {
      const rehearsal = await rehearse(site, name);
      const misses: string[] = [];
      let refused = 0;
      for (let turn = 0; turn < TRIES_PER_JOB; turn++) {
        site.restore(name);
        // None at first, and then more each time, from what opening the database takes.
        const share = (turn - 1 + random.fraction()) / (TRIES_PER_JOB - 1);
        const kib =
          turn === 0 ? 0 : Math.floor(32 * (MOST_ROOM_KIB / 32) ** share);
        const { status, stdout, stderr } = await run(
          site,
          rehearsal.command,
          kib,
        );
        try {
          if (status !== 0) {
            refused++;
            assert.match(stdout + stderr, /"code":"E0111"/);
          }
          await checkAftermath(site, rehearsal);
        } catch (error) {
          misses.push(`with ${kib} KiB of room: ${messageOf(error)}`);
        }
      }
      if (refused === 0) misses.push("the disk never filled up");
      yield {
        name: `${isMounted ? "A full disk" : "A limit on files"} during ${name}`,
        figures: `${refused} of ${TRIES_PER_JOB} tries were refused, ${misses.length} unclearly or with harm`,
        misses,
      };
    }
  } finally {
    if (isMounted) spawnSync("umount", [site.disk]);
    site.close();
  }
}
