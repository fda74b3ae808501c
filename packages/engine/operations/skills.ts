import { z } from "zod";
import { wrapFromClawhub } from "../skills/wrap-from-clawhub.ts";
import { SkillRequest, WrappedSkill, wrapSkill } from "../skills/wrap-skill.ts";
import { operation } from "./operation.ts";

export const skillOperations = {
  "skill.wrap": operation({
    description: "Make a gene of a SKILL.md.",
    effect: "writes",
    input: SkillRequest.extend({
      path: z
        .string()
        .regex(/^[^\0]+$/, "must be a path")
        .describe(
          "The file or its folder: a full path, or one from the project.",
        ),
    }),
    output: WrappedSkill,
    run: ({ path, ...request }, context) =>
      wrapSkill(context.open(), request, path),
  }),

  "skill.download": operation({
    description:
      "Make a gene of a skill on ClawHub. None of its scripts is run.",
    effect: "reaches",
    input: SkillRequest.extend({
      slug: z.string().describe("`[owner/]slug[@version]`"),
    }),
    output: WrappedSkill,
    run: ({ slug, ...request }, context) =>
      wrapFromClawhub(context.open(), request, slug),
  }),
};
