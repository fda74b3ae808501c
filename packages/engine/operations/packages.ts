import { z } from "zod";
import { AddedPackage, addPackage } from "../npm/add-package.ts";
import { operation } from "./operation.ts";

export const packageOperations = {
  "package.add": operation({
    description:
      "Add an npm package and its types to the project, with no install scripts. Only a person may choose this.",
    effect: "reaches",
    input: z.strictObject({
      spec: z
        .string()
        .trim()
        .min(1)
        .max(300)
        .describe("Such as slugify or slugify@1."),
    }),
    output: AddedPackage,
    run: ({ spec }, context) => addPackage(context.open(), spec),
  }),
};
