/** Decoded functions, and the pieces from which tuning writes new code. */
import {
  readFunctionTypes,
  readImports,
  type FunctionType,
} from "../../runtime/wasm/declarations.ts";
import { Op, Section, Type } from "../../runtime/wasm/format.ts";
import {
  readFunctionBody,
  type FunctionBody,
  type Instruction,
} from "../../runtime/wasm/instructions.ts";
import { Reader } from "../../runtime/wasm/reader.ts";
import {
  readSection,
  type ModuleSections,
} from "../../runtime/wasm/sections.ts";
import { Writer } from "../../runtime/wasm/writer.ts";

export interface Func extends FunctionBody {
  type: FunctionType;
}

/** By function index, which imported functions also take up. */
export type Functions = Map<number, Func>;

/** For what the engine's code, which is valid, is sure to have. */
export function sure<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("the engine is not as expected");
  return value;
}

export function readFunctions(sections: ModuleSections): Functions {
  const types = readFunctionTypes(sections);
  const imported = readImports(sections).length;
  const bodies = readSection(sections, Section.code, (reader) =>
    readFunctionBody(reader.sized()),
  );
  return new Map(
    bodies.map((body, place) => {
      const index = imported + place;
      return [index, { ...body, type: sure(types[index]) }];
    }),
  );
}

export function writeFunctions(
  sections: ModuleSections,
  bodies: readonly FunctionBody[],
): void {
  const code = new Writer().u32(bodies.length);
  for (const { locals, instructions } of bodies) {
    const out = new Writer();
    out.vector(locals, ({ count, type }) => out.u32(count).byte(type));
    for (const { bytes } of instructions) out.bytes(bytes);
    code.sized(out.finish());
  }
  sections.known.set(Section.code, code.finish());
}

/** An instruction that tuning adds, and that therefore costs no fuel. */
export function added(op: number, ...immediates: number[]): Instruction {
  const out = new Writer().byte(op);
  for (const immediate of immediates) out.u32(immediate);
  const index = immediates[0] ?? 0;
  return { op, bytes: out.finish(), index, targets: [], cost: 0 };
}

export function addedTable(targets: readonly number[]): Instruction {
  return { ...added(Op.brTable, targets.length - 1, ...targets), targets };
}

export function addedI32(value: number): Instruction {
  const bytes = new Writer().byte(Op.i32Const).s32(value).finish();
  return { ...added(Op.i32Const), bytes };
}

export function addedZero(type: number): Instruction {
  if (type === Type.f64) return added(Op.f64Const, 0, 0, 0, 0, 0, 0, 0, 0);
  if (type === Type.f32) return added(Op.f32Const, 0, 0, 0, 0);
  return added(type === Type.i64 ? Op.i64Const : Op.i32Const, 0);
}

/** Does nothing, for the fuel of the code that it stands for. */
export function charge(cost: number): Instruction {
  return { ...added(Op.nop), cost };
}

export function costOfAll(instructions: readonly Instruction[]): number {
  return instructions.reduce((sum, { cost }) => sum + cost, 0);
}

export function matches(
  code: Instruction[],
  at: number,
  ops: number[],
): boolean {
  return ops.every((op, place) => code[at + place]?.op === op);
}

/** The constant that a load or a store adds to its address. */
export function offsetOf({ bytes }: Instruction): number {
  const reader = new Reader(bytes.subarray(1));
  reader.u32();
  return reader.u32();
}

/** The type of each local, the parameters first. */
export function localTypes({ type, locals }: Func): number[] {
  return [
    ...type.parameters,
    ...locals.flatMap(({ count, type }) => Array<number>(count).fill(type)),
  ];
}

export function namesLocal({ op }: Instruction): boolean {
  return op >= Op.localGet && op <= Op.localTee;
}

/** The same instruction, with the local that it names given a new number. */
export function withLocals(
  instruction: Instruction,
  renumber: (local: number) => number,
): Instruction {
  if (!namesLocal(instruction)) return instruction;
  const { op, index, cost } = instruction;
  return { ...added(op, renumber(index)), cost };
}
