/** Calls one built MCP server again and again, and watches its resident memory. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "../../scripts/programs.js";
import { residentMegabytes, start } from "../mcp-server.ts";
import { median } from "../timing.ts";
import type { Finding } from "./finding.ts";
import { furnish } from "./jobs.ts";
import { rotifer, Site } from "./site.ts";

const MOST_GROWTH = 0.2;
/** The first tenth of the calls warms up. */
const TENTHS = 10;
const SAMPLES_PER_TENTH = 10;
const AT_ONCE = 4;

/** Of ten calls, one is refused by the schema, one runs an agent, and one goes to an offered tool. */
function request(n: number): {
  name: string;
  arguments: Record<string, unknown>;
} {
  const input = { n, note: `call ${n} `.repeat(20) };
  switch (n % 10) {
    case 0:
      return {
        name: "run_gene",
        arguments: { gene_name: "one", input: { n: `${n}` } },
      };
    case 1:
      return { name: "agent_run", arguments: { agent_name: "caller", input } };
    case 2:
      return { name: "gene_one", arguments: input };
    default:
      return { name: "run_gene", arguments: { gene_name: "two", input } };
  }
}

export async function* memory(calls = 100_000): AsyncGenerator<Finding> {
  const site = new Site();
  try {
    await furnish(site);
    const server = [
      join(ROOT, "dist/cli/rotifer-mcp.js"),
      "--project",
      site.root,
    ];
    const { client, pid } = await start(server, site.home);
    const samples: number[] = [];
    let made = 0;
    try {
      const total = TENTHS * SAMPLES_PER_TENTH;
      for (let sample = 1; sample <= total; sample++) {
        const caller = async (): Promise<void> => {
          while (made < (calls * sample) / total) {
            const n = made++;
            const { isError = false, content } = await client.callTool(
              request(n),
            );
            assert.equal(isError, n % 10 === 0, JSON.stringify(content));
          }
        };
        await Promise.all(Array.from({ length: AT_ONCE }, caller));
        samples.push(residentMegabytes(pid));
      }
    } finally {
      await client.close();
    }
    const listed = await site.mustRun(rotifer("activity", "list"));
    const recorded = Number(/"total":(\d+)/.exec(listed)?.[1]);
    const [, warm = NaN, ...later] = Array.from({ length: TENTHS }, (_, n) =>
      median(samples.slice(n * SAMPLES_PER_TENTH, (n + 1) * SAMPLES_PER_TENTH)),
    );
    const growth = Math.max(...later) / warm - 1;
    yield {
      name: `Memory over ${made} calls`,
      figures: `${[warm, ...later].map(Math.round).join(", ")} MB in each tenth after the first, at most ${(growth * 100).toFixed(1)}% more; ${recorded} runs recorded`,
      misses: [
        ...(growth <= MOST_GROWTH
          ? []
          : [`it grew by more than ${MOST_GROWTH * 100}%`]),
        ...(recorded >= made ? [] : ["not every run was recorded"]),
      ],
    };
  } finally {
    site.close();
  }
}
