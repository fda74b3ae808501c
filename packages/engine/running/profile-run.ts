import { hasProfile } from "../presentation/profiles.ts";
import { declarationOf } from "../project/declared-access.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import type { Profile } from "../runtime/profile/profile.ts";
import { encodeInput } from "../runtime/sandbox/call-gene.ts";
import { findRun } from "../store/runs.ts";
import { versionThatRan } from "./replay.ts";
import { limitsFor } from "./run-gene.ts";

/** Repeats a past run under the profiler. The history does not get it again. */
export async function profileRun(
  workspace: Workspace,
  runId: string,
): Promise<Profile> {
  const past = findRun(workspace.store, runId);
  if (!past.sandboxed) {
    fail("bad-argument", "that run was outside the sandbox, and used no fuel", {
      hint: "run the gene on the same input in the sandbox",
    });
  }
  if (!hasProfile(past.fuel, past.outcome)) {
    fail("bad-argument", "that run never started, or was cancelled", {
      hint: "profile a run that has used some fuel",
    });
  }
  const { gene, artifact } = await versionThatRan(workspace, past);
  const limits = limitsFor(workspace, {}, past.limits);
  const { seed, clock, calls } = past;
  return workspace.pool.submit(
    {
      type: "profile",
      artifact,
      input: encodeInput(past.input, limits),
      world: { ...declarationOf(workspace, gene), calls },
      waits: false,
      limits,
      seed,
      clock,
    },
    { signal: workspace.signal },
  );
}
