/**
 * Makes the copy of the engine that the sandbox runs faster than the one in an
 * artifact. It computes the same memory for the same fuel, since each new
 * instruction carries the cost of those that it stands for.
 */
import { readMemoryImage } from "../../runtime/wasm/memory-image.ts";
import type { ModuleSections } from "../../runtime/wasm/sections.ts";
import { readFunctions, type Func } from "./code.ts";
import { addFastLoops } from "./fast-loop.ts";
import { inlineBusyCalls } from "./inline.ts";
import { dropDumps, foldDispatchTable } from "./quickjs.ts";
import { train } from "./training.ts";

/** Gives the engine's new functions, and declares the added one in `sections`. */
export function tune(sections: ModuleSections): Func[] {
  const functions = readFunctions(sections);
  const memory = Buffer.from(readMemoryImage(sections).bytes);
  dropDumps(functions);
  foldDispatchTable(functions, memory);
  addFastLoops(sections, functions, train(sections, functions));
  inlineBusyCalls(functions, train(sections, functions));
  return [...functions.values()];
}
