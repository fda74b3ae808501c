/**
 * Lets metered code call the host whenever its fuel falls below a mark.
 *
 * The call goes through a table of its own, since importing a function would
 * renumber all the others. Like the rest of the meter, it costs no fuel.
 */
import { readExports, writeExports } from "./declarations.ts";
import { Bounds, External, MUTABLE, Op, Section, Type } from "./format.ts";
import {
  appendToSection,
  joinSections,
  type ModuleSections,
} from "./sections.ts";
import { Writer } from "./writer.ts";

export const SamplingExport = {
  /** A mutable i64. The host lowers it at each call. */
  mark: "rotifer:sample-mark",
  /** A table whose one element is the function to call. */
  table: "rotifer:sample-table",
} as const;

/** Indices of what sampling adds to a module. */
export interface Sampling {
  mark: number;
  table: number;
  type: number;
}

function appendProcedureType(sections: ModuleSections): number {
  const type = new Writer().byte(Type.function).u32(0).u32(0);
  return appendToSection(sections, Section.type, 1, type);
}

export function addSampling(sections: ModuleSections): Sampling {
  const global = new Writer().byte(Type.i64).byte(MUTABLE);
  global.byte(Op.i64Const).s32(0).byte(Op.end);
  const mark = appendToSection(sections, Section.global, 1, global);
  const oneFunction = new Writer().byte(Type.funcref);
  oneFunction.byte(Bounds.minimum).u32(1);
  const table = appendToSection(sections, Section.table, 1, oneFunction);
  writeExports(sections, [
    ...readExports(sections),
    { name: SamplingExport.mark, kind: External.global, index: mark },
    { name: SamplingExport.table, kind: External.table, index: table },
  ]);
  return { mark, table, type: appendProcedureType(sections) };
}

/** A table holds only functions that a module exports, so one passes it through. */
export function asTableElement(procedure: () => void): unknown {
  const sections: ModuleSections = { known: new Map(), custom: new Map() };
  const entry = new Writer().name("host").name("procedure");
  entry.byte(External.function).u32(appendProcedureType(sections));
  const index = appendToSection(sections, Section.import, 1, entry);
  writeExports(sections, [
    { name: "procedure", kind: External.function, index },
  ]);
  const module = new WebAssembly.Module(joinSections(sections));
  return new WebAssembly.Instance(module, { host: { procedure } }).exports
    .procedure;
}
