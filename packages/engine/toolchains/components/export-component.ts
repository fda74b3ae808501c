import { readFileSync, writeFileSync } from "node:fs";
import { WASI_MODULE } from "../../runtime/wasm/interface.ts";
import { requireTool } from "../find-tool.ts";
import { askTool, inScratchFolder, type ToolPlace } from "../run-tool.ts";
import { ADAPTER, WORLD } from "./adapter.ts";
import { makeResettable } from "./resettable.ts";

/** A component that holds the very code which was tested and ranked. */
export function exportComponent(
  place: ToolPlace,
  artifact: Uint8Array,
): Promise<Uint8Array> {
  const tool = requireTool(place, "jco");
  const jco = (...args: string[]): Promise<string> =>
    askTool(place, tool, args, "update @bytecodealliance/jco");
  return inScratchFolder(async (pathOf) => {
    const write = (name: string, contents: string | Uint8Array): string => {
      writeFileSync(pathOf(name), contents);
      return pathOf(name);
    };
    const adapter = pathOf("adapter.wasm");
    const component = pathOf("component.wasm");
    const core = write("core.wasm", makeResettable(artifact));
    await jco("parse", write("adapter.wat", ADAPTER), "-o", adapter);
    await jco(
      "embed",
      adapter,
      "--wit",
      write("gene.wit", WORLD),
      "-o",
      adapter,
    );
    await jco(
      "new",
      core,
      "-o",
      component,
      "--adapt",
      `${WASI_MODULE}=${adapter}`,
    );
    return readFileSync(component);
  });
}
