/**
 * Takes the core module out of a component. jco validates the component and
 * tells its type; the sandbox then plays the canonical ABI itself, so nothing
 * that jco generates ever runs, and a built gene has no need of it.
 */
import { writeFileSync } from "node:fs";
import { readExports } from "../../runtime/wasm/declarations.ts";
import { Section } from "../../runtime/wasm/format.ts";
import { COMPONENT_SECTION } from "../../runtime/wasm/interface.ts";
import { badWasm } from "../../runtime/wasm/reader.ts";
import {
  joinSections,
  splitSections,
  type ModuleSections,
} from "../../runtime/wasm/sections.ts";
import { requireTool } from "../find-tool.ts";
import { askTool, inScratchFolder, type ToolPlace } from "../run-tool.ts";
import { EXPRESS_TYPE } from "./adapter.ts";
import { readCoreModules } from "./component-file.ts";
import { RESET_EXPORT } from "./resettable.ts";

const EXPRESS = /^express: func\(%?[\w-]+: string\) -> result<string, string>$/;

function checkWorld(wit: string): void {
  const world = /^world [^]*?^\}/m.exec(wit)?.[0] ?? "";
  const exported = [...world.matchAll(/^ {2}export (.*?)[;{ ]*$/gm)].map(
    ([, item = ""]) => item,
  );
  if (exported.some((item) => EXPRESS.test(item))) return;
  badWasm(
    `is a component that exports ${exported.slice(0, 5).join("; ") || "nothing"}`,
    `its world must have \`export express: ${EXPRESS_TYPE};\``,
  );
}

function exporting(
  modules: readonly ModuleSections[],
  wanted: string,
): ModuleSections | undefined {
  return modules.find(
    (module) =>
      module.known.has(Section.memory) &&
      readExports(module).some(({ name }) => name === wanted),
  );
}

export async function importComponent(
  place: ToolPlace,
  component: Uint8Array,
): Promise<Uint8Array> {
  const modules = readCoreModules(component).map(splitSections);
  const jco = requireTool(place, "jco");
  const wit = await inScratchFolder((pathOf) => {
    const file = pathOf("component.wasm");
    writeFileSync(file, component);
    return askTool(place, jco, ["wit", file], "build the component again");
  });
  checkWorld(wit);

  // One that we exported holds the gene as the WASI command that it was.
  const command = exporting(modules, RESET_EXPORT);
  if (command) return joinSections(command);
  const main =
    exporting(modules, "express") ??
    badWasm(
      "is a component with no core module of its own that exports express",
      "give a single component as wit-bindgen or jco makes it, not one composed of several",
    );
  main.custom.set(COMPONENT_SECTION, new Uint8Array());
  return joinSections(main);
}
