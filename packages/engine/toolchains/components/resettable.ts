/**
 * A host may call one instance of a component many times, while a gene starts
 * each call from its snapshot. This gives an artifact the means to restore
 * itself. A memory cannot shrink, so the code is shown a size that can.
 */
import { EngineExport, Stack } from "../../runtime/sandbox/engine.ts";
import {
  readExports,
  readSignatures,
  writeExports,
} from "../../runtime/wasm/declarations.ts";
import {
  External,
  MUTABLE,
  Op,
  PAGE_BYTES,
  PASSIVE_SEGMENT,
  Prefix,
  PREFIX_SCALE,
  Section,
  Type,
} from "../../runtime/wasm/format.ts";
import { readFunctionBody } from "../../runtime/wasm/instructions.ts";
import { readMemoryImage } from "../../runtime/wasm/memory-image.ts";
import { badWasm, Reader } from "../../runtime/wasm/reader.ts";
import {
  appendToSection,
  joinSections,
  readSection,
  splitSections,
  type ModuleSections,
} from "../../runtime/wasm/sections.ts";
import { Writer } from "../../runtime/wasm/writer.ts";

export const RESET_EXPORT = "rotifer_reset";

/** Index 0, as the immediate of an instruction on memory. */
const THE_MEMORY = 0;

/** The body of a function with no locals but its parameters. */
class Body extends Writer {
  constructor() {
    super();
    this.u32(0);
  }

  op(op: number, ...immediates: number[]): this {
    if (op < PREFIX_SCALE) this.byte(op);
    else this.byte(Prefix.misc).u32(op % PREFIX_SCALE);
    for (const immediate of immediates) this.u32(immediate);
    return this;
  }

  push(...values: number[]): this {
    for (const value of values) this.byte(Op.i32Const).s32(value);
    return this;
  }
}

/** `memory.grow`, which first uses the pages that an earlier call left. */
function growBody(size: number): Body {
  const body = new Body();
  const wanted = (): Body =>
    body.op(Op.globalGet, size).op(Op.localGet, 0).op(Op.i32Add);
  wanted().op(Op.memorySize, THE_MEMORY).op(Op.i32GtU).op(Op.if, Type.empty);
  wanted().op(Op.memorySize, THE_MEMORY).op(Op.i32Sub);
  body.op(Op.memoryGrow, THE_MEMORY).push(-1).op(Op.i32Eq);
  body.op(Op.if, Type.empty).op(Op.unreachable).op(Op.end).op(Op.end);
  body.op(Op.globalGet, size);
  return wanted().op(Op.globalSet, size).op(Op.end);
}

function countOf({ known }: ModuleSections, id: number): number {
  return new Reader(known.get(id) ?? Uint8Array.of(0)).u32();
}

function redirectSizes(
  sections: ModuleSections,
  { size, grow }: { size: number; grow: number },
): void {
  const code = new Writer();
  const bodies = readSection(sections, Section.code, (one) => one.sized());
  code.vector(bodies, (entry) => {
    const { locals, instructions } = readFunctionBody(entry);
    const body = new Writer();
    body.vector(locals, ({ count, type }) => body.u32(count).byte(type));
    for (const { op, bytes } of instructions) {
      if (op === Op.memorySize) body.byte(Op.globalGet).u32(size);
      else if (op === Op.memoryGrow) body.byte(Op.call).u32(grow);
      else body.bytes(bytes);
    }
    code.sized(body.finish());
  });
  sections.known.set(Section.code, code.finish());
}

/** For an artifact of our own engine, whose whole state is its memory and its stack pointer. */
export function makeResettable(artifact: Uint8Array): Uint8Array {
  const sections = splitSections(artifact);
  const { pages, bytes } = readMemoryImage(sections);
  const exports = readExports(sections);
  const stackPointer =
    exports.find(({ name }) => name === EngineExport.stackPointer) ??
    badWasm("was not built from TypeScript");
  const size = countOf(sections, Section.global);
  const grow = readSignatures(sections).length;
  const reset = grow + 1;
  redirectSizes(sections, { size, grow });

  // What lies between these two is the stack, which starts empty.
  const parts = [
    { address: 0, data: bytes.subarray(0, Stack.bottom) },
    { address: Stack.top, data: bytes.subarray(Stack.top) },
  ];
  const data = new Writer();
  data.vector(parts, (part) => data.u32(PASSIVE_SEGMENT).sized(part.data));
  sections.known.set(Section.data, data.finish());
  sections.known.set(Section.dataCount, Uint8Array.of(parts.length));

  const resetBody = new Body().push(0, 0).op(Op.globalGet, size);
  resetBody.push(PAGE_BYTES).op(Op.i32Mul).op(Op.memoryFill, THE_MEMORY);
  parts.forEach(({ address, data: { length } }, segment) =>
    resetBody.push(address, 0, length).op(Op.memoryInit, segment, THE_MEMORY),
  );
  resetBody.push(pages).op(Op.globalSet, size);
  resetBody.push(Stack.top).op(Op.globalSet, stackPointer.index).op(Op.end);

  const firstType = countOf(sections, Section.type);
  const types = new Writer()
    .bytes(Uint8Array.of(Type.function, 1, Type.i32, 1, Type.i32))
    .bytes(Uint8Array.of(Type.function, 0, 0));
  const functions = new Writer().u32(firstType).u32(firstType + 1);
  const code = new Writer().sized(growBody(size).finish());
  const global = new Writer().byte(Type.i32).byte(MUTABLE).byte(Op.i32Const);
  appendToSection(sections, Section.type, 2, types);
  appendToSection(sections, Section.function, 2, functions);
  appendToSection(sections, Section.code, 2, code.sized(resetBody.finish()));
  appendToSection(sections, Section.global, 1, global.s32(0).byte(Op.end));
  exports.push({ name: RESET_EXPORT, kind: External.function, index: reset });
  writeExports(sections, exports);
  sections.known.set(Section.start, new Writer().u32(reset).finish());
  sections.custom.clear();
  return joinSections(sections);
}
