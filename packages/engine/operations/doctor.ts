import { z } from "zod";
import {
  attempt,
  checkClients,
  checkModel,
  checkNode,
  checkSandbox,
  checkUserFolder,
} from "../doctor/machine-checks.ts";
import { checkDatabase, checkProject } from "../doctor/project-checks.ts";
import { allHold, Check, type Finding } from "../project/check.ts";
import type { Workspace } from "../project/workspace.ts";
import { SandboxPool } from "../runtime/sandbox/pool.ts";
import { surroundingsOf } from "./connecting.ts";
import { operation } from "./operation.ts";

const NO_PROJECT: Finding = {
  status: "skipped",
  message: "there is none here, so its files and tools were not checked",
  hint: "run `rotifer init`, or name one with --project",
};

export const doctorOperations = {
  "doctor.run": operation({
    description:
      "Check the installation and the project, and say how to cure what is wrong. It sends nothing.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({
      success: z.boolean().describe("No check has failed."),
      checks: z.array(Check),
    }),
    async run(_input, context) {
      const { user, signal, launcher } = context;
      let workspace: Workspace | undefined;
      const project = await attempt("project", "Project", () => {
        if (!context.hasProject) return NO_PROJECT;
        workspace = context.open();
        return { status: "passed", message: workspace.project.root };
      });
      // A pool of its own shows that threads start, and waits behind no other work.
      const pool = new SandboxPool();
      const sandbox = await attempt("sandbox", "Sandbox", () =>
        checkSandbox(pool, signal),
      ).finally(() => pool.close());
      const hasProject = workspace !== undefined;
      const checks = [
        await attempt("node", "Node", () => checkNode(process.versions.node)),
        sandbox,
        await attempt("user", "Your settings", () => checkUserFolder(user)),
        await attempt("model", "Model", () => checkModel(user)),
        await attempt("database", "Database", () =>
          checkDatabase(workspace?.project),
        ),
        project,
        ...(workspace ? await checkProject(workspace) : []),
        // An assistant, which has no launcher, is not shown the person's configs.
        ...(launcher
          ? checkClients(surroundingsOf({ ...context, hasProject }))
          : []),
      ];
      return { success: allHold(checks), checks };
    },
  }),
};
