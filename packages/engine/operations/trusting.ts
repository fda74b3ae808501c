import { z } from "zod";
import { findTool, ToolName, TOOLS } from "../toolchains/find-tool.ts";
import {
  giveTrust,
  revokeTrust,
  trustedAt,
  type Place,
} from "../toolchains/trust.ts";
import { operation } from "./operation.ts";

const TrustStatus = z.object({
  project: z.string(),
  trusted: z.boolean(),
  trustedAt: z.string().nullable(),
  tools: z.array(
    z.object({
      name: ToolName,
      purpose: z.string(),
      path: z.string().nullable().describe("Null if it is not installed."),
      install: z.string().describe("How to get it."),
    }),
  ),
});

function statusOf(place: Place): z.infer<typeof TrustStatus> {
  const since = trustedAt(place);
  return {
    project: place.project.root,
    trusted: since !== null,
    trustedAt: since,
    tools: ToolName.options.map((name) => ({
      name,
      purpose: TOOLS[name].purpose,
      path: findTool(place, name)?.path ?? null,
      install: TOOLS[name].install,
    })),
  };
}

export const trustOperations = {
  "trust.status": operation({
    description:
      "Whether the project's build tools may run, and which are installed. Runs none.",
    effect: "reads",
    input: z.strictObject({}),
    output: TrustStatus,
    run: (_input, context) => statusOf(context.open()),
  }),

  "trust.give": operation({
    description:
      "Let cargo, jco and javy run for this project, outside the sandbox. Only for a person.",
    effect: "writes",
    input: z.strictObject({}),
    output: TrustStatus,
    run(_input, context) {
      const workspace = context.open();
      giveTrust(workspace);
      return statusOf(workspace);
    },
  }),

  "trust.revoke": operation({
    description: "Stop trusting the project. What is already built still runs.",
    effect: "writes",
    input: z.strictObject({}),
    output: TrustStatus,
    run(_input, context) {
      const workspace = context.open();
      revokeTrust(workspace);
      return statusOf(workspace);
    },
  }),
};
