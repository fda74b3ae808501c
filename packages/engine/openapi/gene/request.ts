/** Makes a request of the gene's input. */
import { isObject, joined, pairs, text, type Field } from "./styles.ts";

export type Input = Record<string, unknown>;

export interface Call {
  method: string;
  path: string;
  fields: Field[];
  body?: {
    encoding: "json" | "form" | "multipart" | "raw";
    type: string;
    required: boolean;
  };
  /** Where input goes that `fields` does not list. */
  rest?: "body" | "query";
  accept?: string;
}

export interface Credential {
  in: "header" | "query" | "cookie";
  name: string;
  value: string | undefined;
}

/** Input that cannot be sent. */
export class Unsendable extends Error {}

type Given = [field: Field, value: unknown];

function givenIn({ fields, rest }: Call, input: Input): Given[] {
  const listed = new Map(
    fields.map((field) => [field.key ?? field.name, field]),
  );
  return Object.entries(input).flatMap(([key, value]): Given[] => {
    const field =
      listed.get(key) ??
      (rest && { name: key, in: rest, json: rest === "query" });
    if (
      field &&
      "long" in field &&
      typeof value === "number" &&
      !Number.isSafeInteger(value)
    )
      throw new Unsendable(
        `${key} is beyond 2^53, and may have been rounded; give its digits as a string`,
      );
    return field ? [[field, value]] : [];
  });
}

/** No value can add a step to the path, or take one away. */
function fillPath(template: string, given: Given[]): string {
  const fill = (piece: string, place: number): string => {
    if (place % 2 === 0)
      return encodeURI(piece).replace(/%25(?=[\da-f]{2})/gi, "%");
    const found = given.find(([{ name }]) => name === piece);
    const value = found && joined(...found);
    if (!value)
      throw new Unsendable(`${piece} is part of the path, and cannot be empty`);
    return value;
  };
  const path = template
    .split(/\{([^{}]+)\}/)
    .map(fill)
    .join("");
  if (/\/(\.|%2e){1,2}([/?]|$)/i.test(path))
    throw new Unsendable('a value in the path cannot be "." or ".."');
  return path;
}

function headerValue([field, value]: Given): string {
  const written = joined(field, value);
  // The host would put a secret in place of the second form.
  if (/[^\t -~\xa0-\xff]|\$\{env:/.test(written)) {
    throw new Unsendable(
      `${field.name} is a header, and cannot hold a line break, a letter outside Latin-1 or "\${env:"`,
    );
  }
  return written;
}

function fileOf(value: unknown): { blob: Blob; name?: string } {
  const file = isObject(value) ? value : { text: value };
  const content =
    typeof file.base64 === "string"
      ? Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0))
      : text(file.text);
  return {
    blob: new Blob([content], { type: text(file.type ?? "") }),
    name: typeof file.name === "string" ? file.name : undefined,
  };
}

function multipart(given: Given[]): FormData {
  const form = new FormData();
  for (const [field, value] of given) {
    for (const item of [value].flat()) {
      const file = field.file && fileOf(item);
      if (file) form.append(field.name, file.blob, file.name ?? field.name);
      else form.append(field.name, text(item));
    }
  }
  return form;
}

function jsonMember([{ name, long }, value]: Given): string {
  const isDigits = long && typeof value === "string";
  return `${JSON.stringify(name)}:${isDigits ? BigInt(value) : JSON.stringify(value)}`;
}

function bodyOf(
  { body }: Call,
  all: Given[],
): string | Blob | FormData | undefined {
  const given = all.filter(([field]) => field.in.endsWith("body"));
  if (!body || (given.length === 0 && !body.required)) return undefined;
  const whole = given.find(([field]) => field.in === "whole-body");
  const set = given.filter(([, value]) => value !== null);
  switch (body.encoding) {
    case "json":
      return whole
        ? JSON.stringify(whole[1])
        : `{${given.map(jsonMember).join(",")}}`;
    case "form":
      return set.flatMap((one) => pairs(...one)).join("&");
    case "multipart":
      return multipart(set);
    case "raw":
      return fileOf(whole?.[1] ?? "").blob;
  }
}

/** Gives what follows the base address, and the rest of the request. */
export function requestFor(
  call: Call,
  input: Input,
  credentials: Credential[],
): { target: string; init: RequestInit } {
  const given = givenIn(call, input);
  const at = (place: Field["in"]): Given[] =>
    given.filter(([field, value]) => field.in === place && value !== null);
  const query = at("query").flatMap((one) => pairs(...one));
  const cookies = at("cookie").flatMap((one) => pairs(...one));
  const headers = new Headers(call.accept ? { accept: call.accept } : {});
  for (const one of at("header")) headers.set(one[0].name, headerValue(one));
  for (const { in: place, name, value = "" } of credentials) {
    if (place === "header") headers.set(name, value);
    else if (place === "cookie") cookies.push(`${name}=${value}`);
    else query.push(...pairs({ name, in: place }, value));
  }
  if (cookies.length > 0) headers.set("cookie", cookies.join("; "));

  const body = bodyOf(call, given);
  // A multipart body names its own type, with its boundary, and so may a file.
  const hasType = typeof body === "object" && !("type" in body && !body.type);
  if (call.body && body !== undefined && !hasType)
    headers.set("content-type", call.body.type);
  const path = fillPath(call.path, at("path"));
  const mark = path.includes("?") ? "&" : "?";
  return {
    target: query.length > 0 ? path + mark + query.join("&") : path,
    init: { method: call.method, headers, body },
  };
}
