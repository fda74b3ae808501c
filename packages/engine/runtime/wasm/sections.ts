import { sha256 } from "../sha256.ts";
import { HEADER, Section, SECTION_ORDER } from "./format.ts";
import { badWasm, Reader } from "./reader.ts";
import { Writer } from "./writer.ts";

/** A module taken apart into its sections, which stay undecoded. */
export interface ModuleSections {
  known: Map<number, Uint8Array>;
  /** Payloads by name, in file order. */
  custom: Map<string, Uint8Array>;
}

export function splitSections(bytes: Uint8Array): ModuleSections {
  const reader = new Reader(bytes);
  if (Buffer.compare(reader.take(HEADER.length), HEADER) !== 0) {
    badWasm("does not start with the header of a core module");
  }
  const sections: ModuleSections = { known: new Map(), custom: new Map() };
  while (!reader.done) {
    const id = reader.byte();
    const contents = reader.sized();
    if (id === Section.custom) {
      const custom = new Reader(contents);
      sections.custom.set(custom.name(), custom.rest());
    } else if (SECTION_ORDER.includes(id) && !sections.known.has(id)) {
      sections.known.set(id, contents);
    } else if (id === Section.tag) {
      badWasm(
        "uses exception handling",
        "build it without: -fno-exceptions for C++, panic=abort for Rust",
      );
    } else {
      badWasm(`has a repeated or unsupported section (id ${id})`);
    }
  }
  return sections;
}

export function joinSections({
  known,
  custom,
}: ModuleSections): Uint8Array<ArrayBuffer> {
  const out = new Writer().bytes(HEADER);
  for (const id of SECTION_ORDER) {
    const contents = known.get(id);
    if (contents) out.byte(id).sized(contents);
  }
  for (const [name, payload] of custom) {
    const contents = new Writer().name(name).bytes(payload).finish();
    out.byte(Section.custom).sized(contents);
  }
  return out.finish();
}

/** The items of a section; none when the module lacks it. */
export function readSection<T>(
  sections: ModuleSections,
  id: number,
  readItem: (reader: Reader) => T,
): T[] {
  const contents = sections.known.get(id);
  return contents ? new Reader(contents).vector(readItem) : [];
}

/** Adds `count` items, already encoded, to the end of a section. Gives the place of the first. */
export function appendToSection(
  sections: ModuleSections,
  id: number,
  count: number,
  items: Writer,
): number {
  const old = new Reader(sections.known.get(id) ?? Uint8Array.of(0));
  const first = old.u32();
  const out = new Writer().u32(first + count).bytes(old.rest());
  sections.known.set(id, out.bytes(items.finish()).finish());
  return first;
}

/** Equal for modules that differ only in what their memory starts with. */
export function codeHash({ known }: ModuleSections): string {
  const parts = [...known]
    .filter(([id]) => id !== Section.memory && id !== Section.data)
    .flatMap(([id, contents]) => [`${id}:${contents.length}:`, contents]);
  return sha256(...parts);
}
