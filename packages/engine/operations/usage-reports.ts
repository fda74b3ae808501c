import { z } from "zod";
import { geneNameProblem } from "../presentation/names.ts";
import { geneDir } from "../project/genes.ts";
import { readCloudManifest } from "../project/installed.ts";
import { registryAddress } from "../registry/address.ts";
import { RegistryClient } from "../registry/client.ts";
import {
  reportToolUse,
  setUsageReports,
  usageSetting,
  UsageSetting,
} from "../registry/usage.ts";
import { operation, type Context } from "./operation.ts";

const Status = UsageSetting.extend({
  registry: z.string().describe('Where they would go; none go to "embedded".'),
});

function statusOf({ user }: Context): z.infer<typeof Status> {
  return { ...usageSetting(user), registry: registryAddress(user).endpoint };
}

export const usageOperations = {
  "usage.status": operation({
    description: "Whether usage reports are on.",
    effect: "reads",
    input: z.strictObject({}),
    output: Status,
    run: (_input, context) => statusOf(context),
  }),

  "usage.set": operation({
    description: "Turn usage reports on or off. Only a person may choose this.",
    effect: "writes",
    input: z.strictObject({ enabled: z.boolean() }),
    output: Status,
    run({ enabled }, context) {
      setUsageReports(context.user, enabled);
      return statusOf(context);
    },
  }),

  "usage.report": operation({
    description:
      "Tell a remote registry of one call of a tool, if the user has turned reports on.",
    effect: "reaches",
    input: z.strictObject({
      toolName: z.string(),
      geneName: z.string().nullable(),
      succeeded: z.boolean(),
      latencyMs: z.int(),
    }),
    output: z.object({ sent: z.boolean() }),
    async run({ geneName: gene, ...use }, context) {
      const { enabled, stoppedBy } = usageSetting(context.user);
      if (!enabled || stoppedBy) return { sent: false };
      const client = new RegistryClient(context);
      if (!client.isRemote) return { sent: false };
      let geneId: string | null = null;
      if (gene && !geneNameProblem(gene) && context.hasProject) {
        const { project } = context.open();
        const origin = readCloudManifest(project.root, geneDir(project, gene));
        if (origin?.registry === client.address.endpoint)
          geneId = origin.cloud_id;
      }
      await reportToolUse(client, { ...use, geneId });
      return { sent: true };
    },
  }),
};
