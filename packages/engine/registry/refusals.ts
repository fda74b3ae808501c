/** Puts what went wrong with a request to a registry into words. */
import { z } from "zod";
import { shorten } from "../presentation/preview.ts";
import { fail } from "../runtime/failure.ts";
import { isInTheClear, registryName } from "./address.ts";
import type { Answer } from "./transport.ts";

const Complaint = z.union([
  z.object({ message: z.string() }).transform(({ message }) => message),
  z
    .object({ error: z.object({ message: z.string() }) })
    .transform(({ error }) => error.message),
  z.object({ msg: z.string() }).transform(({ msg }) => msg),
]);

export const MAY_HAVE_HAPPENED =
  "it may have been done all the same, so it was not sent again: look before you repeat it";

function complaintIn(body: Buffer): string {
  const text = body.subarray(0, 8192).toString().trim();
  try {
    return Complaint.parse(JSON.parse(text));
  } catch {
    // A proxy's error page says nothing that its status does not.
    return text.startsWith("<") ? "" : text;
  }
}

export function notInTheClear(endpoint: string): never {
  return fail(
    "plain-http",
    `${endpoint} is on another machine, and a token is never sent there over plain http`,
    {
      hint: "put HTTPS in front of the registry, and use its https:// address",
    },
  );
}

export function failWithAnswer(
  endpoint: string,
  { status, headers, body }: Answer,
  writes: boolean,
): never {
  const said = shorten(complaintIn(body), 500);
  const message = `${registryName(endpoint)} answered ${status}${said && `: ${said}`}`;
  if (status < 400) {
    const target = shorten(headers.get("location") ?? "", 200).split("?")[0];
    fail(
      "redirect-denied",
      `${endpoint} redirects to ${target || "another address"}, which is not followed`,
      { hint: "if the registry has moved, set its new address" },
    );
  }
  switch (status) {
    case 401:
      if (isInTheClear(endpoint)) notInTheClear(endpoint);
      return fail("signed-out", message, { hint: "run `rotifer login`" });
    case 403:
      return fail("registry-refused", message, {
        hint: "sign in as someone who may, or ask the registry's administrator",
      });
    case 404:
      return fail("not-found", message, {
        hint: "check what you asked for, and the registry's address",
      });
    case 409:
      return fail("already-exists", message, {
        hint: "look at what the registry has now",
      });
    case 413:
      return fail("too-large", message, { hint: "send less" });
    case 429:
      return fail("rate-limited", message, { hint: "try again later" });
    default:
      return status < 500
        ? fail("registry-refused", message, {
            hint: "correct that and try again",
          })
        : fail("request-failed", message, {
            hint: writes ? MAY_HAVE_HAPPENED : "try again later",
          });
  }
}
