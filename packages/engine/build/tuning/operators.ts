/** What the operators that only compute or touch memory take and give. */
import { Op, Type } from "../../runtime/wasm/format.ts";

export interface Operator {
  operands: number;
  result: number;
  /** Loads and integer divisions, which must stay where they are. */
  canTrap: boolean;
}

const { i32, i64, f32, f64 } = Type;

/** First, last, number of operands, result, and whether they can trap. */
const RANGES: readonly (readonly [number, number, number, number, true?])[] = [
  [Op.i32Load, Op.i32Load, 1, i32, true],
  [Op.i64Load, Op.i64Load, 1, i64, true],
  [Op.f32Load, Op.f32Load, 1, f32, true],
  [Op.f64Load, Op.f64Load, 1, f64, true],
  [Op.i32Load8S, Op.i32Load16U, 1, i32, true],
  [Op.i64Load8S, Op.i64Load32U, 1, i64, true],
  [Op.i32Const, Op.i32Const, 0, i32],
  [Op.i64Const, Op.i64Const, 0, i64],
  [Op.f32Const, Op.f32Const, 0, f32],
  [Op.f64Const, Op.f64Const, 0, f64],
  [Op.i32Eqz, Op.i32Eqz, 1, i32],
  [Op.i32Eq, Op.i32GeU, 2, i32],
  [Op.i64Eqz, Op.i64Eqz, 1, i32],
  [Op.i64Eq, Op.f64Ge, 2, i32],
  [Op.i32Clz, Op.i32Popcnt, 1, i32],
  [Op.i32Add, Op.i32Mul, 2, i32],
  [Op.i32DivS, Op.i32RemU, 2, i32, true],
  [Op.i32And, Op.i32Rotr, 2, i32],
  [Op.i64Clz, Op.i64Popcnt, 1, i64],
  [Op.i64Add, Op.i64Mul, 2, i64],
  [Op.i64DivS, Op.i64RemU, 2, i64, true],
  [Op.i64And, Op.i64Rotr, 2, i64],
  [Op.f64Abs, Op.f64Sqrt, 1, f64],
  [Op.f64Add, Op.f64Copysign, 2, f64],
  [Op.i32WrapI64, Op.i32WrapI64, 1, i32],
  [Op.i64ExtendI32S, Op.i64ExtendI32U, 1, i64],
  [Op.f64ConvertI32S, Op.f64PromoteF32, 1, f64],
  [Op.i64ReinterpretF64, Op.i64ReinterpretF64, 1, i64],
  [Op.f64ReinterpretI64, Op.f64ReinterpretI64, 1, f64],
  [Op.i32Extend8S, Op.i32Extend16S, 1, i32],
  [Op.i64Extend8S, Op.i64Extend32S, 1, i64],
  [Op.i32TruncSatF32S, Op.i32TruncSatF64U, 1, i32],
  [Op.i64TruncSatF32S, Op.i64TruncSatF64U, 1, i64],
];

/** Nothing for the rarer operators, at which a shortcut ends. */
export function operatorOf(op: number): Operator | undefined {
  const range = RANGES.find(([first, last]) => op >= first && op <= last);
  if (!range) return undefined;
  const [, , operands, result, canTrap = false] = range;
  return { operands, result, canTrap };
}

/** For each store, a load and a store of integers that are as wide. */
export const STORES: ReadonlyMap<number, { load: number; store: number }> =
  new Map(
    (
      [
        [Op.i32Load8U, Op.i32Store8, Op.i64Store8],
        [Op.i32Load16U, Op.i32Store16, Op.i64Store16],
        [Op.i32Load, Op.i32Store, Op.f32Store, Op.i64Store32],
        [Op.i64Load, Op.i64Store, Op.f64Store],
      ] as const
    ).flatMap(([load, store, ...others]) =>
      [store, ...others].map((op) => [op, { load, store }] as const),
    ),
  );
