/** How every server of ours takes calls of its tools. */
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
} from "@modelcontextprotocol/sdk/types.js";
import {
  failure,
  RotiferError,
  type JsonObject,
} from "@rotifer/engine/standalone";
import type { ClientLink } from "./client-link.ts";
import type { Peer } from "./peer.ts";
import { failureResult } from "./results.ts";

const MOST_PENDING_CALLS = 64;

/** Room for an input of the default 8 MiB, sent as escaped text. */
export const MOST_MESSAGE_BYTES = 16 * 1024 * 1024;

const TOO_MANY = failure(
  "too-many-calls",
  `${MOST_PENDING_CALLS} calls are already under way`,
  {
    hint: "wait for some of them to end, then call again",
  },
);

export function answerCalls(
  server: Server,
  link: ClientLink,
  call: (name: string, args: JsonObject, peer: Peer) => Promise<CallToolResult>,
): void {
  let pending = 0;
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    if (pending >= MOST_PENDING_CALLS)
      return failureResult(new RotiferError(TOO_MANY));
    pending++;
    try {
      return await link.withProgress(extra, (peer) =>
        call(params.name, params.arguments ?? {}, peer),
      );
    } finally {
      pending--;
    }
  });
}
