import { z } from "zod";
import { profileRun } from "../running/profile-run.ts";
import { Profile } from "../runtime/profile/profile.ts";
import { operation } from "./operation.ts";

export const profileOperations = {
  "run.profile": operation({
    description:
      "Where the fuel of a past run went, by function. Repeats the run exactly, and sends nothing.",
    effect: "writes",
    input: z.strictObject({ runId: z.string() }),
    output: Profile,
    run: ({ runId }, context) => profileRun(context.open(), runId),
  }),
};
