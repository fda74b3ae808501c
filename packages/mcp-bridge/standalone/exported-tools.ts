/** The tools of an exported server, for any number of clients. */
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type CallToolResult,
} from "@modelcontextprotocol/sdk/types.js";
import { shorten } from "@rotifer/engine/presentation";
import {
  failure,
  loadRunner,
  toFailure,
  type JsonObject,
  type Runner,
  type ServedTool,
  type ServerIndex,
} from "@rotifer/engine/standalone";
import { answerCalls } from "../answer-calls.ts";
import { ClientLink } from "../client-link.ts";
import { progressOf, type Peer } from "../peer.ts";
import { successResult } from "../results.ts";
import { inputOf, listingOf, misfitOf, resultOf } from "../signature-shapes.ts";
import { failedCall, failedReport } from "./failed-call.ts";

export class ExportedTools {
  readonly #root: string;
  readonly #index: ServerIndex;
  #runner: Runner | undefined;

  constructor(root: string, index: ServerIndex) {
    this.#root = root;
    this.#index = index;
  }

  /** A server for one client. */
  createServer(): Server {
    const { name, description, tools } = this.#index;
    const server = new Server(
      { name, version: "1.0.0" },
      { capabilities: { tools: {} }, instructions: description || undefined },
    );
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: tools.map((tool) => ({
        name: tool.toolName,
        ...listingOf(
          tool,
          tool.description ? "" : `Runs the ${tool.kind} ${tool.target}.`,
        ),
      })),
    }));
    answerCalls(server, new ClientLink(server), async (called, args, peer) => {
      const tool = tools.find(({ toolName }) => toolName === called);
      if (!tool) {
        const message = `There is no tool named ${JSON.stringify(shorten(called, 100))}.`;
        throw new McpError(ErrorCode.InvalidParams, message);
      }
      return this.#call(tool, args, peer).catch((error: unknown) =>
        failedCall({ error: toFailure(error) }),
      );
    });
    return server;
  }

  close(): void {
    this.#runner?.close();
  }

  async #call(
    tool: ServedTool,
    args: JsonObject,
    peer: Peer,
  ): Promise<CallToolResult> {
    const input = inputOf(args, tool);
    const { Runner } = await loadRunner();
    const { signal, askUser, askModel } = peer;
    signal?.throwIfAborted();
    this.#runner ??= new Runner(this.#root, this.#index, process.env);
    const report = progressOf(peer);
    const run = await this.#runner.run(tool, input, {
      ...{ signal, askUser, askModel },
      onStep: (step) => report({ type: "step", step }),
    });
    if (!run.ok && !run.isReport) return failedCall(run);
    // A report says itself that the user declined, which is no error.
    if (!run.ok && run.error.reason !== "declined")
      return failedReport(run.error, resultOf(run.output, tool));
    const value = resultOf(run.output, tool);
    // An agent's schema is only derived, and a skill with no model gives its instructions whatever its schema.
    const misfit =
      (tool.kind === "agent" || !askModel) && misfitOf(value, tool);
    // There is no history here to give the rest from, so even a long output goes whole.
    if (!misfit) return successResult({ value });
    const message = `the run succeeded, but its output does not fit this tool's schema: ${misfit}`;
    const hint = "do not run it again: its output is beside this error";
    return failedCall(
      {
        error: failure("invalid-output", message, { hint }),
        output: run.output,
      },
      (whole) => whole,
    );
  }
}
