/**
 * Reads the calls under way from QuickJS's own structures, running none of it.
 *
 * Its interrupt handler would need no offsets, but it counts jumps and calls
 * rather than work, and so blames the wrong functions. The offsets are those
 * of the one build of quickjs-wasi that we pin; the profile's tests fail if
 * they move.
 */

const RUNTIME_POINTER = 1_166_840;
const Runtime = { atoms: 568, currentFrame: 660 } as const;
const Frame = { caller: 0, function: 8 } as const;
const JsObject = { class: 10, properties: 16, bytecode: 24 } as const;
const Bytecode = { name: 20, file: 56, line: 60, column: 64 } as const;
const JsString = { length: 0, flags: 4, characters: 24 } as const;
/** A value is a pointer and then a tag. */
const Value = { tag: 4, bytes: 8 } as const;
const Tag = { object: -1, string: -7 } as const;

const NATIVE_CLASS = 12;
/** Plain, generator, async and async generator functions. */
const BYTECODE_CLASSES = new Set([13, 17, 55, 59]);
const WIDE_STRING = 0x8000_0000;
/** Set if the characters are another string's. */
const BORROWED_STRING = 0x3000_0000;

const MOST_FRAMES = 10_000;
const MOST_NAME_LENGTH = 100;

export interface GuestFunction {
  name: string;
  /** Where it starts. A function built into QuickJS has no script. */
  script?: { file: string; line: number; column: number };
}

export class StackReader {
  readonly #known = new Map<string, GuestFunction>();
  #memory: Buffer = Buffer.alloc(0);

  /** Outermost first. One function is always the same object. */
  read(memory: Buffer): GuestFunction[] {
    this.#memory = memory;
    const stack: GuestFunction[] = [];
    let frame = this.#word(this.#word(RUNTIME_POINTER) + Runtime.currentFrame);
    for (let depth = 0; frame !== 0 && depth < MOST_FRAMES; depth++) {
      const called = this.#functionAt(frame + Frame.function);
      if (called) stack.push(called);
      frame = this.#word(frame + Frame.caller);
    }
    return stack.reverse();
  }

  /** The memory is the gene's, so a pointer may lead anywhere. */
  #word(address: number): number {
    const isInside = address + 4 <= this.#memory.length;
    return isInside ? this.#memory.readUInt32LE(address) : 0;
  }

  #pointerIn(value: number, tag: number): number {
    return (this.#word(value + Value.tag) | 0) === tag ? this.#word(value) : 0;
  }

  #text(string: number): string {
    if (!string || this.#word(string + JsString.flags) & BORROWED_STRING)
      return "";
    const header = this.#word(string + JsString.length);
    const length = Math.min(header & ~WIDE_STRING, MOST_NAME_LENGTH);
    const start = string + JsString.characters;
    return header & WIDE_STRING
      ? this.#memory.toString("utf16le", start, start + 2 * length)
      : this.#memory.toString("latin1", start, start + length);
  }

  #atom(address: number): string {
    const atoms = this.#word(this.#word(RUNTIME_POINTER) + Runtime.atoms);
    return this.#text(this.#word(atoms + 4 * this.#word(address)));
  }

  /** A function's first properties are `length` and `name`. */
  #nameProperty(object: number): string {
    const second = this.#word(object + JsObject.properties) + Value.bytes;
    return this.#text(this.#pointerIn(second, Tag.string));
  }

  #remember(key: string, read: () => GuestFunction): GuestFunction {
    let found = this.#known.get(key);
    if (!found) this.#known.set(key, (found = read()));
    return found;
  }

  #functionAt(value: number): GuestFunction | undefined {
    const object = this.#pointerIn(value, Tag.object);
    if (!object) return undefined;
    const kind = this.#word(object + JsObject.class) & 0xffff;
    if (kind === NATIVE_CLASS) {
      const name = this.#nameProperty(object);
      return this.#remember(name, () => ({ name }));
    }
    if (!BYTECODE_CLASSES.has(kind)) return undefined;
    const code = this.#word(object + JsObject.bytecode);
    const line = this.#word(code + Bytecode.line);
    const column = this.#word(code + Bytecode.column);
    return this.#remember(`${code}:${line}:${column}`, () => ({
      name: this.#atom(code + Bytecode.name) || this.#nameProperty(object),
      script: { file: this.#atom(code + Bytecode.file), line, column },
    }));
  }
}
