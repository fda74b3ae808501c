import { resolve } from "node:path";
import {
  ExportPreview,
  ExportReport,
  ExportRequest,
} from "../exporting/report.ts";
import { expandHome } from "../project/user.ts";
import { operation } from "./operation.ts";

export const exportOperations = {
  "export.preview": operation({
    description:
      "The tools that an export would have, and all that they would reach.",
    effect: "writes",
    input: ExportRequest.pick({ tools: true }),
    output: ExportPreview,
    async run({ tools }, context) {
      const { Gathered } = await import("../exporting/gather.ts");
      return (await Gathered.of(context.open(), tools)).preview;
    },
  }),

  "export.server": operation({
    description:
      "Writes agents, genes and champions out as an MCP server that stands alone.",
    effect: "writes",
    input: ExportRequest,
    output: ExportReport,
    async run(request, context) {
      const { exportServer } = await import("../exporting/export-server.ts");
      const workspace = context.open();
      const out = resolve(
        workspace.project.root,
        expandHome(workspace.user, request.out),
      );
      return exportServer(workspace, { ...request, out });
    },
  }),
};
