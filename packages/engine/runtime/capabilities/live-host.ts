import { isDeepStrictEqual } from "node:util";
import { fail, RotiferError, toFailure, type Failure } from "../failure.ts";
import type { Limits } from "../limits.ts";
import { sha256 } from "../sha256.ts";
import {
  checkDeclared,
  notGranted,
  thenGrant,
  type Access,
  type Declaration,
} from "./access.ts";
import { RequestError } from "./call-errors.ts";
import {
  recordedForm,
  withholdCredentials,
  type FetchRequest,
  type HostAnswer,
  type HostReply,
  type HostRequest,
  type HttpReply,
  type RecordedCall,
} from "./host-calls.ts";
import { covers } from "./hosts.ts";
import { accessFile } from "./live-files.ts";
import type { Answered, HostMessage } from "./live-link.ts";
import { provenanceOf, type Provenance } from "./provenance.ts";
import { placeholderFor, Redactor } from "./redaction.ts";
import { Session } from "./sessions.ts";

export interface CachedReply {
  reply: HttpReply;
  capturedAt: string;
}

/** All that a live run needs from whoever starts it. */
export interface LiveSetting extends Declaration {
  /** The folder that the gene's relative paths start from. */
  root: string;
  stateDir: string;
  /** The declared variables and credentials that are set. */
  values: ReadonlyMap<string, string>;
  /** Asked before every call, so that a revoke stops a run under way. */
  whyNotGranted(): string | undefined;
  /** Counts a request against the gene's rate limit. False if there is no room. */
  admitRequest(): boolean;
  readCache(key: string): CachedReply | undefined;
  writeCache(key: string, cached: CachedReply): void;
}

/** For everything that is stored or logged of a gene with these values. */
export function redactorFor({
  access,
  values,
}: Pick<LiveSetting, "access" | "values">): Redactor {
  const isPlain = (name: string): boolean =>
    access.variables.some((one) => one.name === name && !one.secret);
  return new Redactor([...values].filter(([name]) => !isPlain(name)));
}

/** The real world for one run, within a grant. It records each call. */
export class LiveHost {
  /** For everything of the run that is stored or logged. */
  readonly redactor: Redactor;
  readonly #setting: LiveSetting;
  readonly #limits: Limits;
  /** For what the gene itself is given. */
  readonly #credentialRedactor: Redactor;
  readonly #calls = new Map<number, RecordedCall>();
  readonly #underWay = new Map<number, AbortController>();
  /** Replies to `fetch` that the gene has not taken yet. */
  readonly #untaken = new Set<number>();
  readonly #session: Session;
  #sent = 0;

