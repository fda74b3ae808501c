/**
 * V8 starts to optimize the interpreter within the smallest call, which takes
 * it a tenth of a second, and Node cannot exit until that is done. A process
 * that makes one call does better to optimize later.
 */
import { setFlagsFromString } from "node:v8";
import { engineModule } from "./engine.ts";

/** Roughly the bytes of code that a function runs before it is optimized. More would slow long runs. */
const LATE_BUDGET = 200_000_000;
const USUAL_BUDGET =
  parseInt(process.versions.v8) < 12 ? 1_800_000 : 13_000_000;

/** Call it before anything else uses the engine. */
export function optimizeLate(): void {
  setFlagsFromString(`--wasm-tiering-budget=${LATE_BUDGET}`);
  engineModule();
  // The module has taken its budgets. Under a changed flag, V8 rejects all cached bytecode.
  setFlagsFromString(`--wasm-tiering-budget=${USUAL_BUDGET}`);
}
