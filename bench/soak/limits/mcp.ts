/** The limits of the MCP server's transports. */
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { Workbench } from "../../../packages/engine/index.ts";
import { MIB } from "../../../packages/engine/runtime/limits.ts";
import { serveHttp } from "../../../packages/mcp-bridge/http.ts";
import {
  createServer,
  serveStdio,
  Toolbox,
} from "../../../packages/mcp-bridge/index.ts";
import type { ScratchProject } from "../../scratch-project.ts";
import { times } from "../sized-work.ts";
import type { Defer, StatedLimit, StatedLimits } from "./stated-limit.ts";

/** What a pipe hands over at a time. */
const CHUNK_BYTES = 65_536;

function call(id: number, name: string, args: object): string {
  const params = { name, arguments: args };
  return JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params });
}

function run(id: number, input: unknown): string {
  return call(id, "run_gene", { gene_name: "endless", input });
}

async function openToolbox(
  project: ScratchProject,
  defer: Defer,
): Promise<Toolbox> {
  project.addGene("endless", "export function express() { for (;;); }");
  await project.compile("endless");
  const workbench = new Workbench({
    caller: "mcp",
    home: dirname(project.root),
  });
  defer(() => workbench.close());
  return Toolbox.open(workbench, { project: project.root });
}

/** The refusal is the first line that comes back. */
function overStdio(amount: string, messages: () => string[]): StatedLimit {
  return {
    amount,
    async prepare(project, defer) {
      const server = createServer(await openToolbox(project, defer));
      const [input, output] = [new PassThrough(), new PassThrough()];
      const served = serveStdio(server, { input, output });
      defer(() => server.close().then(() => served));
      const bytes = Buffer.from(`${messages().join("\n")}\n`);
      return async () => {
        for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
          input.write(bytes.subarray(at, at + CHUNK_BYTES));
        for await (const line of createInterface(output)) return line;
        return undefined;
      };
    },
  };
}

const tooLong = (): string => run(1, "x".repeat(64 * MIB));

export const MCP_LIMITS: StatedLimits = {
  "a message over stdio": overStdio("16 MiB", () => [tooLong()]),
  "calls under way": overStdio("64", () => times(65, (id) => run(id, {}))),
  "genes to compare": overStdio("5", () => [
    call(1, "compare_genes", { gene_ids: times(6, (n) => `g${n}`) }),
  ]),
  "a message over HTTP": {
    amount: `${16 * MIB}`,
    async prepare(project, defer) {
      const server = await serveHttp(await openToolbox(project, defer));
      defer(() => server.close());
      const headers = {
        accept: "application/json, text/event-stream",
        "content-type": "application/json",
      };
      const body = Buffer.from(tooLong());
      return async () =>
        (await fetch(server.url, { method: "POST", headers, body })).text();
    },
  },
};