  constructor(setting: LiveSetting, limits: Limits) {
    const { access, values } = setting;
    this.#setting = setting;
    this.#limits = limits;
    this.#session = new Session(values);
    this.redactor = redactorFor(setting);
    this.#credentialRedactor = new Redactor(
      [...values].filter(([name]) =>
        access.credentials.some((one) => one.name === name),
      ),
    );
  }

  get access(): Access {
    return this.#setting.access;
  }

  /** With no secret in them. */
  get calls(): RecordedCall[] {
    return [...this.#calls].map(([id, call]) =>
      this.#untaken.has(id) ? { ...call, reply: undefined } : call,
    );
  }

  get provenance(): Provenance {
    return provenanceOf("live", [...this.#calls.values()], this.#sent);
  }

  receive(message: HostMessage, respond: (answered: Answered) => void): void {
    const { id } = message;
    const call = this.#calls.get(id);
    if ("request" in message) {
      void this.#answer(id, message.request).then((answer) => {
        if (this.#underWay.delete(id)) respond({ id, answer });
      });
    } else if ("abandoned" in message) {
      this.#abort(id);
    } else if (call) {
      call.afterMicroseconds = message.tookMicroseconds;
      this.#untaken.delete(id);
    }
  }

  /** Ends whatever the run left under way. */
  close(): void {
    for (const id of this.#underWay.keys()) this.#abort(id);
  }

  #abort(id: number): void {
    this.#underWay.get(id)?.abort();
    this.#underWay.delete(id);
  }

  #denial(request: HostRequest): Failure | undefined {
    const undeclared = checkDeclared(this.#setting, request);
    const why = undeclared ? undefined : this.#setting.whyNotGranted();
    return why === undefined
      ? undeclared
      : notGranted(this.#setting.gene, request, why);
  }

  async #answer(id: number, request: HostRequest): Promise<HostAnswer> {
    const controller = new AbortController();
    this.#underWay.set(id, controller);
    let reply: HostReply;
    const call: RecordedCall = {
      request: this.redactor.hostCall(recordedForm(request)),
      capturedAt: new Date().toISOString(),
    };
    try {
      const denial = this.#denial(request);
      if (denial) return { stop: denial };
      this.#calls.set(id, call);
      if (request.type === "fetch") this.#untaken.add(id);
      reply = await this.#perform(request, call, controller.signal);
    } catch (error) {
      if (!(error instanceof RequestError)) return { stop: toFailure(error) };
      reply = { error: { code: error.code, message: error.message } };
    }
    call.reply ??= this.redactor.hostCall(reply);
    return this.#credentialRedactor.hostCall(reply);
  }

  async #perform(
    request: HostRequest,
    call: RecordedCall,
    signal: AbortSignal,
  ): Promise<HostReply> {
    switch (request.type) {
      case "env":
        return { value: this.#readVariable(request.name, call) };
      case "file":
        return accessFile(
          { ...this.#setting, mostFileMiB: this.#limits.inputMiB },
          request,
        );
      case "fetch": {
        const { reply, capturedAt } = await this.#fetch(request, signal);
        call.capturedAt = capturedAt;
        call.reply = { value: this.#recordedReply(reply) };
        return { value: reply };
      }
    }
  }

  #readVariable(name: string, call: RecordedCall): string | null {
    const { access, values } = this.#setting;
    const value = values.get(name) ?? null;
    const isSecret = access.variables.some(
      (one) => one.name === name && one.secret,
    );
    // However short it is, a secret is never recorded here.
    if (isSecret && value) call.reply = { value: placeholderFor(name) };
    return value;
  }

  #recordedReply(reply: HttpReply): HttpReply {
    return this.redactor.hostCall({
      ...reply,
      headers: withholdCredentials(reply.headers),
    });
  }

  async #fetch(
    request: FetchRequest,
    signal: AbortSignal,
  ): Promise<CachedReply> {
    const setting = this.#setting;
    const { gene, access } = setting;
    const { checkRequest, liveFetch } = await import("./live-fetch.ts");
    checkRequest(request);
    const isCacheable = access.cacheSeconds > 0 && request.method === "GET";
    const key = isCacheable
      ? sha256(JSON.stringify([gene, access, [...setting.values], request]))
      : undefined;
    const cached = key && setting.readCache(key);
    if (cached) return cached;

    const capturedAt = new Date().toISOString();
    const reply = await this.#session.fetch(request, (sent) => {
      if (!setting.admitRequest()) {
        throw new RequestError(
          "RATE_LIMITED",
          `${gene} has made its ${access.maxRequestsPerMin} requests for this minute`,
        );
      }
      return liveFetch(sent, {
        gene,
        access,
        signal,
        fill: (value, url) =>
          value.replace(
            /\$\{env:([^}]*)\}/g,
            (_whole, name: string) =>
              this.#session.tokenFor(name, url) ?? this.#credential(name, url),
          ),
        countAttempt: () => this.#countAttempt(request),
        mayRetry: () =>
          this.#sent < this.#limits.httpAttempts && setting.admitRequest(),
      });
    });
    // What is stored has no secret in it, and so stands only for a reply that had none.
    if (
      key &&
      reply.status === 200 &&
      isDeepStrictEqual(this.redactor.hostCall(reply), reply)
    ) {
      setting.writeCache(key, {
        reply: this.#recordedReply(reply),
        capturedAt,
      });
    }
    return { reply, capturedAt };
  }

  #countAttempt(request: FetchRequest): void {
    const { httpAttempts } = this.#limits;
    const denial = this.#denial(request);
    if (denial) throw new RotiferError(denial);
    if (this.#sent >= httpAttempts) {
      fail(
        "too-large",
        `the gene needs more than the ${httpAttempts} HTTP attempts allowed`,
        {
          hint: 'redirects and retries count too; to allow more, set "limits.httpAttempts" in rotifer.json',
        },
      );
    }
    this.#sent++;
  }

  #credential(name: string, url: URL): string {
    const { gene, access, values } = this.#setting;
    const isBound = access.credentials.some(
      (one) =>
        one.name === name && one.hosts.some((entry) => covers(entry, url)),
    );
    if (!isBound) {
      fail(
        "not-declared",
        `${gene} wants to send the secret ${name} to ${url.host}, which its phenotype does not declare`,
        {
          hint: `add {"credentials": ["${name}"], "domains": ["${url.host}"]} to externalDependencies ${thenGrant(gene)}`,
        },
      );
    }
    return (
      values.get(name)?.trim() ||
      fail(
        "missing-secret",
        `${gene} needs the secret ${name}, which is not set`,
        {
          hint: `run \`rotifer secret set ${name}\`, or set it in the environment`,
        },
      )
    );
  }
}
