import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import type { ConnectedClient } from "@rotifer/engine";
import { version } from "../../package.json";
import { answerCalls } from "./answer-calls.ts";
import { ClientLink } from "./client-link.ts";
import { getPrompt, INSTRUCTIONS, listPrompts } from "./prompts.ts";
import { listResources, listTemplates, readResource } from "./resources.ts";
import type { Toolbox } from "./toolbox.ts";
import { Upkeep } from "./upkeep.ts";

/** A server for one client. Connect it to any of the SDK's transports. */
export function createServer(
  toolbox: Toolbox,
  transport: ConnectedClient["transport"] = "api",
): Server {
  const server = new Server(
    { name: "rotifer", title: "Rotifer Workbench", version },
    {
      capabilities: {
        tools: { listChanged: true },
        resources: {},
        prompts: {},
      },
      instructions: INSTRUCTIONS,
    },
  );
  const link = new ClientLink(server);
  const upkeep = new Upkeep(toolbox, server, link, transport);
  server.oninitialized = () => {
    server.oninitialized = undefined;
    void upkeep.start();
  };
  server.onclose = () => {
    upkeep.stop();
    toolbox.close();
  };

  server.setRequestHandler(ListToolsRequestSchema, async (_request, extra) => {
    const offered = await toolbox.listOffered(link.peer(extra));
    upkeep.noteListed(offered);
    return { tools: toolbox.withFixed(offered) };
  });

  answerCalls(server, link, (...call) => toolbox.call(...call));

  server.setRequestHandler(ListResourcesRequestSchema, () => ({
    resources: listResources(toolbox),
  }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: listTemplates(toolbox),
  }));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }, extra) =>
    readResource(toolbox, params.uri, link.peer(extra)),
  );
  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: listPrompts(),
  }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) =>
    getPrompt(params.name, params.arguments),
  );
  return server;
}
