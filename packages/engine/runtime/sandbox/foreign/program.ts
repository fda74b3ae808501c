/** A module that we did not build. It gets a new instance for each call. */
import { messageOf } from "../../failure.ts";
import { readImports, readMemorySize } from "../../wasm/declarations.ts";
import { checkInterface, isWasiPreview2 } from "../../wasm/interface.ts";
import { meter, MeterExport } from "../../wasm/meter.ts";
import { badWasm } from "../../wasm/reader.ts";
import { splitSections } from "../../wasm/sections.ts";
import { Machine } from "../machine.ts";
import type { Program } from "../programs.ts";
import { callComponent, callDirect } from "./call-express.ts";
import { rotiferImports } from "./rotifer-imports.ts";
import { preview2Imports } from "./wasi-preview2.ts";

function compileMetered(metered: Uint8Array<ArrayBuffer>): WebAssembly.Module {
  try {
    return new WebAssembly.Module(metered);
  } catch (error) {
    return badWasm(`cannot be metered: ${messageOf(error)}`);
  }
}

export function foreignProgram(bytes: Uint8Array<ArrayBuffer>): Program {
  const sections = splitSections(bytes);
  const abi = checkInterface(sections);
  const metered = meter(bytes);
  const module = compileMetered(metered);
  const pages = readMemorySize(sections).minimum;
  const preview2 = readImports(sections).filter(({ module }) =>
    isWasiPreview2(module),
  );
  return {
    size: metered.length,
    sourceMap: () => undefined,
    machine: (limits) =>
      new Machine(module, pages, limits, (machine) => ({
        ...rotiferImports(machine),
        ...preview2Imports(machine, preview2),
      })),
    call(machine, io) {
      if (abi !== "command") io.useExpress();
      if (machine.has(MeterExport.start)) machine.call(MeterExport.start);
      if (abi === "command") return void machine.call("_start");
      if (machine.has("_initialize")) machine.call("_initialize");
      (abi === "direct" ? callDirect : callComponent)(machine, io);
    },
    tidy: () => undefined,
  };
}
