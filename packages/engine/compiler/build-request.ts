/** The ways of compiling that a user can ask for by name. */
import { basename, join } from "node:path";
import { z } from "zod";
import { declarationOf } from "../project/declared-access.ts";
import type { Gene } from "../project/genes.ts";
import { writeAtomically } from "../project/atomic-write.ts";
import { readBytes } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { assetManifest } from "../runtime/assets.ts";
import { reachesOut } from "../runtime/capabilities/access.ts";
import { fail } from "../runtime/failure.ts";
import { codeHash, splitSections } from "../runtime/wasm/sections.ts";
import { findSkill } from "../skills/bundle-skill.ts";
import { exportComponent } from "../toolchains/components/export-component.ts";
import { buildWithJavy } from "../toolchains/javy.ts";
import { placeFor } from "./artifact-files.ts";
import { lastBuild } from "./build-records.ts";
import {
  buildFromModule,
  buildFromSource,
  ensureBuilt,
  type Build,
} from "./build.ts";
import { bundleGene } from "./bundle.ts";
import { findEntry } from "./compile-source.ts";
import { isCrate, Language } from "./language.ts";
import { SourceReader } from "./source-reader.ts";

const COMPONENT_FILE = "gene.component.wasm";

export const BuildRequest = z.object({
  wasm: z
    .string()
    .optional()
    .describe("A module or a component to use as its code."),
  lang: Language.optional().describe(
    "Fail unless it is made from this. ts also sets aside a module that stands in for its source.",
  ),
  engine: z
    .enum(["quickjs", "javy"])
    .optional()
    .describe("javy builds with the user's Javy; quickjs goes back to ours."),
  target: z
    .enum(["gene", "component"])
    .optional()
    .describe(`component also writes ${COMPONENT_FILE}.`),
});
export type BuildRequest = z.infer<typeof BuildRequest>;

function checkTogether({ wasm, lang, engine, target }: BuildRequest): void {
  const clash = (one: string, other: string): never =>
    fail("bad-argument", `${one} does not go with ${other}`, {
      hint: "leave one of them out",
    });
  if (wasm !== undefined) {
    if (lang && lang !== "wasm") clash("a module", `lang ${lang}`);
    if (engine) clash("a module", `engine ${engine}`);
    if (target === "component") clash("a module", "target component");
  }
  if (engine && lang && lang !== "ts")
    clash(`engine ${engine}`, `lang ${lang}`);
  if (engine === "javy" && target === "component")
    clash("engine javy", "target component");
}

function checkLanguage(
  workspace: Workspace,
  gene: Gene,
  wanted: Language,
): void {
  const { root } = workspace.project;
  const compiled = isCrate(root, gene) ? "rust" : "wasm";
  const other = findSkill(root, gene) ? "skill" : compiled;
  const found = findEntry(root, gene) ? "ts" : other;
  const standsIn = lastBuild(workspace, gene)?.replacedSource !== undefined;
  if (found === wanted || (wanted === "wasm" && standsIn)) return;
  fail("bad-argument", `${gene.name} is made from ${found}, not ${wanted}`, {
    hint: {
      ts: "leave lang out, or add an index.ts",
      rust: "a Rust gene has a Cargo.toml, and no index.ts, SKILL.md, gene.wasm, or gene.ir.wasm from another tool",
      wasm: "leave lang out, or give it a module",
    }[wanted],
  });
}

function checkPure(workspace: Workspace, gene: Gene, what: string): void {
  if (!reachesOut(declarationOf(workspace, gene).access)) return;
  fail(
    "bad-argument",
    `${gene.name} declares hosts, variables or folders, which ${what} cannot reach`,
    { hint: "only a pure gene can be built that way" },
  );
}

function readModule(path: string): { name: string; bytes: Uint8Array } {
  const bytes =
    readBytes(path, path) ??
    fail("not-found", `there is no file ${path}`, { hint: "check the path" });
  return { name: basename(path), bytes };
}

async function buildJavy(workspace: Workspace, gene: Gene): Promise<Build> {
  const { root } = workspace.project;
  checkPure(workspace, gene, "a module built by Javy");
  const entry = findEntry(root, gene) ?? "";
  const { code } = await bundleGene(root, entry, new SourceReader(root));
  const bytes = await buildWithJavy(workspace, code);
  return buildFromModule(workspace, gene, { name: "Javy's output", bytes });
}

export function buildAsRequested(
  workspace: Workspace,
  gene: Gene,
  request: BuildRequest,
): Promise<Build> {
  checkTogether(request);
  const { wasm, engine, lang = engine && "ts" } = request;
  if (wasm !== undefined)
    return buildFromModule(workspace, gene, readModule(wasm));
  if (lang) checkLanguage(workspace, gene, lang);
  if (engine === "javy") return buildJavy(workspace, gene);
  return (lang === "ts" ? buildFromSource : ensureBuilt)(workspace, gene);
}

/** Gives the full path of the file that it wrote. */
export async function writeComponent(
  workspace: Workspace,
  gene: Gene,
  { artifact }: Build,
): Promise<string> {
  const { root } = workspace.project;
  checkPure(workspace, gene, "a component");
  if (codeHash(splitSections(artifact.bytes)) !== assetManifest().engineHash) {
    fail(
      "bad-argument",
      `${gene.name} is built by another toolchain, and only a TypeScript gene can be exported`,
      { hint: "let that toolchain make the component" },
    );
  }
  const component = await exportComponent(workspace, artifact.bytes);
  writeAtomically(placeFor(root, gene, COMPONENT_FILE), component);
  return join(root, gene.dir, COMPONENT_FILE);
}
