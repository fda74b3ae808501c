import { Bounds, External, Section, Type } from "./format.ts";
import { badWasm, type Reader } from "./reader.ts";
import { readSection, type ModuleSections } from "./sections.ts";
import { Writer } from "./writer.ts";

export interface Size {
  minimum: number;
  maximum?: number;
}

export interface Import {
  module: string;
  name: string;
  /** The index of its type. */
  type: number;
}

export interface FunctionType {
  parameters: number[];
  results: number[];
}

const TYPE_NAMES = new Map<number, string>(
  Object.entries(Type).map(([name, type]) => [type, name]),
);

export interface Export {
  name: string;
  kind: number;
  index: number;
}

const VALUE_TYPES: readonly number[] = [
  Type.i32,
  Type.i64,
  Type.f32,
  Type.f64,
  Type.v128,
  Type.funcref,
  Type.externref,
];

export function readValueType(reader: Reader): number {
  const type = reader.byte();
  if (VALUE_TYPES.includes(type)) return type;
  return badWasm("uses garbage-collected or typed references");
}

export function readSize(reader: Reader): Size {
  switch (reader.byte()) {
    case Bounds.minimum:
      return { minimum: reader.u32() };
    case Bounds.minimumAndMaximum:
      return { minimum: reader.u32(), maximum: reader.u32() };
    default:
      return badWasm("uses shared or 64-bit memory");
  }
}

export function writeSize(out: Writer, { minimum, maximum }: Size): Writer {
  return maximum === undefined
    ? out.byte(Bounds.minimum).u32(minimum)
    : out.byte(Bounds.minimumAndMaximum).u32(minimum).u32(maximum);
}

function readTypes(sections: ModuleSections): FunctionType[] {
  return readSection(sections, Section.type, (reader) => {
    if (reader.byte() !== Type.function)
      badWasm("uses garbage-collected types");
    return {
      parameters: reader.vector(readValueType),
      results: reader.vector(readValueType),
    };
  });
}

/** The type of each function: the imported ones, then those that the module defines. */
export function readFunctionTypes(sections: ModuleSections): FunctionType[] {
  const types = readTypes(sections);
  return [
    ...readImports(sections).map(({ type }) => type),
    ...readSection(sections, Section.function, (reader) => reader.u32()),
  ].map((index) => types[index] ?? badWasm("names a missing type"));
}

/** The number of parameters of each function that the module defines. */
export function readParameterCounts(sections: ModuleSections): number[] {
  return readFunctionTypes(sections)
    .slice(readImports(sections).length)
    .map(({ parameters }) => parameters.length);
}

function nameTypes(types: readonly number[]): string {
  return types.map((type) => TYPE_NAMES.get(type)).join(", ");
}

/** By function index, such as "(i32, i32) -> i32". */
export function readSignatures(sections: ModuleSections): string[] {
  const known = new Map<FunctionType, string>();
  return readFunctionTypes(sections).map((type) => {
    const { parameters, results } = type;
    const signature =
      known.get(type) ??
      `(${nameTypes(parameters)})${results.length > 0 ? ` -> ${nameTypes(results)}` : ""}`;
    known.set(type, signature);
    return signature;
  });
}

/** A gene may import functions and nothing else. */
export function readImports(sections: ModuleSections): Import[] {
  return readSection(sections, Section.import, (reader) => {
    const found = { module: reader.name(), name: reader.name() };
    if (reader.byte() !== External.function) {
      badWasm(
        `imports ${found.module}.${found.name}, which is no function`,
        "link it statically and without threads, so that it has its own memory, tables and globals",
      );
    }
    return { ...found, type: reader.u32() };
  });
}

export function readExports(sections: ModuleSections): Export[] {
  return readSection(sections, Section.export, (reader) => ({
    name: reader.name(),
    kind: reader.byte(),
    index: reader.u32(),
  }));
}

export function writeExports(
  sections: ModuleSections,
  exports: readonly Export[],
): void {
  const out = new Writer();
  out.vector(exports, ({ name, kind, index }) =>
    out.name(name).byte(kind).u32(index),
  );
  sections.known.set(Section.export, out.finish());
}

/** The size, in pages, of the one memory that a gene must define. */
export function readMemorySize(sections: ModuleSections): Size {
  const [memory, ...others] = readSection(sections, Section.memory, readSize);
  if (!memory || others.length > 0) badWasm("must define exactly one memory");
  return memory;
}
