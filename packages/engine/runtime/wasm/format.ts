/** Names for the numbers of the WebAssembly binary format. */

export const HEADER = Uint8Array.of(0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
export const PAGE_BYTES = 65_536;

export const Section = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  global: 6,
  export: 7,
  start: 8,
  element: 9,
  code: 10,
  data: 11,
  dataCount: 12,
  tag: 13,
} as const;

/** The order in which sections must appear, which is not that of their ids. */
export const SECTION_ORDER: readonly number[] = [
  Section.type,
  Section.import,
  Section.function,
  Section.table,
  Section.memory,
  Section.global,
  Section.export,
  Section.start,
  Section.element,
  Section.dataCount,
  Section.code,
  Section.data,
];

export const External = {
  function: 0,
  table: 1,
  memory: 2,
  global: 3,
} as const;

export const Type = {
  i32: 0x7f,
  i64: 0x7e,
  f32: 0x7d,
  f64: 0x7c,
  v128: 0x7b,
  funcref: 0x70,
  externref: 0x6f,
  function: 0x60,
  /** The type of a block that takes and gives no values. */
  empty: 0x40,
} as const;

export const Bounds = { minimum: 0, minimumAndMaximum: 1 } as const;
export const MUTABLE = 1;
export const ACTIVE_SEGMENT = 0;
export const PASSIVE_SEGMENT = 1;

export const Prefix = { misc: 0xfc, simd: 0xfd, atomic: 0xfe } as const;

/** A prefixed opcode is the prefix times this, plus the number after it. */
export const PREFIX_SCALE = 0x10000;
const misc = (index: number): number => Prefix.misc * PREFIX_SCALE + index;
const simd = (index: number): number => Prefix.simd * PREFIX_SCALE + index;

export const Op = {
  unreachable: 0x00,
  nop: 0x01,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  returnCall: 0x12,
  returnCallIndirect: 0x13,
  drop: 0x1a,
  select: 0x1b,
  selectTyped: 0x1c,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  globalGet: 0x23,
  globalSet: 0x24,
  tableSet: 0x26,
  i32Load: 0x28,
  i64Store32: 0x3e,
  memorySize: 0x3f,
  memoryGrow: 0x40,
  i32Const: 0x41,
  i64Const: 0x42,
  f32Const: 0x43,
  f64Const: 0x44,
  i32Eqz: 0x45,
  i32Eq: 0x46,
  i32GtU: 0x4b,
  i64LtS: 0x53,
  i32Add: 0x6a,
  i32Sub: 0x6b,
  i32Mul: 0x6c,
  i64Sub: 0x7d,
  i64Shl: 0x86,
  i64ShrU: 0x88,
  i64ExtendI32U: 0xad,
  i64Extend32S: 0xc4,
  refNull: 0xd0,
  refIsNull: 0xd1,
  refFunc: 0xd2,

  i32TruncSatF32S: misc(0),
  i64TruncSatF64U: misc(7),
  memoryInit: misc(8),
  dataDrop: misc(9),
  memoryCopy: misc(10),
  memoryFill: misc(11),
  tableInit: misc(12),
  elemDrop: misc(13),
  tableCopy: misc(14),
  tableGrow: misc(15),
  tableSize: misc(16),
  tableFill: misc(17),

  v128Load: simd(0),
  v128Store: simd(11),
  v128Const: simd(12),
  i8x16Shuffle: simd(13),
  i8x16Swizzle: simd(14),
  f64x2Splat: simd(20),
  i8x16ExtractLaneS: simd(21),
  f64x2ReplaceLane: simd(34),
  i8x16Eq: simd(35),
  v128AnyTrue: simd(83),
  v128Load8Lane: simd(84),
  v128Store64Lane: simd(91),
  v128Load32Zero: simd(92),
  v128Load64Zero: simd(93),
  f32x4DemoteF64x2Zero: simd(94),
  f64x2ConvertLowI32x4U: simd(255),
} as const;
