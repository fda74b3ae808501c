/** As much of the component binary format as it takes to find the code inside. */
import { HEADER } from "../../runtime/wasm/format.ts";
import { badWasm, Reader } from "../../runtime/wasm/reader.ts";

/** A core module's magic number, then another version and layer. */
const COMPONENT_HEADER = Uint8Array.of(...HEADER.subarray(0, 4), 0x0d, 0, 1, 0);

const Section = { coreModule: 1, canon: 8 } as const;
const Canon = { lift: 0, lower: 1, lastOfResources: 4 } as const;
const CanonOption = { utf8: 0, latin1: 2, postReturn: 5 } as const;

export function isComponent(bytes: Uint8Array): boolean {
  const start = bytes.subarray(0, COMPONENT_HEADER.length);
  return Buffer.compare(start, COMPONENT_HEADER) === 0;
}

function refuseAsync(): never {
  return badWasm(
    "is a component that uses async or threads",
    "build it for WASI 0.2, with a plain func",
  );
}

function checkOption(reader: Reader): void {
  const option = reader.byte();
  if (option === CanonOption.utf8) return;
  if (option <= CanonOption.latin1) {
    badWasm(
      "is a component whose strings are UTF-16",
      "build it with the string encoding utf8",
    );
  }
  if (option > CanonOption.postReturn) refuseAsync();
  reader.skipNumber();
}

/** How values cross into the core module is not in the component's WIT. */
function checkCanon(reader: Reader): void {
  const kind = reader.byte();
  if (kind > Canon.lastOfResources) refuseAsync();
  if (kind <= Canon.lower) {
    reader.byte();
    reader.skipNumber();
    reader.vector(checkOption);
  }
  if (kind !== Canon.lower) reader.skipNumber();
}

/** Those at the top of a component that calls them in a way that the sandbox can. */
export function readCoreModules(component: Uint8Array): Uint8Array[] {
  const reader = new Reader(component.subarray(COMPONENT_HEADER.length));
  const modules: Uint8Array[] = [];
  while (!reader.done) {
    const id = reader.byte();
    const contents = reader.sized();
    if (id === Section.coreModule) modules.push(contents);
    if (id === Section.canon) new Reader(contents).vector(checkCanon);
  }
  return modules;
}
