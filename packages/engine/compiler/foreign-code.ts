/** Takes in code that another toolchain builds: a module, a component or a crate. */
import { join } from "node:path";
import { MODULE_FILE, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, RotiferError } from "../runtime/failure.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import { toArtifact } from "../runtime/sandbox/call-gene.ts";
import { joinSections, splitSections } from "../runtime/wasm/sections.ts";
import { isComponent } from "../toolchains/components/component-file.ts";
import { importComponent } from "../toolchains/components/import-component.ts";
import { buildCrate } from "../toolchains/rust/cargo.ts";
import { trustFile } from "../toolchains/trust.ts";
import { CRATE_SECTION } from "./language.ts";
import type { BundledFile } from "./source-reader.ts";
import { stamp, type Stamp } from "./stamps.ts";

/** The core module that the sandbox will run. Fails, naming the file, if there is none. */
export async function admitModule(
  workspace: Workspace,
  name: string,
  bytes: Uint8Array,
): Promise<Uint8Array> {
  const { pool, signal } = workspace;
  try {
    const module = isComponent(bytes)
      ? await importComponent(workspace, bytes)
      : bytes;
    await pool.submit(
      { type: "inspect", artifact: toArtifact(module) },
      { signal },
    );
    return module;
  } catch (error) {
    const found = expectedFailure(error);
    throw new RotiferError({
      ...found,
      message: `in ${name}, ${found.message}`,
    });
  }
}

/** Adds what the build depended on to `stamps` and `files`, even if it fails. */
export async function compileCrate(
  workspace: Workspace,
  gene: Gene,
  { stamps, files }: { stamps: Stamp[]; files: BundledFile[] },
): Promise<Uint8Array> {
  const { root } = workspace.project;
  // A module that appears there would stand in for the crate.
  stamps.push(stamp("status", join(root, gene.dir, MODULE_FILE)));
  try {
    const module = await buildCrate(workspace, gene, (source) => {
      const [, path] = source;
      const name = pathWithin(root, path);
      stamps.push(source);
      if (name) files.push({ name, path });
    });
    const sections = splitSections(
      await admitModule(workspace, `the crate ${gene.dir}`, module),
    );
    sections.custom.set(CRATE_SECTION, new Uint8Array());
    return joinSections(sections);
  } catch (error) {
    // So that "not trusted" is not shown once the project is.
    stamps.push(stamp("status", trustFile(workspace)));
    throw error;
  }
}
