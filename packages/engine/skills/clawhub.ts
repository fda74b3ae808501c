/** ClawHub's public API. Its address is the user's to set: no project or assistant can. */
import { z } from "zod";
import { shorten } from "../presentation/preview.ts";
import { readUserFile, type User } from "../project/user.ts";
import { cancelled, fail, RotiferError } from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";
import { dispatcherFor, isLoopback } from "../runtime/routing.ts";
import { MOST_PACKAGE_MIB } from "./unpack.ts";

const DEFAULT_ADDRESS = "https://clawhub.ai";
const DEFAULT_TIMEOUT_MS = 60_000;
const MOST_LISTING_MIB = 2;
const MOST_REDIRECTS = 5;

const REFERENCE =
  /^(?:@?(?<owner>[a-z0-9][\w.-]{0,99})\/)?(?<slug>[a-z0-9][\w.-]{0,199})(?:@(?<version>[\w.+-]{1,100}))?$/i;

const Settings = z.looseObject({
  clawhub: z
    .strictObject({
      url: z.string().optional(),
      timeoutMs: z
        .int()
        .positive()
        .max(2 ** 31 - 1)
        .optional(),
    })
    .optional(),
});

const Count = z.number().optional().catch(undefined);

const Listing = z.object({
  skill: z.object({
    displayName: z.string().nullish(),
    summary: z.string().nullish(),
    stats: z
      .object({ downloads: Count, stars: Count, versions: Count })
      .nullish(),
  }),
  latestVersion: z.object({ version: z.string() }).nullish(),
  owner: z.object({ handle: z.string().nullish() }).nullish(),
  moderation: z
    .object({
      isSuspicious: z.boolean().nullish(),
      isMalwareBlocked: z.boolean().nullish(),
    })
    .nullish(),
});

export interface Download extends z.infer<typeof Listing> {
  slug: string;
  version: string;
  archive: Buffer;
}

interface Hub {
  base: URL;
  timeoutMs: number;
  signal: AbortSignal | undefined;
  /** The skill, as the user wrote it. */
  reference: string;
}

function settingsOf(user: User): Pick<Hub, "base" | "timeoutMs"> {
  const { url, timeoutMs = DEFAULT_TIMEOUT_MS } =
    readUserFile(user, "workbench.json", Settings)?.clawhub ?? {};
  const address = url ?? (process.env.CLAWHUB_REGISTRY || DEFAULT_ADDRESS);
  const base = URL.canParse(address) ? new URL(address) : undefined;
  const isSafe =
    base?.protocol === "https:" ||
    (base?.protocol === "http:" && isLoopback(base));
  if (!base || !isSafe || base.username || base.password) {
    fail(
      "bad-file",
      "ClawHub's address must start with https:// (or http:// on this machine), and hold no password",
      {
        hint: 'correct "clawhub.url" in ~/.rotifer/workbench.json, or CLAWHUB_REGISTRY',
      },
    );
  }
  base.pathname = `${base.pathname.replace(/(\/api\/v1)?\/*$/, "")}/api/v1/`;
  return { base, timeoutMs };
}

function failWithStatus(
  { base, reference }: Hub,
  {
    statusCode: status,
    headers,
  }: { statusCode: number; headers: Record<string, unknown> },
  said: string,
): never {
  const answer = `${base.host} answered ${status}${said && `: ${shorten(said, 300)}`}`;
  if (status === 404 || status === 410) {
    fail("not-found", `ClawHub has no skill ${reference} (${answer})`, {
      hint: "check the slug, and the version if you gave one",
    });
  }
  if (status === 429) {
    const wait = /^\d+$/.exec(String(headers["retry-after"]))?.[0];
    fail("rate-limited", answer, {
      hint: `try again ${wait ? `in ${wait} s` : "later"}`,
    });
  }
  return fail("request-failed", answer, {
    hint:
      status === 409
        ? "if several owners have this slug, name one, as in owner/slug"
        : "nothing was written; look at the skill's page, or try again later",
  });
}

