/** Puts a function's code in the place of its busiest calls. */
import { Op, Type } from "../../runtime/wasm/format.ts";
import {
  opensLabel,
  type Instruction,
} from "../../runtime/wasm/instructions.ts";
import {
  added,
  addedZero,
  localTypes,
  sure,
  withLocals,
  type Func,
  type Functions,
} from "./code.ts";
import type { Counts } from "./training.ts";

/** A call is replaced if training made it this often for each instruction that this adds. */
const RUNS_PER_INSTRUCTION = 20;
const MOST_INSTRUCTIONS = 600;

/** No two inlined bodies run at once, so they all share the caller's spare locals. */
function localsFor(
  callee: Func,
  caller: Func,
  spare: Map<number, number[]>,
): number[] {
  const taken = new Map<number, number>();
  return localTypes(callee).map((type) => {
    const ofType = spare.get(type) ?? [];
    const place = taken.get(type) ?? 0;
    spare.set(type, ofType);
    taken.set(type, place + 1);
    if (place === ofType.length) {
      ofType.push(localTypes(caller).length);
      caller.locals.push({ count: 1, type });
    }
    return sure(ofType[place]);
  });
}

function bodyOf(callee: Func, locals: number[], cost: number): Instruction[] {
  const { parameters, results } = callee.type;
  const renumber = (local: number): number => sure(locals[local]);
  // The arguments are on the stack, the last on top, and the others start at zero.
  const zeros = localTypes(callee).slice(parameters.length).map(addedZero);
  let depth = 0;
  return [
    ...zeros,
    ...locals.toReversed().map((local) => added(Op.localSet, local)),
    { ...added(Op.block, results[0] ?? Type.empty), cost },
    ...callee.instructions.map((instruction) => {
      if (opensLabel(instruction.op)) depth++;
      if (instruction.op === Op.end) depth--;
      return instruction.op === Op.return
        ? added(Op.br, depth)
        : withLocals(instruction, renumber);
    }),
  ];
}

export function inlineBusyCalls(functions: Functions, counts: Counts): void {
  const begun = new Set<Func>();
  const done = new Set<Func>();
  const isWorthIt = (call: Instruction, callee: Func): boolean => {
    const size = callee.instructions.length;
    const runs = counts.get(call) ?? 0;
    return size <= MOST_INSTRUCTIONS && runs >= size * RUNS_PER_INSTRUCTION;
  };
  // Callees come first, so that what they have inlined comes along.
  const visit = (caller: Func): void => {
    if (begun.has(caller)) return;
    begun.add(caller);
    const spare = new Map<number, number[]>();
    caller.instructions = caller.instructions.flatMap((call) => {
      const callee = call.op === Op.call && functions.get(call.index);
      if (!callee || !isWorthIt(call, callee)) return call;
      visit(callee);
      if (!done.has(callee) || !isWorthIt(call, callee)) return call;
      return bodyOf(callee, localsFor(callee, caller, spare), call.cost);
    });
    done.add(caller);
  };
  for (const func of functions.values()) visit(func);
}
