/** What the root package exports. */
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";
import {
  isProject,
  Workbench,
  type CallOptions,
  type InputOf,
  type OperationName,
  type OutputOf,
} from "@rotifer/engine";
import { embeddedRegistry } from "@rotifer/registry/on-demand";
import { resolve } from "node:path";
import { createServer } from "./server.ts";
import type { ServerOptions } from "./settings.ts";
import { Toolbox } from "./toolbox.ts";

export {
  catalogue,
  RotiferError,
  type Failure,
  type InputOf,
  type OperationEvent,
  type OperationName,
  type OutputOf,
} from "@rotifer/engine";

export type ToolOptions = Omit<ServerOptions, "project">;

export interface Project {
  /** Its folder, as a real path. */
  root: string;
  /** Performs any operation of the catalogue. A failure is thrown as a `RotiferError`. */
  call<Name extends OperationName>(
    name: Name,
    input: InputOf<Name>,
    options?: Omit<CallOptions, "project">,
  ): Promise<OutputOf<Name>>;
  listTools(options?: ToolOptions): Promise<Tool[]>;
  /** Calls a tool as a client would, so that a failure is a result with `isError`. */
  callTool(
    name: string,
    args?: Record<string, unknown>,
    options?: ToolOptions,
  ): Promise<CallToolResult>;
  /** An MCP server for one client. Connect it to any of the SDK's transports. */
  createServer(options?: ToolOptions): Promise<Server>;
  /** Ends the sandbox's threads, and closes the database. */
  close(): void;
}

export interface OpenOptions {
  /** Make a project of the folder if it is none. */
  create?: boolean;
  /** Stands in for the user's home folder, which holds their grants and secrets. */
  home?: string;
}

export async function openProject(
  dir: string,
  { create, home }: OpenOptions = {},
): Promise<Project> {
  const workbench = new Workbench({ caller: "api", home, embeddedRegistry });
  const project = resolve(dir);
  try {
    if (create && !isProject(project))
      await workbench.call("project.init", { dir: project });
    const { root } = await workbench.call("project.info", {}, { project });
    const open = (options?: ToolOptions): Promise<Toolbox> =>
      Toolbox.open(workbench, { ...options, project: root });
    return {
      root,
      call: (name, input, options) =>
        workbench.call(name, input, { ...options, project: root }),
      listTools: async (options) => (await open(options)).list(),
      async callTool(name, args, options) {
        const toolbox = await open(options);
        return toolbox.call(name, args).finally(() => toolbox.close());
      },
      createServer: async (options) => createServer(await open(options)),
      close: () => workbench.close(),
    };
  } catch (error) {
    workbench.close();
    throw error;
  }
}
