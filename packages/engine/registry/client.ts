/** The one client: it speaks the same protocol to the embedded registry, a team's and Rotifer Cloud. */
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { describeIssue, MOST_JSON_DEPTH } from "../project/json-files.ts";
import type { User } from "../project/user.ts";
import { cancelled, codeOf, fail, RotiferError } from "../runtime/failure.ts";
import { isNestedDeeperThan } from "../runtime/json.ts";
import { MIB } from "../runtime/limits.ts";
import {
  EMBEDDED,
  isInTheClear,
  registryAddress,
  registryName,
  type RegistryAddress,
} from "./address.ts";
import type { EmbeddedRegistry } from "./embedded.ts";
import {
  failWithAnswer,
  MAY_HAVE_HAPPENED,
  notInTheClear,
} from "./refusals.ts";
import { tokenFor } from "./token.ts";
import {
  exchangeInProcess,
  exchangeOverNetwork,
  type Answer,
  type Exchange,
} from "./transport.ts";

const MOST_ANSWER_MIB = 16;
const PAGE_ROWS = 200;
const MOST_ROWS = 10_000;
const RETRY_WAITS_MS = [200, 800];
const MOST_RETRY_WAIT_MS = 5000;
/** A whole exchange may take this many silences, so that a trickle ends too. */
const SILENCES_IN_ALL = 20;

const NEVER_ARRIVED = /^(ECONNREFUSED|EAI_AGAIN|ENOTFOUND|E(HOST|NET)UNREACH)$/;
const TIMED_OUT = /^UND_ERR_\w+_TIMEOUT$/;

export interface RegistryRequest {
  /** From the registry's root, such as `/rest/v1/genes`. */
  path: string;
  /** POST if there is a body, else GET. */
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  query?: Record<string, string>;
  json?: unknown;
  bytes?: Uint8Array<ArrayBuffer>;
  headers?: Record<string, string>;
  /** Whether it changes something, and so is not repeated. By default, all but a GET does. */
  writes?: boolean;
  /** By default the user's token goes along if there is one. */
  signIn?: "required" | "never";
  mostMiB?: number;
  /** For what is not worth waiting for: one attempt, of this length in all. */
  withinMs?: number;
}

export type RequestOptions = Omit<RegistryRequest, "path" | "json" | "query">;

/** What an operation's context has that a client needs. */
export interface RegistryContext {
  user: User;
  signal: AbortSignal | undefined;
  embeddedRegistry?: Pick<EmbeddedRegistry, "fetch">;
}

export class RegistryClient {
  readonly user: User;
  readonly address: RegistryAddress;
  readonly #context: RegistryContext;

  constructor(
    context: RegistryContext,
    address = registryAddress(context.user),
  ) {
    this.user = context.user;
    this.address = address;
    this.#context = context;
  }

  /** Whether requests leave this process. */
  get isRemote(): boolean {
    return this.address.endpoint !== EMBEDDED;
  }

  /** What to call it in a sentence. */
  get name(): string {
    return registryName(this.address.endpoint);
  }

  /** The same, for requests that must be seen through even if the user cancels. */
  uninterrupted(): RegistryClient {
    const context = { ...this.#context, signal: undefined };
    return new RegistryClient(context, this.address);
  }

  /** The rows of a table that one request gives. */
  async rows<Row>(
    table: string,
    query: Record<string, string>,
    row: z.ZodType<Row>,
    options: RequestOptions = {},
  ): Promise<Row[]> {
    const path = `/rest/v1/${table}`;
    return this.json({ ...options, path, query }, z.array(row));
  }

  /** All the rows that match, page by page. The query needs an `order`. */
  async allRows<Row>(
    table: string,
    query: Record<string, string>,
    row: z.ZodType<Row>,
    options: RequestOptions = {},
  ): Promise<Row[]> {
    const all: Row[] = [];
    while (all.length < MOST_ROWS) {
      const paging = { limit: `${PAGE_ROWS}`, offset: `${all.length}` };
      const page = await this.rows(
        table,
        { ...query, ...paging },
        row,
        options,
      );
      all.push(...page);
      if (page.length !== PAGE_ROWS) return all;
    }
    return fail(
      "too-large",
      `${this.name} has more than the ${MOST_ROWS} rows of ${table} that are read at once`,
      { hint: "ask for something narrower" },
    );
  }

  /** Calls one of the registry's functions. Say `writes` of one that changes something. */
  rpc<Result>(
    name: string,
    json: Record<string, unknown>,
    result: z.ZodType<Result>,
    options: RequestOptions = {},
  ): Promise<Result> {
    const path = `/rest/v1/rpc/${name}`;
    return this.json({ writes: false, ...options, path, json }, result);
  }

  async json<Result>(
    request: RegistryRequest,
    result: z.ZodType<Result>,
  ): Promise<Result> {
    return this.parse(await this.send(request), result);
  }

  /** An empty body reads as null. */
  parse<Result>({ body }: Answer, result: z.ZodType<Result>): Result {
    const strange = (problem: string): never =>
      fail(
        "request-failed",
        `${this.name} does not answer as a registry does: ${problem}`,
        { hint: "check the registry's address" },
      );
    let value: unknown = null;
    try {
      if (body.length > 0) value = JSON.parse(body.toString());
    } catch {
      strange("its answer is not JSON");
    }
    if (isNestedDeeperThan(value, MOST_JSON_DEPTH))
      strange("its answer is nested too deeply");
    const parsed = result.safeParse(value, { reportInput: true });
    return parsed.success
      ? parsed.data
      : strange(describeIssue(parsed.error).text);
  }

  /** Fails unless the answer is a success. */
  async send(request: RegistryRequest): Promise<Answer> {
    const { endpoint } = this.address;
    const hasBody = request.json !== undefined || request.bytes !== undefined;
    const method = request.method ?? (hasBody ? "POST" : "GET");
    const writes = request.writes ?? method !== "GET";
    const full = { ...request, method, writes };

    const token = await this.#token(request);
    let answer = await this.#persist(full, token);
    if (answer.status === 401 && token !== undefined) {
      // What is public can still be read with a token that has been revoked.
      const fresh = await tokenFor(this, token);
      if (fresh !== undefined || request.signIn !== "required")
        answer = await this.#persist(full, fresh);
    }
    if (answer.status >= 300) failWithAnswer(endpoint, answer, writes);
    return answer;
  }

  async #token({ path, signIn }: RegistryRequest): Promise<string | undefined> {
    const { endpoint } = this.address;
    if (!this.isRemote) return undefined;
    if (isInTheClear(endpoint)) {
      const bearsSecret = /^\/auth\/(?!v1\/settings$)/.test(path);
      if (signIn === "required" || bearsSecret) notInTheClear(endpoint);
      return undefined;
    }
    if (signIn === "never") return undefined;
    const token = await tokenFor(this);
    if (token === undefined && signIn === "required") {
      fail("signed-out", `you are not signed in to ${endpoint}`, {
        hint: "run `rotifer login`",
      });
    }
    return token;
  }

