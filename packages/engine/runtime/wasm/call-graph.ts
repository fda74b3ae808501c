import type { Import } from "./declarations.ts";
import { Op } from "./format.ts";
import {
  isDirectCall,
  isIndirectCall,
  type FunctionBody,
  type Instruction,
} from "./instructions.ts";

/** Stands for whatever an indirect call may reach. */
const ANY_FUNCTION = -1;

function calleeOf({ op, index }: Instruction): number | undefined {
  if (isIndirectCall(op)) return ANY_FUNCTION;
  return isDirectCall(op) ? index : undefined;
}

/**
 * Tells which calls can lead to `proc_exit` and so never return. An indirect
 * call can, unless the entry point alone exits, as in our JavaScript engine.
 */
export function findExitPaths(
  imports: readonly Import[],
  bodies: readonly FunctionBody[],
  exitsOnlyFromEntry: boolean,
): (call: Instruction) => boolean {
  const callers = new Map<number, Set<number>>();
  bodies.forEach(({ instructions }, place) => {
    for (const instruction of instructions) {
      const callee = calleeOf(instruction);
      if (callee === undefined) continue;
      const known = callers.get(callee) ?? new Set();
      callers.set(callee, known.add(imports.length + place));
    }
  });

  const exiting = new Set(
    imports.flatMap(({ name }, index) => (name === "proc_exit" ? [index] : [])),
  );
  if (exiting.size > 0 && !exitsOnlyFromEntry) exiting.add(ANY_FUNCTION);
  // A Set's iterator also visits what is added on the way.
  for (const callee of exiting) {
    for (const caller of callers.get(callee) ?? []) exiting.add(caller);
  }
  return (call) => exiting.has(calleeOf(call) ?? ANY_FUNCTION);
}

export function makesCalls({ instructions }: FunctionBody): boolean {
  return instructions.some((one) => calleeOf(one) !== undefined);
}

/** Whether it loops, and calls nothing that could look at the counter meanwhile. */
export function isLeafLoop(body: FunctionBody): boolean {
  return (
    !makesCalls(body) && body.instructions.some(({ op }) => op === Op.loop)
  );
}

/** Functions of which every cycle of calls has at least one. */
export function findRecursive(
  importCount: number,
  bodies: readonly FunctionBody[],
): Set<FunctionBody> {
  const found = new Set<FunctionBody>();
  const seen = new Set<FunctionBody>();
  const open = new Set<FunctionBody>();
  const visit = (body: FunctionBody): void => {
    if (open.has(body)) found.add(body);
    if (seen.has(body)) return;
    seen.add(body);
    open.add(body);
    for (const { op, index } of body.instructions) {
      const callee = isDirectCall(op) && bodies[index - importCount];
      if (callee) visit(callee);
      if (isIndirectCall(op)) found.add(body);
    }
    open.delete(body);
  };
  bodies.forEach(visit);
  return found;
}
