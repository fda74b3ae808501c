/**
 * Logins that outlive a run. A gene marks its login with the header
 * `Rotifer-Session`, which names the token's place in the JSON reply. The host
 * keeps the token in memory, gives the gene a stand-in that it fills into
 * headers for that origin, and answers the same login itself until a 401.
 */
import { LRUCache } from "lru-cache";
import { isJsonObject } from "../json.ts";
import { sha256 } from "../sha256.ts";
import {
  fromPayload,
  type FetchRequest,
  type HttpReply,
} from "./host-calls.ts";
import { placeholderFor, Redactor } from "./redaction.ts";

const HEADER = "rotifer-session";
const NAME = "ROTIFER_SESSION";
const STAND_IN = `\${env:${NAME}}`;

interface Login {
  reply: HttpReply;
  token?: string;
}

type Send = (request: FetchRequest) => Promise<HttpReply>;

/** By all that was sent, so that only a gene with the same password gets a session. */
const logins = new LRUCache<string, Promise<Login>>({ max: 100 });

function tokenIn(
  { status, body }: HttpReply,
  path: string,
): string | undefined {
  try {
    const token = path
      .split(".")
      .reduce<unknown>(
        (value, key) => (isJsonObject(value) ? value[key] : undefined),
        JSON.parse(fromPayload(body).toString()),
      );
    return status < 300 && typeof token === "string" ? token : undefined;
  } catch {
    return undefined;
  }
}

function forget(key: string, login: Promise<Login>): void {
  if (logins.peek(key) === login) logins.delete(key);
}

/** The session of one run. */
export class Session {
  /** The values of the gene's secrets, which a request may name without holding them. */
  readonly #secrets: string;
  #open?: { token: string; origin: string; end(): void };

  constructor(values: ReadonlyMap<string, string>) {
    this.#secrets = JSON.stringify([...values].sort());
  }

  /** The token, if that is what a header of a request to this URL asks for. */
  tokenFor(name: string, url: URL): string | undefined {
    const isOurs = name === NAME && url.origin === this.#open?.origin;
    return isOurs ? this.#open?.token : undefined;
  }

  /** Whatever this gives is without the token. */
  async fetch(request: FetchRequest, send: Send): Promise<HttpReply> {
    const path = request.headers.find(([name]) => name === HEADER)?.[1];
    if (path !== undefined) return this.#logIn(request, path, send);
    const open = this.#open;
    const reply = await send(request);
    if (!open) return reply;
    if (reply.status === 401) open.end();
    return new Redactor([[NAME, open.token]]).hostCall(reply);
  }

  async #logIn(
    request: FetchRequest,
    path: string,
    send: Send,
  ): Promise<HttpReply> {
    const key = sha256(JSON.stringify(request), this.#secrets);
    let login = logins.get(key);
    // The run that began it may have been cancelled.
    let done = await login?.catch(() => undefined);
    if (!login || !done) {
      const headers = request.headers.filter(([name]) => name !== HEADER);
      const started = send({ ...request, headers }).then((reply) => ({
        reply,
        token: tokenIn(reply, path),
      }));
      logins.set(key, (login = started));
      done = await started.catch((error: unknown) => {
        forget(key, started);
        throw error;
      });
    }
    const { reply, token } = done;
    const kept = login;
    const end = (): void => forget(key, kept);
    if (!token) {
      end();
      return reply;
    }
    this.#open = { token, origin: new URL(request.url).origin, end };
    const hidden = new Redactor([[NAME, token]]).hostCall(reply);
    const text = fromPayload(hidden.body).toString();
    return {
      ...hidden,
      body: { text: text.replaceAll(placeholderFor(NAME), () => STAND_IN) },
    };
  }
}