  /** Tries again while that can do no harm. */
  async #persist(
    request: RegistryRequest & { method: string; writes: boolean },
    token: string | undefined,
  ): Promise<Answer> {
    const { signal } = this.#context;
    const { writes, withinMs } = request;
    const waits = this.isRemote && !withinMs ? RETRY_WAITS_MS : [];
    for (let attempt = 0; ; attempt++) {
      let wait = waits[attempt];
      // Held here, since Node 20 collects a timeout that only AbortSignal.any refers to.
      const deadline = AbortSignal.timeout(
        withinMs ??
          Math.min(this.address.timeoutMs * SILENCES_IN_ALL, 2 ** 31 - 1),
      );
      const exchange = this.#exchangeFor(request, token, deadline);
      try {
        const answer = await this.#exchange(exchange);
        const { status, headers } = answer;
        const isPassing =
          status === 429 || (!writes && [502, 503, 504].includes(status));
        if (wait === undefined || !isPassing) return answer;
        wait = Math.max(wait, 1000 * Number(headers.get("retry-after")) || 0);
        if (wait > MOST_RETRY_WAIT_MS) return answer;
      } catch (error) {
        if (signal?.aborted) throw new RotiferError(cancelled());
        const isOurs = error instanceof RotiferError || !this.isRemote;
        if (isOurs || !(error instanceof Error)) throw error;
        const mayHaveHappened = writes && !NEVER_ARRIVED.test(codeOf(error));
        if (deadline.aborted || TIMED_OUT.test(codeOf(error))) {
          fail("request-timeout", `${this.name} did not answer in time`, {
            hint: mayHaveHappened
              ? MAY_HAVE_HAPPENED
              : 'try again, or raise "timeoutMs" in ~/.rotifer/cloud.json',
          });
        }
        if (wait === undefined || mayHaveHappened) {
          fail(
            "request-failed",
            `${this.name} cannot be reached: ${error.message || codeOf(error)}`,
            {
              hint: mayHaveHappened
                ? MAY_HAVE_HAPPENED
                : "check the network, HTTPS_PROXY and the registry's address",
            },
          );
        }
      }
      await sleep(wait, undefined, { signal });
    }
  }

  #exchangeFor(
    request: RegistryRequest & { method: string },
    token: string | undefined,
    deadline: AbortSignal,
  ): Exchange {
    const { endpoint, anonKey, timeoutMs } = this.address;
    const { path, method, query, json, bytes } = request;
    const url = new URL((this.isRemote ? endpoint : "http://localhost") + path);
    url.search = new URLSearchParams(query).toString();
    const { signal } = this.#context;
    return {
      method,
      url,
      headers: {
        "content-type": "application/json",
        apikey: anonKey,
        ...(token !== undefined && { authorization: `Bearer ${token}` }),
        ...request.headers,
      },
      body: bytes ?? (json === undefined ? undefined : JSON.stringify(json)),
      mostBytes: (request.mostMiB ?? MOST_ANSWER_MIB) * MIB,
      timeoutMs,
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    };
  }

  #exchange(exchange: Exchange): Promise<Answer> {
    if (this.isRemote) return exchangeOverNetwork(exchange);
    const embedded =
      this.#context.embeddedRegistry ??
      fail("not-found", "this program has no embedded registry", {
        hint: "name a registry in ~/.rotifer/cloud.json",
      });
    return exchangeInProcess((request) => embedded.fetch(request), exchange);
  }
}
