import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { expandHome } from "../project/user.ts";
import { assetPath } from "../runtime/assets.ts";
import { WorkflowError } from "../workflows/findings.ts";
import {
  Generated,
  Generation,
  Installed,
  Remarks,
  WorkflowText,
} from "../workflows/reports.ts";
import { inScratchWorkspace } from "../workflows/scratch-workspace.ts";
import { operation } from "./operation.ts";

export const workflowOperations = {
  "workflow.guide": operation({
    description: "The manual of the workflow language.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({ guide: z.string() }),
    run: () => ({
      // The padding of its tables would only cost an assistant tokens.
      guide: readFileSync(assetPath("workflows.md"), "utf8")
        .replace(/ {2,}\|/g, " |")
        .replace(/-{4,}/g, "---"),
    }),
  }),

  "workflow.check": operation({
    description:
      "Find every error in a text of workflows, and what importing it would make.",
    effect: "reaches",
    input: WorkflowText,
    output: Remarks.extend({
      errors: z.array(WorkflowError),
      agents: z.array(z.string()),
      genes: z.array(z.string()),
      taken: z
        .array(z.string())
        .describe("The project's agents that importing it would replace."),
    }),
    async run(text, context) {
      const { compileWorkflows } = await import("../workflows/compile.ts");
      const { takenNames } = await import("../workflows/install.ts");
      const workspace = context.open();
      const compiled = await compileWorkflows(workspace, text);
      const { errors, corrected, warnings: advice, notes: warnings } = compiled;
      return {
        ...{ errors, corrected, advice, warnings },
        agents: compiled.workflows.map(({ name }) => name),
        genes: compiled.genes.map(({ name }) => name),
        taken: takenNames(workspace.project, compiled),
      };
    },
  }),

  "workflow.import": operation({
    description:
      "Make an agent of each workflow, and a gene of each operation that they call.",
    effect: "reaches",
    input: WorkflowText.extend({
      replace: z
        .boolean()
        .default(false)
        .describe("Replace agents of the same names."),
    }),
    output: Installed.extend(Remarks.shape),
    async run({ replace, ...text }, context) {
      const { compileWorkflows, requireNoErrors } =
        await import("../workflows/compile.ts");
      const { installWorkflows } = await import("../workflows/install.ts");
      const workspace = context.open();
      const { store } = workspace;
      const compiled = await compileWorkflows(workspace, text);
      requireNoErrors(compiled);
      const { corrected, warnings: advice, notes: warnings } = compiled;
      return {
        ...store.exclusively(() =>
          installWorkflows(workspace, compiled, replace),
        ),
        ...{ corrected, advice, warnings },
      };
    },
  }),

  "workflow.generate": operation({
    description:
      "Write an MCP server that stands alone, with a tool for each workflow. It needs no project.",
    effect: "reaches",
    input: Generation,
    output: Generated,
    async run(request, context) {
      const { generateServer } = await import("../workflows/generate.ts");
      const own = context.hasProject ? context.open() : undefined;
      const out = resolve(
        own?.project.root ?? "",
        expandHome(context.user, request.out),
      );
      return inScratchWorkspace(
        (dir) => context.open(dir),
        (scratch) => generateServer(scratch, own, { ...request, out }),
      );
    },
  }),
};
