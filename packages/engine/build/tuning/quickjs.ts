/**
 * The tuning that rests on what QuickJS keeps in its memory: two things that
 * no JavaScript can change. Each fails the build if its code is not found.
 */
import { Op } from "../../runtime/wasm/format.ts";
import type { Instruction } from "../../runtime/wasm/instructions.ts";
import {
  added,
  addedTable,
  costOfAll,
  matches,
  offsetOf,
  sure,
  type Functions,
} from "./code.ts";
import { findInterpreters, scopesOf, type Interpreter } from "./flow.ts";

const BYTECODES = 256;

/** No other `switch` in the engine has nearly so many handlers. */
function findJavaScriptInterpreter(functions: Functions): Interpreter {
  return sure(findInterpreters(functions, 200)[0]);
}

/** `handlers[bytecode] - 2`, which picks the branch. */
const LOOK_UP = [Op.i32Const, Op.i32Shl, Op.i32Load, Op.i32Const, Op.i32Sub];
const FIRST_HANDLER = 2;

/** Branches on the bytecode itself, with no look-up in a table in between. */
export function foldDispatchTable(functions: Functions, memory: Buffer): void {
  const { func, dispatch } = findJavaScriptInterpreter(functions);
  const code = func.instructions;
  const start = code.indexOf(dispatch) - LOOK_UP.length;
  if (!matches(code, start, LOOK_UP)) {
    throw new Error("the engine dispatches in another way");
  }
  const table = offsetOf(sure(code[start + LOOK_UP.indexOf(Op.i32Load)]));
  const fallback = sure(dispatch.targets.at(-1));
  const targets = Array.from({ length: BYTECODES }, (_, bytecode) => {
    const handler = memory.readUInt32LE(table + 4 * bytecode);
    return dispatch.targets[handler - FIRST_HANDLER] ?? fallback;
  });
  const replaced = code.slice(start, start + LOOK_UP.length + 1);
  func.instructions = code.toSpliced(start, replaced.length, {
    ...addedTable([...targets, fallback]),
    cost: costOfAll(replaced),
  });
}

/** `if (runtime->dump_flags & DUMP_BYTECODE_STEP)`, after every bytecode. */
const DUMP_TEST = [Op.i32Load8U, Op.i32Const, Op.i32And, Op.if];
const DUMP_FLAG_OFFSET = 761;

/** Leaves out the debug output, which nothing switches on. */
export function dropDumps(functions: Functions): void {
  const { func } = findJavaScriptInterpreter(functions);
  const code = func.instructions;
  const kept: Instruction[] = [];
  for (let at = 0; at < code.length; at++) {
    const instruction = sure(code[at]);
    if (
      !matches(code, at, DUMP_TEST) ||
      offsetOf(instruction) !== DUMP_FLAG_OFFSET
    ) {
      kept.push(instruction);
      continue;
    }
    const test = code.slice(at, at + DUMP_TEST.length);
    while (kept.at(-1)?.op === Op.i32Load) test.push(sure(kept.pop()));
    kept.push({ ...added(Op.drop), cost: costOfAll(test) });
    const dump = sure(scopesOf(code)[at + DUMP_TEST.length - 1]);
    if (dump.else !== undefined) throw new Error("a dump has an else");
    at = dump.end;
  }
  if (kept.length === code.length) throw new Error("the engine has no dumps");
  func.instructions = kept;
}
