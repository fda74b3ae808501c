import { assemble } from "../../wasm/wat.fixture.ts";

export const OUT = 8192;

/**
 * A module with the direct ABI and every import. In `body`, $in and $length are
 * the input. $number gives a result from a number, $json from n bytes at OUT, and
 * $quoted from n bytes at OUT + 1.
 */
export function directModule(body, extra = "") {
  return assemble(`(module
    (import "rotifer" "log" (func $log (param i32 i32 i32)))
    (import "rotifer" "readContext" (func $context (param i32 i32 i32 i32) (result i32)))
    (import "rotifer" "remainingBudget" (func $budget (result i64)))
    (import "rotifer" "logicalTimestamp" (func $time (result i64)))
    (import "rotifer.net" "fetch" (func $fetch (param i32 i32 i32 i32) (result i32)))
    (import "rotifer.kv" "put" (func $put (param i32 i32 i32 i32) (result i32)))
    (import "rotifer.kv" "get" (func $get (param i32 i32 i32 i32) (result i32)))
    (import "rotifer.kv" "del" (func $del (param i32 i32) (result i32)))
    (import "rotifer.env" "read" (func $env (param i32 i32 i32 i32) (result i32)))
    (memory (export "memory") 2)
    ${extra}
    (func $number (param $value i64) (result i32) (local $at i32)
      (local.set $at (i32.const 8000))
      (loop $digit
        (i32.store8 (local.tee $at (i32.sub (local.get $at) (i32.const 1)))
          (i32.add (i32.const 48) (i32.wrap_i64 (i64.rem_u (local.get $value) (i64.const 10)))))
        (br_if $digit (i64.ne (i64.const 0) (local.tee $value (i64.div_u (local.get $value) (i64.const 10))))))
      (local.get $at))
    (func $json (param $n i32) (result i32)
      (select (local.get $n) (i32.const ${OUT}) (i32.lt_s (local.get $n) (i32.const 0))))
    (func $quoted (param $n i32) (result i32)
      (i32.store8 (i32.const ${OUT}) (i32.const 34))
      (i32.store8 offset=${OUT + 1} (select (local.get $n) (i32.const 0) (i32.gt_s (local.get $n) (i32.const 0))) (i32.const 34))
      (call $json (local.get $n)))
    (func (export "express") (param $in i32) (param $length i32) (result i32) (local $n i32)
      ${body}))`);
}

/** The input, a JSON string, without its quotes. */
export const KEY = `(i32.add (local.get $in) (i32.const 1)) (i32.sub (local.get $length) (i32.const 2))`;
