/** What a server can ask of its client. */
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  RootsListChangedNotificationSchema,
  type RequestId,
} from "@modelcontextprotocol/sdk/types.js";
import { realPath } from "@rotifer/engine/standalone";
import { shorten } from "@rotifer/engine/presentation";
import { fileURLToPath } from "node:url";
import { askModel, askUser, confirm, type Extra } from "./client-questions.ts";
import type { Peer } from "./peer.ts";

const ROOTS_TIMEOUT_MS = 5000;

/** Clients that wait only so long for a call start counting anew at each report. */
const STILL_WORKING_MS = 2000;

/** None for a root on another machine, or one that cannot be reached. */
function foldersOf({ uri }: { uri: string }): string[] {
  try {
    return [realPath(fileURLToPath(uri))];
  } catch {
    return [];
  }
}

export class ClientLink {
  readonly #server: Server;
  #roots: Promise<string[]> | undefined;

  constructor(server: Server) {
    this.#server = server;
    server.setNotificationHandler(RootsListChangedNotificationSchema, () => {
      this.#roots = undefined;
    });
  }

  get identity(): { name: string; version: string } {
    const { name = "unknown", version = "" } =
      this.#server.getClientVersion() ?? {};
    return { name: shorten(name, 100), version: shorten(version, 100) };
  }

  /** For one request, or without `extra` for what the server does by itself. */
  peer(extra?: Extra): Peer {
    const { roots, elicitation, sampling } =
      this.#server.getClientCapabilities() ?? {};
    return {
      name: this.identity.name,
      signal: extra?.signal,
      roots:
        roots && (() => (this.#roots ??= this.#askForRoots(extra?.requestId))),
      confirm:
        extra &&
        elicitation?.form &&
        ((message, label) => confirm(extra, message, label)),
      askUser:
        extra &&
        elicitation?.form &&
        ((question, signal) => askUser(extra, question, signal)),
      askModel:
        extra &&
        sampling &&
        ((question, signal) => askModel(extra, question, signal)),
    };
  }

  /** Reports on the work, if the request asked for that. */
  async withProgress<T>(
    extra: Extra,
    work: (peer: Peer) => Promise<T>,
  ): Promise<T> {
    const progressToken = extra._meta?.progressToken;
    if (progressToken === undefined) return work(this.peer(extra));
    // The stages of a call each count from 0, but progress may only grow.
    let progress = 0;
    let message = "Working";
    const onProgress = (latest = message): void => {
      message = latest;
      const params = { progressToken, progress: ++progress, message };
      extra
        .sendNotification({ method: "notifications/progress", params })
        .catch(() => {});
    };
    const timer = setInterval(onProgress, STILL_WORKING_MS);
    try {
      return await work({ ...this.peer(extra), onProgress });
    } finally {
      clearInterval(timer);
    }
  }

  #askForRoots(relatedRequestId: RequestId | undefined): Promise<string[]> {
    return this.#server
      .listRoots(undefined, { relatedRequestId, timeout: ROOTS_TIMEOUT_MS })
      .then(
        ({ roots }) => roots.flatMap(foldersOf),
        () => [],
      );
  }
}
