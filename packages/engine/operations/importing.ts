/** Finding existing code, and making genes of it. */
import { z } from "zod";
import { findModule, functionsOf, Source } from "../importing/find-function.ts";
import {
  Scan,
  scanFunctions,
  scanSkills,
  Signature,
  type Watcher,
} from "../importing/scan.ts";
import { planWrap, WrapPlan, WrapRequest } from "../importing/wrap-plan.ts";
import { wrapGene, Wrapped } from "../importing/wrap.ts";
import { expandHome } from "../project/user.ts";
import { operation } from "./operation.ts";

const Path = z.string().regex(/^[^\0]+$/, "must be a path");

export const importOperations = {
  "code.scan": operation({
    description:
      "Find exported functions, or SKILL.md files, skipping what Git ignores.",
    effect: "reads",
    input: z.strictObject({
      path: Path.optional().describe("Any file or folder. Else the project."),
      skills: z.boolean().default(false).describe("Find skills instead."),
    }),
    output: Scan,
    run({ path, skills }, context) {
      const watcher: Watcher = {
        signal: context.signal,
        onProgress: (now) => context.emit({ type: "progress", ...now }),
      };
      const scan = skills ? scanSkills : scanFunctions;
      return scan(
        path === undefined
          ? context.open().project.root
          : expandHome(context.user, path),
        watcher,
      );
    },
  }),

  "code.exports": operation({
    description:
      "The functions that a file of the project or an installed package exports, with their types.",
    effect: "reads",
    input: z.strictObject({ module: Path }),
    output: Source.omit({ name: true }).extend({
      typed: z
        .boolean()
        .describe("False for a package with no types, which lists nothing."),
      functions: z.array(
        Signature.extend({
          name: z.string(),
          description: z.string(),
          file: z.string().describe("Where it is declared."),
          line: z.int(),
        }),
      ),
    }),
    async run({ module }, context) {
      const workspace = context.open();
      const found = findModule(workspace.project.root, module);
      const functions = await functionsOf(workspace, found);
      return {
        ...found,
        typed: functions !== null,
        functions: functions ?? [],
      };
    },
  }),

  "gene.previewWrap": operation({
    description:
      "The files and schemas that gene.wrap would write, apart from the first case. It writes and runs nothing.",
    effect: "reads",
    input: WrapRequest,
    output: WrapPlan,
    run: (request, context) => planWrap(context.open(), request),
  }),

  "gene.wrap": operation({
    description:
      "Make a gene that calls an existing function, with schemas from its types and a first case. Code that is in its folder already is kept.",
    effect: "writes",
    input: WrapRequest,
    output: Wrapped,
    run: (request, context) => wrapGene(context.open(), request),
  }),
};
