/** The limits on what a gene asks of the host. */
import type { RequestListener } from "node:http";
import { MIB } from "../../../packages/engine/runtime/limits.ts";
import type { ScratchProject } from "../../scratch-project.ts";
import { serveOnLoopback } from "./loopback.ts";
import {
  asking,
  ECHO,
  type StatedLimit,
  type StatedLimits,
} from "./stated-limit.ts";

async function granted(
  project: ScratchProject,
  source: string,
  access: object,
): Promise<() => Promise<unknown>> {
  const gene = "gene";
  project.addGene(gene, source, access);
  const { fingerprint } = await project.call("grant.status", { gene });
  await project.call("grant.give", { gene, fingerprint });
  return () => project.call("gene.run", { gene, input: {} });
}

/** The gene fetches from a server that answers so, until it is stopped. */
function fetching(
  amount: string,
  network: object,
  answer: RequestListener = (_, response) => response.end(),
): StatedLimit {
  return {
    amount,
    async prepare(project, defer) {
      const host = await serveOnLoopback(defer, answer);
      return granted(
        project,
        `export async function express() { for (;;) await fetch("http://${host}"); }`,
        { network: { allowedDomains: [host], ...network } },
      );
    },
  };
}

/** The gene reads a file of this size, until it is stopped. */
function readingFile(amount: string, bytes: number): StatedLimit {
  return {
    amount,
    prepare(project) {
      project.write("data/file", "x".repeat(bytes));
      return granted(
        project,
        `import { readFileSync } from "node:fs";
         export function express() { for (;;) readFileSync("data/file", "utf8"); }`,
        { fileSystem: { read: ["data"] } },
      );
    },
  };
}

export const HOST_CALL_LIMITS: StatedLimits = {
  // A millisecond for each read that is carried out.
  "host calls": { ...readingFile("10000", 1), allowedMs: 10_000 },
  "what host calls carry": readingFile("64 MiB", 4 * MIB),
  "size of a gene's file": readingFile("8 MiB", 9 * MIB),
  "requests a minute": fetching("10", {}),
  "requests of a run": fetching("40", { maxRequestsPerMin: 1000 }),
  "size of a reply": fetching("1048576", {}, (_, response) =>
    response.end(Buffer.alloc(32 * MIB)),
  ),
  "time of a request": {
    ...fetching("200 ms", { maxTimeoutMs: 200 }, () => {}),
    allowedMs: 200,
  },
  redirects: fetching("5", {}, (_, response) =>
    response.writeHead(302, { location: "/" }).end(),
  ),
  "age of a cached reply": asking("3600", "gene.compile", (project) => {
    project.addGene("gene", ECHO, {
      network: { allowedDomains: ["soak.example"], cacheSeconds: 3601 },
    });
    return { gene: "gene" };
  }),
};
