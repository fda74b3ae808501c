/** Goes past each stated limit, and times the refusal. */
import { z } from "zod";
import { RotiferError } from "../../../packages/engine/index.ts";
import { Failure } from "../../../packages/engine/runtime/failure-schema.ts";
import { inScratchProject } from "../../scratch-project.ts";
import type { Finding } from "../finding.ts";
import { HOST_CALL_LIMITS } from "./host-calls.ts";
import { LOCAL_LIMITS } from "./local.ts";
import { MCP_LIMITS } from "./mcp.ts";
import { PUBLISHING_LIMITS } from "./publishing.ts";
import { REGISTRY_LIMITS } from "./registry.ts";
import { SKILL_LIMITS } from "./skills.ts";
import type { StatedLimit, StatedLimits } from "./stated-limit.ts";

export const STATED_LIMITS: StatedLimits = {
  ...LOCAL_LIMITS,
  ...HOST_CALL_LIMITS,
  ...MCP_LIMITS,
  ...SKILL_LIMITS,
  ...PUBLISHING_LIMITS,
  ...REGISTRY_LIMITS,
};

/** Of CPU time in all threads, which a busy machine does not stretch. */
const MOST_MS = 2000;

const Refused = z.object({ error: Failure });

function wordsOf(answer: unknown): string {
  if (typeof answer === "string") return answer;
  const error = Refused.safeParse(answer).data?.error;
  return error
    ? `${error.code}: ${error.message}; ${error.hint}`
    : "not refused";
}

/** `text` is all that the user is told, with no commas in its numbers. */
export function provoke(
  limit: StatedLimit,
): Promise<{ text: string; cpuMs: number }> {
  return inScratchProject(async (project) => {
    const closers: (() => unknown)[] = [];
    try {
      const request = await limit.prepare(project, (close) =>
        closers.unshift(close),
      );
      const start = process.cpuUsage();
      const answer = await request().catch((error: unknown) => {
        if (!(error instanceof RotiferError)) throw error;
        return { error: error.failure };
      });
      const { user, system } = process.cpuUsage(start);
      return {
        text: wordsOf(answer).replace(/(?<=\d),(?=\d)/g, ""),
        cpuMs: (user + system) / 1000,
      };
    } finally {
      for (const close of closers) await close();
    }
  });
}

export function namesAmount(text: string, { amount }: StatedLimit): boolean {
  return !text.includes("E0999") && new RegExp(`\\b${amount}\\b`).test(text);
}

export async function* limits(): AsyncGenerator<Finding> {
  for (const [name, limit] of Object.entries(STATED_LIMITS)) {
    const { text, cpuMs } = await provoke(limit);
    const mostMs = MOST_MS + (limit.allowedMs ?? 0);
    yield {
      name: `Past the limit on ${name}`,
      figures: `${Math.round(cpuMs)} ms, ${text.slice(0, 130)}`,
      misses: [
        ...(namesAmount(text, limit) ? [] : [`${limit.amount} is not named`]),
        ...(cpuMs <= mostMs ? [] : [`it took more than ${mostMs} ms`]),
      ],
    };
  }
}
