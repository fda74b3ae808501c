/** What stands between a gene, which is a WASI command, and a host of components. */
import { RESET_EXPORT } from "./resettable.ts";

export const EXPRESS_TYPE = "func(input: string) -> result<string, string>";

/** Only what the adapter calls; a host may offer more of each interface. */
const WASI_PACKAGES = `
package wasi:io@0.2.0 {
  interface error { resource error; }
  interface poll { resource pollable { block: func(); } }
  interface streams {
    use error.{error};
    variant stream-error { last-operation-failed(error), closed }
    resource output-stream {
      blocking-write-and-flush: func(contents: list<u8>) -> result<_, stream-error>;
    }
  }
}
package wasi:cli@0.2.0 {
  interface stderr {
    use wasi:io/streams@0.2.0.{output-stream};
    get-stderr: func() -> output-stream;
  }
}
package wasi:clocks@0.2.0 {
  interface monotonic-clock {
    use wasi:io/poll@0.2.0.{pollable};
    now: func() -> u64;
    subscribe-duration: func(when: u64) -> pollable;
  }
  interface wall-clock {
    record datetime { seconds: u64, nanoseconds: u32 }
    now: func() -> datetime;
  }
}
package wasi:random@0.2.0 {
  interface random { get-random-u64: func() -> u64; }
}`;

export const WORLD = `package rotifer:gene;

world gene {
  import wasi:cli/stderr@0.2.0;
  import wasi:clocks/monotonic-clock@0.2.0;
  import wasi:clocks/wall-clock@0.2.0;
  import wasi:random/random@0.2.0;
  export express: ${EXPRESS_TYPE};
}
${WASI_PACKAGES}`;

/** An adapter may hold no data, so the start of a refusal is compared as numbers. */
const REFUSAL_START = Buffer.from('{"__rotifer_error":');
const IS_REFUSAL = [0, 8, REFUSAL_START.length - 8]
  .map(
    (offset) =>
      `(i32.and (i64.eq (i64.load offset=${offset} (global.get $output)) (i64.const ${REFUSAL_START.readBigInt64LE(offset)})))`,
  )
  .join("\n");

