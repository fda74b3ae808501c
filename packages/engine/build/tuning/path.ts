/** One way through the engine's code, followed without running it. */
import { Op, Type } from "../../runtime/wasm/format.ts";
import type { Instruction } from "../../runtime/wasm/instructions.ts";
import { added, addedZero, localTypes, sure, type Func } from "./code.ts";
import { landing, scopesOf, type Scope } from "./flow.ts";

/** The global that C code keeps its stack pointer in. */
export const STACK_POINTER = 0;

/** Code that computes a value, and gives the same wherever on the path it stands. */
export interface Value {
  type: number;
  code: Instruction[];
}

export interface Frame {
  func: Func;
  at: number;
  locals: Value[];
  /** How high the stack was when each scope was entered, by its start. */
  heights: Map<number, number>;
  /** A C function leaves the stack pointer as it found it. */
  stackPointer: Value;
}

export interface Path {
  frames: Frame[];
  stack: Value[];
  stackPointer: Value;
  /** The type of each temporary local that the path has set. */
  temporaries: number[];
  /** Puts back what the path has stored. */
  undo: Instruction[];
  cost: number;
  /** How often it was taken in training, from 0 to 1. */
  chance: number;
  /** How many blocks of the new code lie around it. */
  depth: number;
}

export function top({ frames }: Path): Frame {
  return sure(frames.at(-1));
}

export function pop({ stack }: Path): Value {
  return sure(stack.pop());
}

export function scopeOf({ func, at }: Frame): Scope {
  return sure(scopesOf(func.instructions)[at]);
}

/** A copy that can go another way. */
export function fork(path: Path): Path {
  return {
    ...path,
    frames: path.frames.map((frame) => ({
      ...frame,
      locals: [...frame.locals],
      heights: new Map(frame.heights),
    })),
    stack: [...path.stack],
    temporaries: [...path.temporaries],
  };
}

export function localValue(type: number, local: number): Value {
  return { type, code: [added(Op.localGet, local)] };
}

export function enter(path: Path, func: Func, parameters: Value[]): void {
  const locals = localTypes(func).map(
    (type, local) => parameters[local] ?? { type, code: [addedZero(type)] },
  );
  const heights = new Map([[-1, path.stack.length]]);
  const { stackPointer } = path;
  path.frames.push({ func, at: 0, locals, heights, stackPointer });
}

/** A path that starts within a function, whose locals have these values. */
export function startAt(func: Func, at: number, locals: Value[]): Path {
  const code = [added(Op.globalGet, STACK_POINTER)];
  const path: Path = {
    frames: [],
    stack: [],
    stackPointer: { type: Type.i32, code },
    temporaries: [],
    undo: [],
    cost: 0,
    chance: 1,
    depth: 0,
  };
  enter(path, func, locals);
  top(path).at = at;
  return path;
}

/** Branches to a scope. To the function's own, that is a return. */
export function jump(path: Path, scope: Scope): void {
  const frame = top(path);
  const { instructions, type } = frame.func;
  const results = scope.outer
    ? Number(!scope.isLoop && instructions[scope.start]?.index !== Type.empty)
    : type.results.length;
  const height = frame.heights.get(scope.start) ?? 0;
  path.stack.splice(height, path.stack.length - results - height);
  frame.at = landing(scope);
  if (scope.outer || path.frames.length === 1) return;
  path.frames.pop();
  path.stackPointer = frame.stackPointer;
}
