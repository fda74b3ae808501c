import type { Failure } from "../failure.ts";
import { isJsonObject } from "../json.ts";
import { fromPayload, toPayload, type Payload } from "./host-calls.ts";

/** Anything shorter would be found by chance in ordinary text. */
const LEAST_SECRET_LENGTH = 4;
const LEAST_ENCODED_LENGTH = 8;

/** What stands for a secret. URLs and JSON leave it as it is, so that a replay builds the same requests. */
export function placeholderFor(name: string): string {
  return `REDACTED_${name}`;
}

/** The base64 digits that the value alone decides, at each place where it could start. */
function base64Forms(value: string): string[] {
  const bytes = Buffer.from(value);
  return [0, 1, 2]
    .map((skip) =>
      bytes.subarray(skip, bytes.length - ((bytes.length - skip) % 3)),
    )
    .flatMap((aligned) => [
      aligned.toString("base64"),
      aligned.toString("base64url"),
    ])
    .filter(({ length }) => length >= LEAST_ENCODED_LENGTH);
}

export function spellingsOf(value: string): string[] {
  const inJson = JSON.stringify(value).slice(1, -1);
  const wellFormed = value.toWellFormed();
  return [
    value,
    value.trim(),
    inJson,
    inJson.replaceAll("/", "\\/"),
    encodeURIComponent(wellFormed),
    encodeURI(wellFormed),
    new URLSearchParams({ "": value }).toString().slice(1),
    Buffer.from(value).toString("base64"),
    Buffer.from(value).toString("hex"),
    ...base64Forms(value),
    // A log is split into lines, and a key in PEM form is printed so.
    ...value
      .split(/\r?\n/)
      .filter(({ length }) => length >= 4 * LEAST_ENCODED_LENGTH),
  ].filter(({ length }) => length >= LEAST_SECRET_LENGTH);
}

/** Replaces secrets, as they are and as URLs, JSON, hex and base64 spell them. */
export class Redactor {
  /** Longest first, so that a secret inside another leaves no remainder. */
  readonly #spellings: { spelling: string; placeholder: string }[];

  constructor(secrets: Iterable<readonly [name: string, value: string]>) {
    this.#spellings = [...secrets]
      .filter(([, value]) => value.length >= LEAST_SECRET_LENGTH)
      .flatMap(([name, value]) =>
        [...new Set(spellingsOf(value))].map((spelling) => ({
          spelling,
          placeholder: placeholderFor(name),
        })),
      )
      .sort((one, other) => other.spelling.length - one.spelling.length);
  }

  text(text: string): string {
    return this.#spellings.reduce(
      (rest, { spelling, placeholder }) =>
        rest.replaceAll(spelling, placeholder),
      text,
    );
  }

  /** Latin-1 gives each byte a character, so secrets are found in binary data too. */
  #payload(payload: Payload): Payload {
    const redacted = this.#spellings.reduce(
      (rest, { spelling, placeholder }) =>
        rest.replaceAll(Buffer.from(spelling).toString("latin1"), placeholder),
      fromPayload(payload).toString("latin1"),
    );
    return toPayload(Buffer.from(redacted, "latin1"));
  }

  #value(value: unknown, inHostCall: boolean): unknown {
    if (typeof value === "string") return this.text(value);
    if (typeof value === "number")
      return this.text(String(value)) === String(value)
        ? value
        : this.text(String(value));
    if (Array.isArray(value))
      return value.map((item) => this.#value(item, inHostCall));
    if (!isJsonObject(value)) return value;
    if (inHostCall && typeof value.base64 === "string")
      return this.#payload({ base64: value.base64 });
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        inHostCall ? key : this.text(key),
        inHostCall && (key === "type" || typeof item === "number")
          ? item
          : this.#value(item, inHostCall),
      ]),
    );
  }

  /** A gene's own data, keys included. */
  json(value: unknown): unknown {
    return this.#spellings.length === 0 ? value : this.#value(value, false);
  }

  failure(failure: Failure): Failure {
    const { message, hint, details } = failure;
    return {
      ...failure,
      message: this.text(message),
      hint: this.text(hint),
      details: this.json(details),
    };
  }

  /** A request or a reply, which keeps its shape. */
  hostCall<T>(value: T): T {
    // Only the text of fields changes, and not their names or types.
    return this.#spellings.length === 0
      ? value
      : (this.#value(value, true) as T);
  }
}
