import type { z } from "zod";
import { accountOperations } from "./account.ts";
import { activityOperations } from "./activity.ts";
import { modelOperations } from "./agents-model.ts";
import { agentRunOperations } from "./agents-running.ts";
import { agentOperations } from "./agents.ts";
import { arenaReportOperations } from "./arena-reports.ts";
import { arenaOperations } from "./arena.ts";
import { assistantOperations } from "./assistants.ts";
import { authoringOperations } from "./authoring.ts";
import { checkOperations } from "./checking.ts";
import { compileOperations } from "./compiling.ts";
import { commandOperations } from "./command.ts";
import { connectOperations } from "./connecting.ts";
import { doctorOperations } from "./doctor.ts";
import { disagreementOperations } from "./disagreements.ts";
import { editorOperations } from "./editor.ts";
import { exportOperations } from "./exporting.ts";
import { fileOperations } from "./files.ts";
import { geneOperations } from "./genes.ts";
import { memberOperations } from "./members.ts";
import { openApiOperations } from "./openapi.ts";
import { packageOperations } from "./packages.ts";
import { importOperations } from "./importing.ts";
import { installOperations } from "./installing.ts";
import { permissionOperations } from "./permissions.ts";
import { profileOperations } from "./profiling.ts";
import { projectOperations } from "./projects.ts";
import { publishOperations } from "./publishing.ts";
import { recordingOperations } from "./recording.ts";
import { registryArenaOperations } from "./registry-arena.ts";
import { statisticsOperations } from "./registry-statistics.ts";
import { runOperations } from "./running.ts";
import { safetyOperations } from "./safety.ts";
import { searchOperations } from "./searching.ts";
import { skillOperations } from "./skills.ts";
import { suiteOperations } from "./suites.ts";
import { templateOperations } from "./templates.ts";
import { testOperations } from "./testing.ts";
import { trustOperations } from "./trusting.ts";
import { usageOperations } from "./usage-reports.ts";
import { workflowOperations } from "./workflows.ts";

/** Everything that a user can do. The window and the CLI only present these. */
export const catalogue = {
  ...projectOperations,
  ...fileOperations,
  ...editorOperations,
  ...geneOperations,
  ...authoringOperations,
  ...importOperations,
  ...openApiOperations,
  ...searchOperations,
  ...statisticsOperations,
  ...assistantOperations,
  ...compileOperations,
  ...packageOperations,
  ...checkOperations,
  ...runOperations,
  ...profileOperations,
  ...activityOperations,
  ...testOperations,
  ...suiteOperations,
  ...permissionOperations,
  ...trustOperations,
  ...recordingOperations,
  ...safetyOperations,
  ...skillOperations,
  ...arenaOperations,
  ...arenaReportOperations,
  ...registryArenaOperations,
  ...disagreementOperations,
  ...connectOperations,
  ...commandOperations,
  ...doctorOperations,
  ...exportOperations,
  ...agentOperations,
  ...agentRunOperations,
  ...templateOperations,
  ...workflowOperations,
  ...modelOperations,
  ...accountOperations,
  ...memberOperations,
  ...publishOperations,
  ...installOperations,
  ...usageOperations,
};

export type OperationName = keyof typeof catalogue;
export type InputOf<Name extends OperationName> = z.input<
  (typeof catalogue)[Name]["input"]
>;
export type OutputOf<Name extends OperationName> = z.output<
  (typeof catalogue)[Name]["output"]
>;
