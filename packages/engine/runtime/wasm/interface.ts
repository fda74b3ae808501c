/** How a module from another toolchain is called, and what it may import. */
import {
  readExports,
  readImports,
  readSignatures,
  type Import,
} from "./declarations.ts";
import { External } from "./format.ts";
import { badWasm } from "./reader.ts";
import type { ModuleSections } from "./sections.ts";

export const WASI_MODULE = "wasi_snapshot_preview1";

/** Marks the core module of a component, whose `express` follows the canonical ABI. */
export const COMPONENT_SECTION = "workbench.component";

export type Abi = "command" | "direct" | "component";

/** Rotifer's own imports, with the type that each must have. */
export const ROTIFER_IMPORTS = {
  env: { log: "(i32, i32)" },
  rotifer: {
    log: "(i32, i32, i32)",
    readContext: "(i32, i32, i32, i32) -> i32",
    remainingBudget: "() -> i64",
    logicalTimestamp: "() -> i64",
  },
  "rotifer.net": { fetch: "(i32, i32, i32, i32) -> i32" },
  "rotifer.kv": {
    put: "(i32, i32, i32, i32) -> i32",
    get: "(i32, i32, i32, i32) -> i32",
    del: "(i32, i32) -> i32",
  },
  "rotifer.env": { read: "(i32, i32, i32, i32) -> i32" },
} as const;

const IMPORT_TYPES = new Map<string, string>(
  Object.entries(ROTIFER_IMPORTS).flatMap(([module, functions]) =>
    Object.entries<string>(functions).map(
      ([name, type]) => [`${module}.${name}`, type] as const,
    ),
  ),
);

const EXPORT_TYPES: Record<Abi, Record<string, string>> = {
  command: {},
  direct: { express: "(i32, i32) -> i32", alloc: "(i32) -> i32" },
  component: {
    express: "(i32, i32) -> i32",
    cabi_realloc: "(i32, i32, i32, i32) -> i32",
  },
};

/** By what an import's full name tells of how the module was built. */
const ADVICE: [RegExp, string][] = [
  [/^go(js)?\./, "build it with GOOS=wasip1, not GOOS=js"],
  [
    /wbindgen|^wbg\.|_bg\.js\./,
    "build it for wasm32-wasip1, without wasm-bindgen",
  ],
  [
    /^env\.(_*emscripten|invoke_|__syscall)/,
    "link it with -sSTANDALONE_WASM, or build it with the WASI SDK",
  ],
  [/^javy/, "build it with Javy's static linking, which is the default"],
  [/^wasi_unstable\./, "that is WASI preview 0; build it for preview 1"],
  [/^wasi\.thread/, "build it without threads"],
  [/^wasi:/, "give the whole component, not its core module"],
  [/^env\.abort$/, "build it with AssemblyScript's WASI shim"],
  [
    /^rotifer\.\w+Memory$/,
    "a gene keeps nothing between calls; pass what it needs in its input",
  ],
];

export function isWasiPreview2(module: string): boolean {
  return /^wasi:[\w-]+\/[\w-]+@0\.2\./.test(module);
}

function checkImport({ module, name }: Import, type: string, abi: Abi): void {
  if (module === WASI_MODULE) return;
  if (abi === "component" && isWasiPreview2(module)) return;
  const fullName = `${module}.${name}`;
  const wanted = IMPORT_TYPES.get(fullName);
  if (wanted === type) return;
  if (wanted) badWasm(`imports ${fullName} as ${type}, but it is ${wanted}`);
  badWasm(
    `imports ${fullName}, which the sandbox does not provide`,
    abi === "component"
      ? "a component may import WASI 0.2, and nothing else"
      : ADVICE.find(([pattern]) => pattern.test(fullName))?.[1],
  );
}

function abiOf(sections: ModuleSections, exported: Map<string, unknown>): Abi {
  if (sections.custom.has(COMPONENT_SECTION)) return "component";
  return exported.has("_start") ? "command" : "direct";
}

/** Fails, naming what is wrong, unless the sandbox can link and call the module. */
export function checkInterface(sections: ModuleSections): Abi {
  const signatures = readSignatures(sections);
  const exported = new Map(
    readExports(sections)
      .filter(({ kind }) => kind === External.function)
      .map(({ name, index }) => [name, signatures[index]]),
  );
  const abi = abiOf(sections, exported);
  readImports(sections).forEach((found, index) =>
    checkImport(found, signatures[index] ?? "", abi),
  );
  if (abi !== "command" && !exported.has("express")) {
    badWasm(
      "exports neither _start nor express",
      "build a WASI command, or export express(pointer, length); see docs/reference/languages.md",
    );
  }
  for (const [name, wanted] of Object.entries(EXPORT_TYPES[abi])) {
    const type = exported.get(name) ?? wanted;
    if (type !== wanted)
      badWasm(`exports ${name} as ${type}, but it must be ${wanted}`);
  }
  return abi;
}
