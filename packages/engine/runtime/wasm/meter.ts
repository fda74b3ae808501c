import { messageOf } from "../failure.ts";
import {
  findExitPaths,
  findRecursive,
  isLeafLoop,
  makesCalls,
} from "./call-graph.ts";
import {
  readExports,
  readImports,
  readMemorySize,
  readParameterCounts,
  readSize,
  readValueType,
  writeExports,
  writeSize,
} from "./declarations.ts";
import { External, MUTABLE, Op, Section, Type } from "./format.ts";
import { readFunctionBody, type FunctionBody } from "./instructions.ts";
import type { MeterGlobals } from "./meter-code.ts";
import { meterFunction } from "./meter-function.ts";
import { badWasm, Reader } from "./reader.ts";
import { addSampling } from "./sampling.ts";
import {
  appendToSection,
  joinSections,
  readSection,
  splitSections,
  type ModuleSections,
} from "./sections.ts";
import { Writer } from "./writer.ts";

/** The module from which metered code imports `memory`. */
export const MEMORY_IMPORT = "rotifer:meter";

/** What metering adds to a module's exports. */
export const MeterExport = {
  /** A mutable i64: the fuel left. Below zero, the run is out of fuel. */
  fuel: "rotifer:fuel",
  /** A mutable i32: 1 once the memory has failed to grow. */
  growthFailed: "rotifer:growth-failed",
  /** The start function, if any, which must wait until there is fuel. */
  start: "rotifer:start",
} as const;

/** Tables take host memory that the memory cap does not cover. */
const MOST_TABLE_ELEMENTS = 1_000_000;

function validate(bytes: Uint8Array<ArrayBuffer>): void {
  if (WebAssembly.validate(bytes)) return;
  try {
    new WebAssembly.Module(bytes);
  } catch (error) {
    badWasm(`is not valid: ${messageOf(error)}`);
  }
}

/** With the memory imported, the host's `maximum` is the cap. */
function importMemory(sections: ModuleSections): void {
  readMemorySize(sections);
  sections.known.delete(Section.memory);
  const entry = new Writer().name(MEMORY_IMPORT).name("memory");
  writeSize(entry.byte(External.memory), { minimum: 0 });
  appendToSection(sections, Section.import, 1, entry);
}

function capTables(sections: ModuleSections): void {
  const tables = readSection(sections, Section.table, (reader) => ({
    type: readValueType(reader),
    ...readSize(reader),
  }));
  const cap = Math.floor(MOST_TABLE_ELEMENTS / tables.length);
  const out = new Writer();
  out.vector(tables, ({ type, minimum, maximum = cap }) => {
    if (minimum > cap) badWasm(`has a table of more than ${cap} elements`);
    writeSize(out.byte(type), { minimum, maximum: Math.min(maximum, cap) });
  });
  sections.known.set(Section.table, out.finish());
}

function addMeterGlobals(sections: ModuleSections): MeterGlobals {
  const added = new Writer();
  added.byte(Type.i64).byte(MUTABLE).byte(Op.i64Const).s32(0).byte(Op.end);
  added.byte(Type.i32).byte(MUTABLE).byte(Op.i32Const).s32(0).byte(Op.end);
  const fuel = appendToSection(sections, Section.global, 2, added);
  return { fuel, growthFailed: fuel + 1 };
}

function exportMeter(sections: ModuleSections, globals: MeterGlobals): void {
  const ours: readonly string[] = Object.values(MeterExport);
  const exports = readExports(sections).filter(
    ({ name }) => !ours.includes(name),
  );
  for (const global of ["fuel", "growthFailed"] as const) {
    const index = globals[global];
    exports.push({ name: MeterExport[global], kind: External.global, index });
  }
  const start = sections.known.get(Section.start);
  if (start) {
    const index = new Reader(start).u32();
    exports.push({ name: MeterExport.start, kind: External.function, index });
    sections.known.delete(Section.start);
  }
  writeExports(sections, exports);
}

export interface MeterOptions {
  /** Its code is known: only its entry exits, and its calls fan out within bounds. */
  isOurEngine?: boolean;
  isSampled?: boolean;
}

/** Makes `bodies` the module's code, counting fuel, and imports its memory. */
export function addMeter(
  sections: ModuleSections,
  bodies: readonly FunctionBody[],
  { isOurEngine = false, isSampled = false }: MeterOptions,
): void {
  const imports = readImports(sections);
  const mayExit = findExitPaths(imports, bodies, isOurEngine);
  // Unbounded work needs a loop or a call, so those are where we check.
  // Samples are taken at the checks, so a profile wants them all.
  const checked = new Set(
    isOurEngine && !isSampled
      ? findRecursive(imports.length, bodies)
      : bodies.filter(makesCalls),
  );
  const parameterCounts = readParameterCounts(sections);
  const globals = addMeterGlobals(sections);
  if (isSampled) globals.sampling = addSampling(sections);

  const code = new Writer().u32(bodies.length);
  bodies.forEach((body, place) => {
    code.sized(
      meterFunction(body, {
        globals,
        mayExit,
        parameterCount: parameterCounts[place] ?? 0,
        checksOnEntry: checked.has(body),
        holdsCounter: isOurEngine && !isSampled && isLeafLoop(body),
      }),
    );
  });
  sections.known.set(Section.code, code.finish());
  sections.custom.clear();
  importMemory(sections);
  capTables(sections);
  exportMeter(sections, globals);
}

/**
 * Rewrites a module so that it counts fuel and imports its memory.
 *
 * It is validated first: that is what keeps its code from naming the globals
 * and locals that we add after its own.
 */
export function meter(
  bytes: Uint8Array<ArrayBuffer>,
  options: MeterOptions = {},
): Uint8Array<ArrayBuffer> {
  const sections = splitSections(bytes);
  validate(bytes);
  const bodies = readSection(sections, Section.code, (reader) =>
    readFunctionBody(reader.sized()),
  );
  addMeter(sections, bodies, options);
  return joinSections(sections);
}
