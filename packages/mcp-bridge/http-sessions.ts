/** The sessions of a Streamable HTTP server, each with a server of its own. */
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { MOST_MESSAGE_BYTES } from "./answer-calls.ts";
import { refuse } from "./http-guards.ts";

export interface SessionSetting {
  createServer(): Server;
  most: number;
  whenFull: "refuse" | "end the idlest";
  idleMs: number;
}

interface Session {
  transport: StreamableHTTPServerTransport;
  openRequests: number;
  idleTimer?: NodeJS.Timeout;
}

export class Sessions {
  readonly #setting: SessionSetting;
  /** Longest unused first. */
  readonly #open = new Map<string, Session>();

  constructor(setting: SessionSetting) {
    this.#setting = setting;
  }

  async handle(
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const id = request.headers["mcp-session-id"]?.toString();
    const { most, whenFull } = this.#setting;
    if (id === undefined && whenFull === "refuse" && this.#open.size >= most) {
      response.setHeader("retry-after", "30");
      return refuse(response, 503, `All ${most} sessions are in use.`);
    }
    const session = id === undefined ? await this.#begin() : this.#open.get(id);
    if (!session)
      return refuse(
        response,
        404,
        "That session has ended. Initialize a new one.",
      );
    if (id !== undefined && this.#open.delete(id)) this.#open.set(id, session);

    const { transport } = session;
    session.openRequests++;
    clearTimeout(session.idleTimer);
    response.once("close", () => {
      if (--session.openRequests > 0) return;
      if (!this.#open.has(transport.sessionId ?? ""))
        return void transport.close();
      session.idleTimer = setTimeout(
        () => void transport.close(),
        this.#setting.idleMs,
      ).unref();
    });
    await transport.handleRequest(request, response);
  }

  async close(): Promise<void> {
    await Promise.all(
      [...this.#open.values()].map(({ transport }) => transport.close()),
    );
  }

  async #begin(): Promise<Session> {
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      maxRequestBodySize: MOST_MESSAGE_BYTES,
      onsessioninitialized: (id) => {
        const all = [...this.#open.values()];
        const spare =
          all.find(({ openRequests }) => openRequests === 0) ?? all[0];
        if (all.length >= this.#setting.most) void spare?.transport.close();
        this.#open.set(id, session);
      },
    });
    const session: Session = { transport, openRequests: 0 };
    transport.onclose = () => {
      clearTimeout(session.idleTimer);
      this.#open.delete(transport.sessionId ?? "");
    };
    await this.#setting.createServer().connect(transport);
    return session;
  }
}
