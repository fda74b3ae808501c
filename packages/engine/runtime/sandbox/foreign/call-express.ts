/** The two ways of calling a module that exports `express`. */
import { fail, RotiferError } from "../../failure.ts";
import { asRefusal } from "../../json.ts";
import type { CallIo } from "../call-io.ts";
import type { Machine } from "../machine.ts";
import { explainCode } from "./result-codes.ts";

/** `result<string, string>` in memory: a tag, then a pointer and a length. */
const Result = { bytes: 12, pointer: 4, length: 8, ok: 0 } as const;

/** Rotifer's direct ABI: JSON in, and a pointer to NUL-terminated JSON out. */
export function callDirect(machine: Machine, io: CallIo): void {
  const { memory } = machine;
  const input = Buffer.from(io.setting.input);
  const canAllocate = machine.has("alloc");
  if (!canAllocate && input.length > memory.all.length) {
    fail("too-large", "the input is larger than the module's memory", {
      hint: "export alloc(length), which gives the address for the input",
    });
  }
  const address = canAllocate ? machine.call("alloc", input.length) : 0;
  if (canAllocate && address === 0) {
    // Writing there would wreck the module's own data, and give wrong answers.
    fail("trap", `alloc gave no address for ${input.length} bytes of input`, {
      hint: "let alloc grow the memory, and never return 0",
    });
  }
  memory.bytes(address, input.length).set(input);

  const result = machine.call("express", address, input.length);
  if (result < 0) throw new RotiferError(explainCode(result, io));
  const end = memory.all.indexOf(0, result);
  if (end === -1) {
    fail("invalid-output", "express returned no NUL-terminated text", {
      hint: "return the address of JSON text that a zero byte ends",
    });
  }
  io.addOutput(memory.bytes(result, end - result));
}

/** A component that we exported gives a gene's refusal whole. */
function toRefusal(message: string): string {
  try {
    if (asRefusal(JSON.parse(message))) return message;
  } catch {
    // Plain text, as most errors are.
  }
  return JSON.stringify({ __rotifer_error: { message } });
}

/** The canonical ABI, for `express: func(input: string) -> result<string, string>`. */
export function callComponent(machine: Machine, io: CallIo): void {
  const { memory } = machine;
  const input = Buffer.from(io.setting.input);
  const address = machine.call("cabi_realloc", 0, 0, 1, input.length);
  memory.bytes(address, input.length).set(input);

  const pointer = machine.call("express", address, input.length);
  const result = memory.view(pointer, Result.bytes);
  const text = memory.bytes(
    result.getUint32(Result.pointer, true),
    result.getUint32(Result.length, true),
  );
  io.addOutput(
    result.getUint8(0) === Result.ok
      ? text
      : Buffer.from(toRefusal(Buffer.from(text).toString())),
  );
}