async function get(hub: Hub, first: URL, mostMiB: number): Promise<Buffer> {
  const { request } = await import("undici");
  const { base, timeoutMs } = hub;
  const dispatcher = await dispatcherFor(base, {
    maxResponseSize: mostMiB * MIB,
  });
  const deadline = AbortSignal.timeout(timeoutMs);
  const signal = AbortSignal.any([
    deadline,
    ...(hub.signal ? [hub.signal] : []),
  ]);
  try {
    let url = first;
    for (let hops = 0; ; hops++) {
      const response = await request(url, { dispatcher, signal });
      const body = Buffer.from(await response.body.arrayBuffer());
      const { statusCode, headers } = response;
      if (statusCode === 200) return body;
      const { location } = headers;
      if (statusCode < 300 || statusCode >= 400 || typeof location !== "string")
        failWithStatus(hub, response, body.subarray(0, 2000).toString().trim());
      url = new URL(location, url);
      if (url.origin !== base.origin || hops === MOST_REDIRECTS) {
        fail(
          "redirect-denied",
          `${base.host} redirects to ${url.origin}, which is not followed`,
          {
            hint: "if the registry has moved, set its new address",
          },
        );
      }
    }
  } catch (error) {
    if (hub.signal?.aborted) throw new RotiferError(cancelled());
    if (error instanceof RotiferError || !(error instanceof Error)) throw error;
    if (deadline.aborted) {
      fail(
        "request-timeout",
        `${base.host} did not answer in ${timeoutMs} ms`,
        {
          hint: 'try again, or raise "clawhub.timeoutMs" in ~/.rotifer/workbench.json',
        },
      );
    }
    if (error.name === "ResponseExceededMaxSizeError") {
      fail(
        "too-large",
        `${base.host} sent more than the ${mostMiB} MiB allowed`,
        {
          hint: "nothing was written; wrap the skill's SKILL.md with --from-skill",
        },
      );
    }
    return fail(
      "request-failed",
      `${base.host} cannot be reached: ${error.message || error.name}`,
      {
        hint: "check the network, HTTPS_PROXY and the registry's address",
      },
    );
  } finally {
    await dispatcher.destroy();
  }
}

function parseListing({ base }: Hub, bytes: Buffer): z.infer<typeof Listing> {
  try {
    return Listing.parse(JSON.parse(bytes.toString()));
  } catch {
    return fail(
      "request-failed",
      `${base.host} does not answer as ClawHub does`,
      {
        hint: "check the registry's address",
      },
    );
  }
}

/** `reference` is `[owner/]slug[@version]`. */
export async function downloadSkill(
  user: User,
  reference: string,
  signal: AbortSignal | undefined,
): Promise<Download> {
  const parts = REFERENCE.exec(reference.trim())?.groups;
  if (!parts?.slug) {
    fail("bad-argument", `${JSON.stringify(reference)} is not a ClawHub slug`, {
      hint: "write it as slug, owner/slug or slug@1.2.0",
    });
  }
  const slug = parts.slug.toLowerCase();
  const hub = { ...settingsOf(user), signal, reference };
  const address = (path: string, query: Record<string, string>): URL => {
    const url = new URL(path, hub.base);
    const owner: Record<string, string> = parts.owner
      ? { ownerHandle: parts.owner }
      : {};
    url.search = new URLSearchParams({ ...query, ...owner }).toString();
    return url;
  };

  const listing = parseListing(
    hub,
    await get(hub, address(`skills/${slug}`, {}), MOST_LISTING_MIB),
  );
  const owner = listing.owner?.handle;
  // A server that ignores the owner must not hand over another's skill.
  if (parts.owner && owner?.toLowerCase() !== parts.owner.toLowerCase()) {
    fail(
      "not-found",
      `ClawHub has no skill ${reference}: ${slug} is another owner's`,
      {
        hint: "check the owner",
      },
    );
  }
  if (listing.moderation?.isMalwareBlocked) {
    fail("untrusted", `ClawHub has blocked ${reference} as malware`, {
      hint: "nothing was downloaded; choose another skill",
    });
  }
  const version =
    (parts.version === "latest" ? undefined : parts.version) ??
    listing.latestVersion?.version ??
    fail("not-found", `ClawHub has no published version of ${reference}`, {
      hint: "if it is kept on GitHub, clone it and use --from-skill",
    });
  const archive = await get(
    hub,
    address("download", { slug, version }),
    MOST_PACKAGE_MIB,
  );
  if (archive.subarray(0, 1).toString() === "{") {
    fail("request-failed", `ClawHub sent no archive of ${reference}`, {
      hint: "if it is kept on GitHub, clone it and use --from-skill",
    });
  }
  return { ...listing, slug, version, archive };
}
