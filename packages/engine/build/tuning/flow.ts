/** Where control goes within one function. */
import { Op } from "../../runtime/wasm/format.ts";
import {
  opensLabel,
  type Instruction,
} from "../../runtime/wasm/instructions.ts";
import { namesLocal, sure, type Func, type Functions } from "./code.ts";

/** A block, a loop, an if or the whole function, by its positions. */
export interface Scope {
  /** -1 for the function. */
  start: number;
  else?: number;
  end: number;
  isLoop: boolean;
  outer?: Scope;
}

/** A loop that picks a handler for one bytecode after another. */
export interface Interpreter {
  func: Func;
  loop: Scope;
  dispatch: Instruction;
}

const known = new WeakMap<readonly Instruction[], Scope[]>();

/** The innermost scope of each instruction. One that opens a scope is in it. */
export function scopesOf(code: readonly Instruction[]): Scope[] {
  const found = known.get(code);
  if (found) return found;
  let open: Scope = { start: -1, end: code.length - 1, isLoop: false };
  const scopes = code.map(({ op }, at) => {
    if (opensLabel(op)) {
      open = { start: at, end: at, isLoop: op === Op.loop, outer: open };
    }
    const scope = open;
    if (op === Op.else) scope.else = at;
    if (op === Op.end) {
      scope.end = at;
      open = scope.outer ?? scope;
    }
    return scope;
  });
  known.set(code, scopes);
  return scopes;
}

/** The scope that a branch of this depth names. */
export function outward(scope: Scope, depth: number): Scope {
  return depth === 0 ? scope : outward(sure(scope.outer), depth - 1);
}

export function outermost(scope: Scope): Scope {
  return scope.outer ? outermost(scope.outer) : scope;
}

/** Where a branch to the scope goes on. */
export function landing({ start, end, isLoop }: Scope): number {
  return (isLoop ? start : end) + 1;
}

/** Where an `if` goes on when its condition is false. */
export function otherwise(scope: Scope): number {
  return scope.else === undefined ? scope.end : scope.else + 1;
}

function successors(code: readonly Instruction[], at: number): number[] {
  const { op, index, targets } = sure(code[at]);
  const scope = sure(scopesOf(code)[at]);
  switch (op) {
    case Op.if:
      return [at + 1, otherwise(scope)];
    case Op.else:
      return [scope.end];
    case Op.br:
      return [landing(outward(scope, index))];
    case Op.brIf:
      return [at + 1, landing(outward(scope, index))];
    case Op.brTable:
      return targets.map((depth) => landing(outward(scope, depth)));
    case Op.return:
    case Op.unreachable:
      return [];
    default:
      return [at + 1];
  }
}

/** Whether some path from a position reads the local before it sets it. */
export function isLive(
  code: readonly Instruction[],
  local: number,
  from: number,
): boolean {
  const reached = new Set([from]);
  for (const at of reached) {
    const instruction = code[at];
    if (!instruction) continue;
    if (!namesLocal(instruction) || instruction.index !== local) {
      for (const next of successors(code, at)) reached.add(next);
    } else if (instruction.op === Op.localGet) return true;
  }
  return false;
}

/** Each `switch` in a loop that has more handlers than this. */
export function findInterpreters(
  functions: Functions,
  handlers: number,
): Interpreter[] {
  return [...functions.values()].flatMap((func) =>
    func.instructions.flatMap((dispatch, at) => {
      if (dispatch.op !== Op.brTable) return [];
      if (new Set(dispatch.targets).size <= handlers) return [];
      let loop = scopesOf(func.instructions)[at];
      while (loop && !loop.isLoop) loop = loop.outer;
      return loop ? { func, loop, dispatch } : [];
    }),
  );
}