/** In the form that `jco new --adapt` takes. It relies on how glue.wat reads and writes. */
export const ADAPTER = `(module
  (import "env" "memory" (memory 0))
  (import "__main_module__" "_start" (func $start))
  (import "__main_module__" "rotifer_malloc" (func $malloc (param i32) (result i32)))
  (import "__main_module__" "${RESET_EXPORT}" (func $reset))
  (import "wasi:cli/stderr@0.2.0" "get-stderr" (func $stderr (result i32)))
  (import "wasi:io/streams@0.2.0" "[method]output-stream.blocking-write-and-flush"
    (func $write (param i32 i32 i32 i32)))
  (import "wasi:io/streams@0.2.0" "[resource-drop]output-stream" (func $drop_stream (param i32)))
  (import "wasi:io/poll@0.2.0" "[method]pollable.block" (func $block (param i32)))
  (import "wasi:io/poll@0.2.0" "[resource-drop]pollable" (func $drop_pollable (param i32)))
  (import "wasi:clocks/monotonic-clock@0.2.0" "now" (func $monotonic (result i64)))
  (import "wasi:clocks/monotonic-clock@0.2.0" "subscribe-duration" (func $timer (param i64) (result i32)))
  (import "wasi:clocks/wall-clock@0.2.0" "now" (func $wall_clock (param i32)))
  (import "wasi:random/random@0.2.0" "get-random-u64" (func $random (result i64)))

  ;; 16 bytes for results, above the glue's own cells and below its stack.
  (global $cell i32 (i32.const 192))
  (global $input (mut i32) (i32.const 0))
  (global $input_left (mut i32) (i32.const 0))
  (global $output (mut i32) (i32.const 0))
  (global $output_length (mut i32) (i32.const 0))
  ;; 1 once the gene has tried to report a failure, which it then logs. 2 once it has exited.
  (global $failing (mut i32) (i32.const 0))

  (func $least (param i32 i32) (result i32)
    (select (local.get 0) (local.get 1) (i32.lt_u (local.get 0) (local.get 1))))

  (func $allocate (param $size i32) (result i32)
    (if (i32.eqz (local.tee $size (call $malloc (i32.add (local.get $size) (i32.const 32)))))
      (then (unreachable)))
    (local.get $size))

  (func (export "cabi_export_realloc")
    (param $old i32) (param $old_size i32) (param $align i32) (param $size i32) (result i32)
    (local $new i32)
    (memory.copy (local.tee $new (call $allocate (local.get $size))) (local.get $old)
      (call $least (local.get $old_size) (local.get $size)))
    (local.get $new))

  (func (export "express") (param $input i32) (param $length i32) (result i32)
    (global.set $input (local.get $input))
    (global.set $input_left (local.get $length))
    (global.set $output_length (i32.const 0))
    (global.set $failing (i32.const 0))
    (call $start)
    (global.get $cell)
    (i32.ge_u (global.get $output_length) (i32.const ${REFUSAL_START.length}))
    ${IS_REFUSAL}
    (i32.or (i32.eq (global.get $failing) (i32.const 2)))
    (i32.store)
    (i32.store offset=4 (global.get $cell) (global.get $output))
    (i32.store offset=8 (global.get $cell) (global.get $output_length))
    (global.get $cell))

  ;; The host has copied the result, so the next call can start afresh.
  (func (export "cabi_post_express") (param i32) (call $reset))

  (func (export "fd_read") (param $fd i32) (param $iovec i32) (param i32) (param $out i32) (result i32)
    (local $length i32)
    (if (local.get $fd) (then (return (i32.const 8))))
    (local.set $length (call $least (global.get $input_left) (i32.load offset=4 (local.get $iovec))))
    (memory.copy (i32.load (local.get $iovec)) (global.get $input) (local.get $length))
    (global.set $input (i32.add (global.get $input) (local.get $length)))
    (global.set $input_left (i32.sub (global.get $input_left) (local.get $length)))
    (i32.store (local.get $out) (local.get $length))
    (i32.const 0))

  ;; Takes the first iovec, or as much of it as WASI lets one write carry.
  (func (export "fd_write") (param $fd i32) (param $iovec i32) (param i32) (param $out i32) (result i32)
    (local $at i32) (local $length i32) (local $stream i32)
    (local.set $at (i32.load (local.get $iovec)))
    (i32.store (local.get $out) (local.tee $length (i32.load offset=4 (local.get $iovec))))
    (if (i32.eq (global.get $failing) (i32.const 2)) (then (return (i32.const 0))))
    (if (i32.gt_u (local.get $fd) (i32.const 2))
      (then (global.set $failing (i32.const 1)) (return (i32.const 8))))
    (if (i32.or (i32.eq (local.get $fd) (i32.const 1)) (global.get $failing))
      (then
        (global.set $output (call $allocate (local.get $length)))
        (global.set $output_length (local.get $length))
        (memory.copy (global.get $output) (local.get $at) (local.get $length))
        (return (i32.const 0))))
    (i32.store (local.get $out) (local.tee $length (call $least (local.get $length) (i32.const 4096))))
    (call $write (local.tee $stream (call $stderr)) (local.get $at) (local.get $length) (global.get $cell))
    (call $drop_stream (local.get $stream))
    (i32.const 0))

  ;; Only _start exits, and it runs on harmlessly to its end.
  (func (export "proc_exit") (param i32) (global.set $failing (i32.const 2)))

  (func (export "clock_time_get") (param $id i32) (param i64) (param $out i32) (result i32)
    (i64.store (local.get $out)
      (if (result i64) (local.get $id)
        (then (call $monotonic))
        (else
          (call $wall_clock (global.get $cell))
          (i64.add (i64.mul (i64.load (global.get $cell)) (i64.const 1000000000))
            (i64.load32_u offset=8 (global.get $cell))))))
    (i32.const 0))

  (func (export "poll_oneoff") (param $subscription i32) (param i32 i32 i32) (result i32)
    (local $timer i32)
    (call $block (local.tee $timer (call $timer (i64.load offset=24 (local.get $subscription)))))
    (call $drop_pollable (local.get $timer))
    (i32.const 0))

  (func (export "random_get") (param $at i32) (param $left i32) (result i32)
    (local $length i32)
    (loop $more
      (i64.store (global.get $cell) (call $random))
      (memory.copy (local.get $at) (global.get $cell)
        (local.tee $length (call $least (local.get $left) (i32.const 8))))
      (local.set $at (i32.add (local.get $at) (local.get $length)))
      (br_if $more (local.tee $left (i32.sub (local.get $left) (local.get $length)))))
    (i32.const 0))

  ;; The C library imports these. 8 is EBADF.
  (func (export "fd_close") (param i32) (result i32) (i32.const 8))
  (func (export "fd_fdstat_get") (param i32 i32) (result i32) (i32.const 8))
  (func (export "fd_seek") (param i32 i64 i32 i32) (result i32) (i32.const 8)))`;
