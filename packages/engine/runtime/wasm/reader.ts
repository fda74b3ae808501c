import { fail } from "../failure.ts";

export function badWasm(
  problem: string,
  hint = "build it again from its source; docs/reference/languages.md lists what the sandbox runs",
): never {
  return fail("bad-wasm", `the WebAssembly module ${problem}`, { hint });
}

/** A cursor over the bytes of a module. */
export class Reader {
  readonly bytes: Uint8Array;
  offset = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get done(): boolean {
    return this.offset >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.offset++] ?? badWasm("is cut short");
  }

  /** An unsigned LEB128 number. */
  u32(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 0x80) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /** Passes over a LEB128 number of any width, signed or not. */
  skipNumber(): void {
    while (this.byte() >= 0x80);
  }

  take(length: number): Uint8Array {
    const end = this.offset + length;
    if (!(end <= this.bytes.length)) badWasm("is cut short");
    const taken = this.bytes.subarray(this.offset, end);
    this.offset = end;
    return taken;
  }

  /** Bytes that are preceded by their length. */
  sized(): Uint8Array {
    return this.take(this.u32());
  }

  name(): string {
    return Buffer.from(this.sized()).toString();
  }

  rest(): Uint8Array {
    return this.take(this.bytes.length - this.offset);
  }

  vector<T>(readItem: (reader: Reader) => T): T[] {
    const items: T[] = [];
    for (let left = this.u32(); left > 0; left--) items.push(readItem(this));
    return items;
  }
}
