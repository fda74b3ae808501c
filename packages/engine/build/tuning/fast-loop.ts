/**
 * Gives each busy interpreter, which is that of JavaScript and that of regular
 * expressions, a small function that runs its commonest bytecodes.
 *
 * An interpreter is one huge function full of calls, in which V8 keeps next
 * to nothing in registers. The fast loop has no calls. The interpreter calls it
 * before each bytecode, and it returns at the first that it has no shortcut for.
 */
import { Op, Section, Type } from "../../runtime/wasm/format.ts";
import type { Instruction } from "../../runtime/wasm/instructions.ts";
import {
  appendToSection,
  type ModuleSections,
} from "../../runtime/wasm/sections.ts";
import { Writer } from "../../runtime/wasm/writer.ts";
import {
  added,
  localTypes,
  namesLocal,
  sure,
  withLocals,
  type Func,
  type Functions,
} from "./code.ts";
import { findInterpreters, isLive, landing, type Interpreter } from "./flow.ts";
import { Shortcuts } from "./shortcuts.ts";
import type { Counts } from "./training.ts";

const LEAST_HANDLERS = 20;
/** Bytecodes run in training. */
const LEAST_RUNS = 100_000;

/** Gives the new function's index. */
function declare(
  sections: ModuleSections,
  functions: Functions,
  func: Func,
): number {
  const type = new Writer().byte(Type.function);
  for (const types of [func.type.parameters, func.type.results]) {
    type.vector(types, (one) => type.byte(one));
  }
  const typeIndex = appendToSection(sections, Section.type, 1, type);
  appendToSection(sections, Section.function, 1, new Writer().u32(typeIndex));
  const index = Math.max(...functions.keys()) + 1;
  functions.set(index, func);
  return index;
}

function addFastLoop(
  sections: ModuleSections,
  functions: Functions,
  counts: Counts,
  { func, loop, dispatch }: Interpreter,
): void {
  const start = landing(loop);
  const own = [...localTypes(func).keys()];
  const live = own.filter((local) => isLive(func.instructions, local, start));
  const turn = { functions, counts, func, loop, dispatch, live };
  const { code, locals } = new Shortcuts(turn);

  const named = code.filter(namesLocal);
  const changed = live.filter((local) =>
    named.some(({ op, index }) => op === Op.localSet && index === local),
  );
  const used = [...new Set([...changed, ...named.map(({ index }) => index)])];
  const parameters = used.filter((local) => own.includes(local));
  const order = [...new Set([...parameters, ...used])];
  const typeOf = (local: number): number => sure(locals.types[local]);
  const get = (local: number): Instruction => added(Op.localGet, local);

  const index = declare(sections, functions, {
    type: { parameters: parameters.map(typeOf), results: changed.map(typeOf) },
    locals: order
      .slice(parameters.length)
      .map((local) => ({ count: 1, type: typeOf(local) })),
    instructions: [
      added(Op.block, Type.empty),
      added(Op.loop, Type.empty),
      ...code,
      added(Op.end),
      added(Op.end),
      ...changed.map(get),
      added(Op.end),
    ].map((one) => withLocals(one, (local) => order.indexOf(local))),
  });
  func.instructions = func.instructions.toSpliced(
    start,
    0,
    ...parameters.map(get),
    added(Op.call, index),
    ...changed.toReversed().map((local) => added(Op.localSet, local)),
  );
}

export function addFastLoops(
  sections: ModuleSections,
  functions: Functions,
  counts: Counts,
): void {
  const busy = findInterpreters(functions, LEAST_HANDLERS).filter(
    ({ dispatch }) => (counts.get(dispatch) ?? 0) >= LEAST_RUNS,
  );
  for (const interpreter of busy) {
    addFastLoop(sections, functions, counts, interpreter);
  }
}
