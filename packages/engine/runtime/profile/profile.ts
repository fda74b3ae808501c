import { z } from "zod";
import { SourceLocation } from "../failure-schema.ts";

const ProfiledFunction = z.object({
  name: z.string(),
  kind: z
    .enum(["own", "package", "built-in", "sandbox"])
    .describe('"sandbox" is the work outside any call.'),
  location: SourceLocation.optional(),
});
export type ProfiledFunction = z.infer<typeof ProfiledFunction>;

export const FunctionCost = ProfiledFunction.extend({
  selfFuel: z
    .number()
    .describe(
      "Spent in it, and in the callbacks, packages and built-ins that it called.",
    ),
  totalFuel: z.number().describe("Spent while it was anywhere on the stack."),
});
export type FunctionCost = z.infer<typeof FunctionCost>;

const FlameBar = ProfiledFunction.extend({
  depth: z.int(),
  start: z.number().describe("The fuel of all that lies to its left."),
  fuel: z.number(),
});
export type FlameBar = z.infer<typeof FlameBar>;

export const Profile = z.object({
  fuel: z.number(),
  functions: z
    .array(FunctionCost)
    .describe("Costliest first. Their selfFuel adds up to the run's fuel."),
  flame: z
    .array(FlameBar)
    .describe("Each call before those that it makes, the costlier first."),
});
export type Profile = z.infer<typeof Profile>;
