/**
 * Adds fuel counting to one function.
 *
 * Most instructions need no code: what a path has run since it last touched
 * the counter, its *debt*, is known while we translate. Only where paths join
 * must they agree. The first path to reach a label fixes that label's debt for
 * free, and each later one pays the difference, which may be a refund. A
 * function returns with no debt. So the total is exact, with about one update
 * of the counter per loop iteration and none around calls.
 *
 * A debt is never negative, so the counter never shows less than is really
 * left, and a check never stops a run that is within its fuel.
 */
import { Op, Type } from "./format.ts";
import { SIZE_COST_EXPONENT } from "./fuel-costs.ts";
import {
  opensLabel,
  type FunctionBody,
  type Instruction,
} from "./instructions.ts";
import { MeterCode, SCRATCH_LOCALS, type MeterGlobals } from "./meter-code.ts";
import { badWasm } from "./reader.ts";

/** Bounds the work that a deep stack of callers can hold back from a check. */
const MOST_DEBT_ACROSS_A_CALL = 1000;

export interface FunctionContext {
  globals: MeterGlobals;
  parameterCount: number;
  checksOnEntry: boolean;
  /** Whether the counter stays in a local until the function returns. */
  holdsCounter: boolean;
  /** Whether the run can end inside this call, which must then owe nothing. */
  mayExit(call: Instruction): boolean;
}

interface Label {
  /** The debt that every path has on arriving here, once one has. */
  debt?: number;
  /** Branches here carry no values, so they can be wrapped in blocks. */
  bare: boolean;
  isLoop: boolean;
  /** For an `if` before its `else`: the debt with which that arm starts. */
  elseDebt?: number;
}

/** The blocks, loops and ifs to which some `br_table` can jump. */
function findTableTargets(instructions: Instruction[]): Set<Instruction> {
  const found = new Set<Instruction>();
  const open: Instruction[] = [];
  for (const instruction of instructions) {
    if (opensLabel(instruction.op)) open.push(instruction);
    if (instruction.op === Op.end) open.pop();
    for (const depth of instruction.targets) {
      const target = open[open.length - 1 - depth];
      if (target) found.add(target);
    }
  }
  return found;
}

class Translation {
  readonly #out: MeterCode;
  readonly #context: FunctionContext;
  readonly #tableTargets: Set<Instruction>;
  readonly #labels: Label[] = [{ debt: 0, bare: false, isLoop: false }];
  #debt = 0;
  #reachable = true;

  constructor(out: MeterCode, body: FunctionBody, context: FunctionContext) {
    this.#out = out;
    this.#context = context;
    this.#tableTargets = findTableTargets(body.instructions);
  }

