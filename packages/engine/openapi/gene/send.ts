/** Sends the request, and makes the gene's output of the reply. */
import {
  requestFor,
  Unsendable,
  type Call,
  type Credential,
  type Input,
} from "./request.ts";
import { isObject } from "./styles.ts";

export interface Settings {
  address: string;
  credentials?: Credential[];
  signal?: AbortSignal;
}

export function needed(name: string, value: string | undefined): string {
  if (!value) throw new Error(`the secret ${name} is not set`);
  return value.trim();
}

export function basic(user: string, password = ""): string {
  const bytes = new TextEncoder().encode(`${user}:${password}`);
  return `Basic ${btoa(String.fromCharCode(...bytes))}`;
}

/** An integer that a number cannot hold becomes a string, and so stays the id that it is. */
function parseExactly(text: string): unknown {
  if (!/(^|[:,[])\s*-?\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(
    text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
      /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token))
        ? `"${token}"`
        : token,
    ),
  );
}

/** JSON as its value, other text as a string, and anything else as base64. */
export async function bodyOf(response: Response): Promise<unknown> {
  const contentType = response.headers.get("content-type") ?? "";
  if (!/^$|^text\/|json|yaml|[/+]xml|urlencoded|charset/i.test(contentType)) {
    const bytes = new Uint8Array(await response.arrayBuffer());
    let binary = "";
    for (let at = 0; at < bytes.length; at += 8192)
      binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
    return binary ? { contentType, base64: btoa(binary) } : "";
  }
  const text = await response.text();
  try {
    return /json/i.test(contentType) || /^\s*[[{]/.test(text)
      ? parseExactly(text)
      : text;
  } catch {
    return text;
  }
}

function messageIn(body: unknown): string {
  if (typeof body === "string") return body;
  if (Array.isArray(body)) return body.map(messageIn).join("; ");
  if (!isObject(body)) return "";
  const said = [
    "message",
    "error_description",
    "detail",
    "error",
    "errors",
    "title",
  ]
    .map((key) => messageIn(body[key]))
    .find(Boolean);
  return said ?? JSON.stringify(body);
}

export function refusal(message: string, details?: unknown): unknown {
  return { __rotifer_error: { message, details } };
}

/** The body of a 2xx reply, or its status if it has none. Any other reply is a refusal. */
export async function outputOf(
  what: string,
  response: Response,
): Promise<unknown> {
  const { ok, status } = response;
  const body = await bodyOf(response);
  if (ok) return body === "" ? { status } : body;
  const said = messageIn(body).slice(0, 500).replace(/\s+/g, " ").trim();
  return refusal(`${what} answered ${status}: ${said || response.statusText}`, {
    status,
    body: JSON.stringify(body).length <= 4000 ? body : undefined,
  });
}

export function urlOf(address: string, target: string): string {
  return address.trim().replace(/\/+$/, "") + target;
}

export async function send(
  call: Call,
  input: Input,
  { address, credentials = [], signal }: Settings,
): Promise<unknown> {
  try {
    const { target, init } = requestFor(call, input, credentials);
    const response = await fetch(urlOf(address, target), { ...init, signal });
    return await outputOf(`${call.method} ${call.path}`, response);
  } catch (error) {
    if (error instanceof Unsendable) return refusal(error.message);
    throw error;
  }
}
