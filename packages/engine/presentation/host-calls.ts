import type { RecordedCall } from "../runtime/capabilities/host-calls.ts";

function answerOf({ reply }: RecordedCall): string {
  if (!reply) return "no reply";
  if ("error" in reply) return reply.error.code;
  const { value } = reply;
  return typeof value === "object" && value !== null && "status" in value
    ? String(value.status)
    : "answered";
}

/** What a gene asked of the host and how that went, with no header and no body. */
export function describeHostCall(call: RecordedCall): {
  request: string;
  answer: string;
} {
  const { request } = call;
  const answer = answerOf(call);
  if (request.type === "env")
    return { request: `process.env.${request.name}`, answer };
  return request.type === "fetch"
    ? { request: `${request.method} ${request.url}`, answer }
    : { request: `${request.action} ${request.path}`, answer };
}
