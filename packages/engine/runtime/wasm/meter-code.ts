import { Op, Type } from "./format.ts";
import { PAGE_COST_EXPONENT } from "./fuel-costs.ts";
import type { Sampling } from "./sampling.ts";
import { Writer } from "./writer.ts";

/** Indices of the globals that the meter adds to a module. */
export interface MeterGlobals {
  fuel: number;
  growthFailed: number;
  /** Only in a module that is being profiled. */
  sampling?: Sampling;
}

/** The locals that the meter adds to each function. */
export const SCRATCH_LOCALS = [
  { count: 2, type: Type.i32 },
  { count: 1, type: Type.i64 },
];

/** Writes a function's code, with the snippets that the meter puts into it. */
export class MeterCode extends Writer {
  readonly #globals: MeterGlobals;
  readonly #operand: number;
  readonly #result: number;
  readonly #heldCounter: number;
  #holdsCounter = false;

  constructor(globals: MeterGlobals, firstScratchLocal: number) {
    super();
    this.#globals = globals;
    this.#operand = firstScratchLocal;
    this.#result = firstScratchLocal + 1;
    this.#heldCounter = firstScratchLocal + 2;
  }

  op(op: number, index: number): this {
    return this.byte(op).u32(index);
  }

  open(op: number): this {
    return this.byte(op).byte(Type.empty);
  }

  #getCounter(): this {
    return this.#holdsCounter
      ? this.op(Op.localGet, this.#heldCounter)
      : this.op(Op.globalGet, this.#globals.fuel);
  }

  #setCounter(): void {
    if (this.#holdsCounter) this.op(Op.localSet, this.#heldCounter);
    else this.op(Op.globalSet, this.#globals.fuel);
  }

  /** From here on the counter is a local, which can stay in a register. */
  holdCounter(): void {
    this.#getCounter().op(Op.localSet, this.#heldCounter);
    this.#holdsCounter = true;
  }

  /** Must come before each way out of the function. */
  releaseCounter(): void {
    if (!this.#holdsCounter) return;
    this.#getCounter().op(Op.globalSet, this.#globals.fuel);
  }

  /** Takes a fixed amount from the counter; a negative one gives fuel back. */
  charge(amount: number): void {
    if (amount === 0) return;
    this.#getCounter();
    this.byte(Op.i64Const).s32(amount).byte(Op.i64Sub);
    this.#setCounter();
  }

  #sampleIfDue({ mark, table, type }: Sampling): void {
    this.#getCounter().op(Op.globalGet, mark);
    this.byte(Op.i64LtS).open(Op.if).byte(Op.i32Const).s32(0);
    this.op(Op.callIndirect, type).u32(table).byte(Op.end);
  }

  trapIfOverdrawn(): void {
    if (this.#globals.sampling) this.#sampleIfDue(this.#globals.sampling);
    this.#getCounter();
    this.byte(Op.i64Const).s32(0).byte(Op.i64LtS);
    this.open(Op.if).releaseCounter();
    this.byte(Op.unreachable).byte(Op.end);
  }

  stashOperand(): void {
    this.op(Op.localSet, this.#operand);
  }

  restoreOperand(): void {
    this.op(Op.localGet, this.#operand);
  }

  #chargeOperand(exponent: number): void {
    this.#getCounter();
    this.op(Op.localGet, this.#operand).byte(Op.i64ExtendI32U);
    this.byte(Op.i64Const).s32(Math.abs(exponent));
    this.byte(exponent < 0 ? Op.i64ShrU : Op.i64Shl).byte(Op.i64Sub);
    this.#setCounter();
  }

  /** Pays for the size on top of the stack, before the work is done. */
  chargeSize(exponent: number): void {
    this.op(Op.localTee, this.#operand);
    this.#chargeOperand(exponent);
    this.trapIfOverdrawn();
  }

  /**
   * A growth that fails ends the run there and then, so that a gene can
   * neither swallow running out of memory nor fake it.
   */
  growMemory(instruction: Uint8Array): void {
    this.op(Op.localTee, this.#operand).bytes(instruction);
    this.op(Op.localTee, this.#result);
    this.byte(Op.i32Const).s32(-1).byte(Op.i32Eq).open(Op.if);
    this.byte(Op.i32Const).s32(1).op(Op.globalSet, this.#globals.growthFailed);
    this.releaseCounter();
    this.byte(Op.unreachable).byte(Op.end);
    this.#chargeOperand(PAGE_COST_EXPONENT);
    this.op(Op.localGet, this.#result);
  }
}
