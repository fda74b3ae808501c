/** Goes past each stated limit, and times the refusal. */
import { z } from "zod";
import { RotiferError } from "../../packages/engine/index.ts";
import { Failure } from "../../packages/engine/runtime/failure-schema.ts";
import { inScratchProject } from "../scratch-project.ts";
import type { Finding } from "./finding.ts";
import { STATED_LIMITS, type StatedLimit } from "./stated-limits.ts";

/** Of CPU time in all threads, which a busy machine does not stretch. */
const MOST_MS = 2000;

const Refused = z.object({ error: Failure });

/** `text` is all that the user is told, with no commas in its numbers. */
export function provoke(
  limit: StatedLimit,
): Promise<{ text: string; cpuMs: number }> {
  return inScratchProject(async (project) => {
    const request = await limit.prepare(project);
    const start = process.cpuUsage();
    const answer = await request().catch((error: unknown) => {
      if (!(error instanceof RotiferError)) throw error;
      return { error: error.failure };
    });
    const { user, system } = process.cpuUsage(start);
    const error = Refused.safeParse(answer).data?.error;
    const text = error
      ? `${error.code}: ${error.message}; ${error.hint}`
      : "not refused";
    return {
      text: text.replace(/(?<=\d),(?=\d)/g, ""),
      cpuMs: (user + system) / 1000,
    };
  });
}

export function namesAmount(text: string, { amount }: StatedLimit): boolean {
  return !text.startsWith("E0999") && new RegExp(`\\b${amount}\\b`).test(text);
}

export async function* limits(): AsyncGenerator<Finding> {
  for (const [name, limit] of Object.entries(STATED_LIMITS)) {
    const { text, cpuMs } = await provoke(limit);
    const mostMs = MOST_MS + (limit.waitsMs ?? 0);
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
