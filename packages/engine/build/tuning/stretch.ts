/** Turns the instructions between two branches of a path into new code. */
import { Op } from "../../runtime/wasm/format.ts";
import {
  opensLabel,
  type Instruction,
} from "../../runtime/wasm/instructions.ts";
import { added, offsetOf, sure, type Functions } from "./code.ts";
import { operatorOf, STORES } from "./operators.ts";
import {
  enter,
  localValue,
  pop,
  STACK_POINTER,
  top,
  type Path,
  type Value,
} from "./path.ts";

/** The locals of the new code. Paths that part share their temporaries. */
export class Locals {
  readonly types: number[];
  readonly #temporaries = new Map<number, number[]>();

  constructor(existing: readonly number[]) {
    this.types = [...existing];
  }

  /** One that the path has not set yet. */
  take(path: Path, type: number): number {
    const ofType = this.#temporaries.get(type) ?? [];
    const taken = path.temporaries.filter((other) => other === type).length;
    this.#temporaries.set(type, ofType);
    path.temporaries.push(type);
    return (ofType[taken] ??= this.types.push(type) - 1);
  }
}

export class Stretch {
  readonly #path: Path;
  readonly #locals: Locals;
  readonly #functions: Functions;
  readonly #pieces: { code: Instruction[]; isForUndo?: boolean }[] = [];

  constructor(path: Path, locals: Locals, functions: Functions) {
    this.#path = path;
    this.#locals = locals;
    this.#functions = functions;
  }

  code({ mayGiveUp }: { mayGiveUp: boolean }): Instruction[] {
    return this.#pieces
      .filter(({ isForUndo }) => mayGiveUp || !isForUndo)
      .flatMap(({ code }) => code);
  }

  /** Computes a value here and now. */
  #keep(value: Value, isForUndo = false): Value {
    if (value.code.length === 1) return value;
    const local = this.#locals.take(this.#path, value.type);
    const code = [...value.code, added(Op.localSet, local)];
    this.#pieces.push({ code, isForUndo });
    return localValue(value.type, local);
  }

  #take(count: number): Value[] {
    const { stack } = this.#path;
    return stack.splice(stack.length - count);
  }

  #compute(instruction: Instruction, operands: number, type: number): Value {
    const code = this.#take(operands).flatMap((value) => value.code);
    return { type, code: [...code, { ...instruction, cost: 0 }] };
  }

  #store(instruction: Instruction): void {
    const path = this.#path;
    const value = pop(path).code;
    const address = this.#keep(pop(path)).code;
    const { load, store } = sure(STORES.get(instruction.op));
    const offset = offsetOf(instruction);
    const type = sure(operatorOf(load)).result;
    const reading = [...address, added(load, 0, offset)];
    const old = this.#keep({ type, code: reading }, true).code;
    path.undo = [...address, ...old, added(store, 0, offset), ...path.undo];
    this.#pieces.push({
      code: [...address, ...value, { ...instruction, cost: 0 }],
    });
  }

  #call(index: number): boolean {
    const callee = this.#functions.get(index);
    const isRecursion = this.#path.frames.some(({ func }) => func === callee);
    if (!callee || isRecursion) return false;
    const values = this.#take(callee.type.parameters.length);
    const parameters = values.map((value) => this.#keep(value));
    enter(this.#path, callee, parameters);
    return true;
  }

  /** Takes an instruction that is no branch. False if a shortcut cannot have it. */
  add(instruction: Instruction): boolean {
    const { op, index } = instruction;
    const path = this.#path;
    const { stack } = path;
    const { locals } = top(path);
    const operator = operatorOf(op);
    if (operator) {
      const { operands, result, canTrap } = operator;
      const value = this.#compute(instruction, operands, result);
      stack.push(canTrap ? this.#keep(value) : value);
    } else if (op === Op.select) {
      stack.push(this.#compute(instruction, 3, sure(stack.at(-2)).type));
    } else if (STORES.has(op)) {
      this.#store(instruction);
    } else if (op === Op.localGet) {
      stack.push(sure(locals[index]));
    } else if (op === Op.localSet || op === Op.localTee) {
      const value = (locals[index] = this.#keep(pop(path)));
      if (op === Op.localTee) stack.push(value);
    } else if (op === Op.globalGet && index === STACK_POINTER) {
      stack.push(path.stackPointer);
    } else if (op === Op.globalSet && index === STACK_POINTER) {
      // The real one is left alone, which is right if a callee moves it back.
      path.stackPointer = pop(path);
      return path.frames.length > 1;
    } else if (op === Op.drop) {
      pop(path);
    } else if (op === Op.call) {
      return this.#call(index);
    } else {
      return op === Op.nop || op === Op.end || opensLabel(op);
    }
    return true;
  }
}