  #label(depth: number): Label {
    return this.#labels.at(-1 - depth) ?? badWasm("branches to no label");
  }

  #payDownTo(debt: number): void {
    if (this.#reachable) this.#out.charge(this.#debt - debt);
    this.#debt = debt;
  }

  #arriveAt(label: Label): void {
    if (this.#reachable) this.#payDownTo((label.debt ??= this.#debt));
  }

  #leave(instruction: Instruction): void {
    this.#out.bytes(instruction.bytes);
    this.#reachable = false;
  }

  #open(instruction: Instruction): void {
    const bare = instruction.index === Type.empty;
    const label: Label = { bare, isLoop: instruction.op === Op.loop };
    // A br_table that carries values cannot pay per target, so all of its
    // targets get the one debt that they are sure to share.
    if (!bare && this.#tableTargets.has(instruction)) label.debt = 0;
    if (instruction.op === Op.if) label.elseDebt = this.#debt;
    if (label.isLoop) this.#arriveAt(label);
    this.#out.bytes(instruction.bytes);
    if (label.isLoop) this.#out.trapIfOverdrawn();
    this.#labels.push(label);
  }

  #else(label: Label): void {
    this.#arriveAt(label);
    this.#out.byte(Op.else);
    this.#debt = label.elseDebt ?? badWasm("has an else without an if");
    this.#reachable = true;
    label.elseDebt = undefined;
  }

  #end(label: Label): void {
    if (label.elseDebt !== undefined) {
      // The missing arm of an if is a path too. Let it be the free one.
      label.debt ??= label.elseDebt;
      if (label.debt !== label.elseDebt) this.#else(label);
    }
    if (!label.isLoop) {
      this.#arriveAt(label);
      this.#debt = label.debt ?? 0;
    }
    if (this.#labels.length === 1) this.#out.releaseCounter();
    this.#out.byte(Op.end);
    this.#labels.pop();
    this.#reachable = true;
  }

  #branchIf(instruction: Instruction): void {
    const label = this.#label(instruction.index);
    label.debt ??= this.#debt;
    if (label.bare && label.debt !== this.#debt) {
      this.#out.open(Op.if).charge(this.#debt - label.debt);
      this.#out.op(Op.br, instruction.index + 1).byte(Op.end);
    } else {
      this.#arriveAt(label);
      this.#out.bytes(instruction.bytes);
    }
  }

  /** Sends each target that needs another debt through a block that pays. */
  #branchTable(instruction: Instruction): void {
    const depths = [...new Set(instruction.targets)];
    if (!depths.some((depth) => this.#label(depth).bare)) this.#payDownTo(0);
    const dueAt = (depth: number): number =>
      this.#debt - (this.#label(depth).debt ??= this.#debt);
    const detours = depths.filter((depth) => dueAt(depth) !== 0);
    if (detours.length === 0) return this.#leave(instruction);

    const out = this.#out;
    const detourOf = new Map(detours.map((depth, place) => [depth, place]));
    out.stashOperand();
    detours.forEach(() => out.open(Op.block));
    out.restoreOperand();
    out.op(Op.brTable, instruction.targets.length - 1);
    for (const depth of instruction.targets) {
      out.u32(detourOf.get(depth) ?? depth + detours.length);
    }
    detours.forEach((depth, place) => {
      out.byte(Op.end).charge(dueAt(depth));
      out.op(Op.br, depth + detours.length - 1 - place);
    });
    this.#reachable = false;
  }

  #call(instruction: Instruction): void {
    if (
      this.#debt > MOST_DEBT_ACROSS_A_CALL ||
      this.#context.mayExit(instruction)
    ) {
      this.#payDownTo(0);
    }
    this.#out.bytes(instruction.bytes);
  }

  #compute(instruction: Instruction): void {
    const exponent = SIZE_COST_EXPONENT.get(instruction.op);
    if (exponent !== undefined) this.#out.chargeSize(exponent);
    this.#out.bytes(instruction.bytes);
  }

  add(instruction: Instruction): void {
    this.#debt += instruction.cost;
    switch (instruction.op) {
      case Op.block:
      case Op.loop:
      case Op.if:
        return this.#open(instruction);
      case Op.else:
        return this.#else(this.#label(0));
      case Op.end:
        return this.#end(this.#label(0));
      case Op.br:
        this.#arriveAt(this.#label(instruction.index));
        return this.#leave(instruction);
      case Op.brIf:
        return this.#branchIf(instruction);
      case Op.brTable:
        return this.#branchTable(instruction);
      case Op.return:
      case Op.returnCall:
      case Op.returnCallIndirect:
      case Op.unreachable:
        this.#payDownTo(0);
        this.#out.releaseCounter();
        return this.#leave(instruction);
      case Op.call:
      case Op.callIndirect:
        return this.#call(instruction);
      case Op.memoryGrow:
        return this.#out.growMemory(instruction.bytes);
      default:
        return this.#compute(instruction);
    }
  }
}

/** The function's new entry for the code section. */
export function meterFunction(
  body: FunctionBody,
  context: FunctionContext,
): Uint8Array {
  const localCount = body.locals.reduce(
    (sum, { count }) => sum + count,
    context.parameterCount,
  );
  const out = new MeterCode(context.globals, localCount);
  const locals = [...body.locals, ...SCRATCH_LOCALS];
  out.vector(locals, ({ count, type }) => out.u32(count).byte(type));

  if (context.checksOnEntry) out.trapIfOverdrawn();
  if (context.holdsCounter) out.holdCounter();
  const translation = new Translation(out, body, context);
  for (const instruction of body.instructions) translation.add(instruction);
  return out.finish();
}
