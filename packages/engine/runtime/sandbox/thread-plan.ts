/** How many sandbox threads a machine can carry. */
import { availableParallelism, totalmem } from "node:os";
import { DEFAULT_LIMITS, MIB } from "../limits.ts";

/** The most that a thread spends on keeping programs loaded. */
export const KEPT_MIB = 256;
const MOST_KEPT = 12;

/** One for a person's run during a long Arena, and more for runs that only wait for the world. */
const SPARE_THREADS = 2;
const LEAST_THREADS = 10;

/** Chromium allows about 125 live memories to all of its threads together. */
const CHROMIUM = { memories: 120, threads: 30 };

export interface Hardware {
  cores: number;
  memoryBytes: number;
  isChromium: boolean;
}

export interface ThreadPlan {
  /** Threads that compute at once. At least two, so that one long run blocks no other. */
  size: number;
  mostThreads: number;
  /** Programs that each thread keeps loaded. */
  kept: number;
}

function thisHardware(): Hardware {
  return {
    cores: availableParallelism(),
    // The second is a container's limit, or 0.
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || Infinity),
    isChromium: "electron" in process.versions,
  };
}

/** A thread for each core, as far as memory allows each to run a gene at its default limit. */
export function planThreads(
  { cores, memoryBytes, isChromium }: Hardware = thisHardware(),
): ThreadPlan {
  const affordable =
    memoryBytes / ((DEFAULT_LIMITS.memoryMiB + KEPT_MIB) * MIB);
  const allowed = isChromium ? CHROMIUM.threads - SPARE_THREADS : Infinity;
  const size = Math.max(2, Math.min(cores, Math.floor(affordable), allowed));
  const mostThreads = Math.max(size + SPARE_THREADS, LEAST_THREADS);
  const share = isChromium ? CHROMIUM.memories / mostThreads : Infinity;
  return { size, mostThreads, kept: Math.min(MOST_KEPT, Math.floor(share)) };
}
