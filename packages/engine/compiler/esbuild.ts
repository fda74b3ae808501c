/** esbuild works in a process of its own, which it does not start again if that dies. */
import type * as Esbuild from "esbuild";
import { fail } from "../runtime/failure.ts";

const DIED = /The service (was stopped|is no longer running)/;

/** Of all the work that sees one death, only the first may stop the process: the next is the new one. */
let deaths = 0;

/** All builds share the process, so its death is not held against one until it happens twice. */
export async function withEsbuild<T>(
  work: (esbuild: typeof Esbuild) => Promise<T>,
): Promise<T> {
  const esbuild = await import("esbuild");
  for (let attempt = 1; ; attempt++) {
    const seen = deaths;
    try {
      return await work(esbuild);
    } catch (error) {
      if (!(error instanceof Error) || !DIED.test(error.message)) throw error;
      if (seen === deaths) {
        deaths++;
        await esbuild.stop();
      }
      if (attempt === 1) continue;
      fail("crashed", "the bundler's process crashed", {
        hint: "only this build is affected; the machine may be short of memory",
      });
    }
  }
}
