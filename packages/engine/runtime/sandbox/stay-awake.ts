import { availableParallelism } from "node:os";

const AWAKE_MS = 0.1;
/** With one core, this would keep the other thread from sending. */
const HAS_CORES = availableParallelism() > 1;

let until: number | undefined;

function turn(): void {
  if (performance.now() < (until ?? 0)) setImmediate(turn);
  else until = undefined;
}

/**
 * Keeps this thread's event loop turning for a moment, when a message is about
 * to come. Waking a sleeping thread takes several times as long as a small call.
 */
export function stayAwake(): void {
  if (!HAS_CORES) return;
  if (until === undefined) setImmediate(turn);
  until = performance.now() + AWAKE_MS;
}
