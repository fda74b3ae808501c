/** The page on this machine to which a registry sends the browser back. */
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { shorten } from "../presentation/preview.ts";
import {
  cancelled,
  fail,
  failure,
  RotiferError,
  toFailure,
} from "../runtime/failure.ts";

/** The one address that Rotifer Cloud is known to send a browser back to. */
const FIXED_PORT = 9876;
const PATIENCE_MINUTES = 10;

export interface Callback {
  url: string;
  /** Settles when the sign-in is over, one way or the other. */
  done: Promise<void>;
  cancel: () => void;
}

/** It keeps no process alive: whoever waits for `done` must. */
export async function listenForCode(
  atFixedAddress: boolean,
  redeem: (code: string) => Promise<void>,
): Promise<Callback> {
  const { createServer } = await import("node:http");
  const server = createServer().unref();
  const state = atFixedAddress ? null : randomBytes(24).toString("base64url");
  try {
    server.listen(atFixedAddress ? FIXED_PORT : 0, "127.0.0.1");
    await once(server, "listening");
  } catch (error) {
    if (!atFixedAddress) throw error;
    fail("request-failed", `port ${FIXED_PORT} is in use`, {
      hint: "this registry can only answer there: end the other sign-in first",
    });
  }

  let end: (error?: Error) => void = () => {};
  const done = new Promise<void>((resolve, reject) => {
    const message = `nobody signed in within ${PATIENCE_MINUTES} minutes`;
    const tooLate = failure("signed-out", message, { hint: "sign in again" });
    const timer = setTimeout(
      () => end(new RotiferError(tooLate)),
      PATIENCE_MINUTES * 60_000,
    ).unref();
    end = (error) => {
      clearTimeout(timer);
      server.close().closeAllConnections();
      if (error) reject(error);
      else resolve();
    };
  });

  const finish = async (query: URLSearchParams): Promise<void> => {
    const code = query.get("code");
    if (code) return redeem(code);
    const why = query.get("error_description") ?? query.get("error") ?? "";
    fail("registry-refused", `the sign-in was refused: ${shorten(why, 500)}`, {
      hint: "try again, or ask the registry's administrator",
    });
  };
  let isTaken = false;
  server.on("request", ({ url = "" }, response) => {
    const say = (status: number, text: string, then?: () => void): void => {
      if (response.destroyed) return then?.();
      response.once("close", () => then?.());
      response.writeHead(status, {
        "Content-Type": "text/plain; charset=utf-8",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
        Connection: "close",
      });
      response.end(`${text}\n`);
    };
    const query = new URLSearchParams(url.replace(/^[^?]*/, ""));
    const isAwaited =
      url.startsWith("/callback?") &&
      query.get("state") === state &&
      (query.has("code") || query.has("error"));
    if (isTaken || !isAwaited)
      return say(400, "This is not the sign-in that Rotifer is waiting for.");
    isTaken = true;
    finish(query).then(
      () => say(200, "You are signed in. This tab can be closed.", end),
      (thrown: unknown) => {
        const error = new RotiferError(toFailure(thrown));
        say(403, `You are not signed in: ${error.message}.`, () => end(error));
      },
    );
  });

  // Only a server on a pipe has a string for an address.
  const { port } = server.address() as AddressInfo;
  return {
    url: atFixedAddress
      ? `http://localhost:${port}/callback`
      : `http://127.0.0.1:${port}/callback?state=${state}`,
    done,
    cancel: () => end(new RotiferError(cancelled())),
  };
}
