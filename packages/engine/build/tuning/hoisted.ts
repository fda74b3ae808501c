/**
 * Finds the locals that the C compiler worked out ahead of a loop, such as the
 * address of each of the first few variables. Working one out again is cheaper
 * than passing it to the fast loop.
 */
import { Op } from "../../runtime/wasm/format.ts";
import type { Instruction } from "../../runtime/wasm/instructions.ts";
import { matches, namesLocal, sure } from "./code.ts";
import { isLive } from "./flow.ts";

const FORMULAS = [
  [Op.localGet, Op.i32Const, Op.i32Add],
  [Op.localGet, Op.i64Const, Op.i64And],
  [Op.localGet, Op.i32WrapI64, Op.i32Const, Op.i32Sub],
];

function assignments(code: Instruction[], local: number): number[] {
  return code.flatMap((one, at) =>
    namesLocal(one) && one.op !== Op.localGet && one.index === local ? at : [],
  );
}

/** Code that gives the local's value wherever that is read, if there is such. */
export function formulaOf(
  code: Instruction[],
  local: number,
): Instruction[] | undefined {
  const [at, ...others] = assignments(code, local);
  if (at === undefined || others.length > 0) return undefined;
  const ops = FORMULAS.find((one) => matches(code, at - one.length, one));
  if (!ops) return undefined;
  const formula = code.slice(at - ops.length, at);
  // After the start, and after each change of its source, it is set before it is read.
  const changes = [-1, ...assignments(code, sure(formula[0]).index)];
  if (changes.some((change) => isLive(code, local, change + 1)))
    return undefined;
  return formula.map((instruction) => ({ ...instruction, cost: 0 }));
}
