import { readValueType } from "./declarations.ts";
import { Op, Prefix, PREFIX_SCALE, Type } from "./format.ts";
import { costOf } from "./fuel-costs.ts";
import { badWasm, Reader } from "./reader.ts";

export interface Instruction {
  op: number;
  /** The instruction as encoded, immediates included. */
  bytes: Uint8Array;
  /** Its label, function or other index; for a block, the block's type. */
  index: number;
  /** The labels of a `br_table`, with the default last. */
  targets: readonly number[];
  /** Its fuel. Tuned code carries the fuel of the code that it stands for. */
  cost: number;
}

export interface FunctionBody {
  locals: { count: number; type: number }[];
  instructions: Instruction[];
}

type Immediates =
  | "none"
  | "index"
  | "two-numbers"
  | "number"
  | "block-type"
  | "targets"
  | "types"
  | "memory-lane"
  | { bytes: number };

/** The instructions that the sandbox runs: first, last, and what follows. */
const ALLOWED: readonly (readonly [number, number, Immediates])[] = [
  [Op.unreachable, Op.nop, "none"],
  [Op.block, Op.if, "block-type"],
  [Op.else, Op.else, "none"],
  [Op.end, Op.end, "none"],
  [Op.br, Op.brIf, "index"],
  [Op.brTable, Op.brTable, "targets"],
  [Op.return, Op.return, "none"],
  [Op.call, Op.call, "index"],
  [Op.callIndirect, Op.callIndirect, "two-numbers"],
  [Op.returnCall, Op.returnCall, "index"],
  [Op.returnCallIndirect, Op.returnCallIndirect, "two-numbers"],
  [Op.drop, Op.select, "none"],
  [Op.selectTyped, Op.selectTyped, "types"],
  [Op.localGet, Op.tableSet, "index"],
  [Op.i32Load, Op.i64Store32, "two-numbers"],
  [Op.memorySize, Op.memoryGrow, "index"],
  [Op.i32Const, Op.i64Const, "number"],
  [Op.f32Const, Op.f32Const, { bytes: 4 }],
  [Op.f64Const, Op.f64Const, { bytes: 8 }],
  [Op.i32Eqz, Op.i64Extend32S, "none"],
  [Op.refNull, Op.refNull, "number"],
  [Op.refIsNull, Op.refIsNull, "none"],
  [Op.refFunc, Op.refFunc, "index"],
  [Op.i32TruncSatF32S, Op.i64TruncSatF64U, "none"],
  [Op.memoryInit, Op.memoryInit, "two-numbers"],
  [Op.dataDrop, Op.dataDrop, "index"],
  [Op.memoryCopy, Op.memoryCopy, "two-numbers"],
  [Op.memoryFill, Op.memoryFill, "index"],
  [Op.tableInit, Op.tableInit, "two-numbers"],
  [Op.elemDrop, Op.elemDrop, "index"],
  [Op.tableCopy, Op.tableCopy, "two-numbers"],
  [Op.tableGrow, Op.tableFill, "index"],
  [Op.v128Load, Op.v128Store, "two-numbers"],
  [Op.v128Const, Op.i8x16Shuffle, { bytes: 16 }],
  [Op.i8x16Swizzle, Op.f64x2Splat, "none"],
  [Op.i8x16ExtractLaneS, Op.f64x2ReplaceLane, { bytes: 1 }],
  [Op.i8x16Eq, Op.v128AnyTrue, "none"],
  [Op.v128Load8Lane, Op.v128Store64Lane, "memory-lane"],
  [Op.v128Load32Zero, Op.v128Load64Zero, "two-numbers"],
  [Op.f32x4DemoteF64x2Zero, Op.f64x2ConvertLowI32x4U, "none"],
];

const IMMEDIATES = new Map<number, Immediates>();
for (const [first, last, immediates] of ALLOWED) {
  for (let op = first; op <= last; op++) IMMEDIATES.set(op, immediates);
}

const NO_TARGETS: readonly number[] = [];

/** In the alignment of a load or store, says that a memory index follows. */
const MEMORY_INDEX_FLAG = 0x40;

function refuse(op: number): never {
  const prefix = Math.floor(op / PREFIX_SCALE);
  if (prefix === Prefix.atomic) badWasm("uses atomics, which need threads");
  if (prefix === Prefix.simd) badWasm("uses relaxed SIMD, whose results vary");
  return badWasm(
    `uses the instruction 0x${op.toString(16)}, of exception handling, garbage collection or another proposal that the sandbox does not run`,
  );
}

function accessesMemory(op: number): boolean {
  return (
    (op >= Op.i32Load && op <= Op.i64Store32) ||
    (op >= Op.v128Load && op <= Op.v128Load64Zero)
  );
}

function readBlockType(reader: Reader): number {
  const first = reader.bytes[reader.offset] ?? Type.empty;
  const isOneByteType = first > Type.empty && first < 0x80;
  if (isOneByteType) return readValueType(reader);
  reader.skipNumber();
  return first;
}

function readInstruction(reader: Reader): Instruction {
  const start = reader.offset;
  const first = reader.byte();
  const op = first >= Prefix.misc ? first * PREFIX_SCALE + reader.u32() : first;
  const immediates = IMMEDIATES.get(op) ?? refuse(op);
  let index = 0;
  let targets = NO_TARGETS;
  switch (immediates) {
    case "none":
      break;
    case "index":
      index = reader.u32();
      break;
    case "number":
      reader.skipNumber();
      break;
    case "two-numbers":
    case "memory-lane":
      index = reader.u32();
      if (accessesMemory(op) && index >= MEMORY_INDEX_FLAG) {
        badWasm("uses multiple memories");
      }
      reader.skipNumber();
      if (immediates === "memory-lane") reader.byte();
      break;
    case "block-type":
      index = readBlockType(reader);
      break;
    case "targets":
      targets = [...reader.vector(() => reader.u32()), reader.u32()];
      break;
    case "types":
      reader.vector(readValueType);
      break;
    default:
      reader.take(immediates.bytes);
  }
  const bytes = reader.bytes.subarray(start, reader.offset);
  return { op, bytes, index, targets, cost: costOf(op) };
}

/** Decodes one entry of the code section, refusing what is not allowed. */
export function readFunctionBody(entry: Uint8Array): FunctionBody {
  const reader = new Reader(entry);
  const locals = reader.vector(() => ({
    count: reader.u32(),
    type: readValueType(reader),
  }));
  const instructions: Instruction[] = [];
  while (!reader.done) instructions.push(readInstruction(reader));
  return { locals, instructions };
}

export function opensLabel(op: number): boolean {
  return op === Op.block || op === Op.loop || op === Op.if;
}

export function isDirectCall(op: number): boolean {
  return op === Op.call || op === Op.returnCall;
}

export function isIndirectCall(op: number): boolean {
  return op === Op.callIndirect || op === Op.returnCallIndirect;
}
