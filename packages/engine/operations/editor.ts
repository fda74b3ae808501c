import { readFileSync } from "node:fs";
import { z } from "zod";
import { importedTypes, ImportedTypes } from "../editor/imported-types.ts";
import { installedPackages } from "../editor/installed-packages.ts";
import { editorSchemas, EditorSchemas } from "../editor/json-schemas.ts";
import { loadGene } from "../project/genes.ts";
import { resolveInside } from "../project/paths.ts";
import { assetPath } from "../runtime/assets.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { Path } from "./files.ts";
import { GeneRef } from "./genes.ts";
import { operation } from "./operation.ts";

const Declarations = z.array(z.object({ path: z.string(), text: z.string() }));

export const editorOperations = {
  "editor.types": operation({
    description:
      "Declarations of all that the sandbox has, the language included. They replace TypeScript's own libraries.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({ files: Declarations }),
    run: () => ({
      files: Declarations.parse(
        JSON.parse(readFileSync(assetPath("editor-types.json"), "utf8")),
      ),
    }),
  }),

  "editor.imports": operation({
    description:
      "The declarations and project files that some files import, as far as a gene may.",
    effect: "reads",
    input: z.strictObject({
      paths: z.array(Path),
      edits: z
        .array(z.object({ path: Path, text: z.string() }))
        .default([])
        .describe("Unsaved text, whose imports count in place of the file's."),
      unless: z.string().optional().describe("A version that the caller has."),
    }),
    output: z.object({ types: ImportedTypes.nullable() }),
    async run({ paths, edits, unless }, context) {
      const types = await importedTypes(
        context.open().project.root,
        paths,
        new Map(edits.map(({ path, text }) => [path, text])),
      );
      return { types: types.version === unless ? null : types };
    },
  }),

  "editor.packages": operation({
    description: "The installed npm packages that a folder's files can import.",
    effect: "reads",
    input: z.strictObject({ dir: Path }),
    output: z.object({ names: z.array(z.string()) }),
    run: ({ dir }, context) => ({
      names: installedPackages(resolveInside(context.open().project.root, dir)),
    }),
  }),

  "editor.schemas": operation({
    description:
      "JSON Schemas for a gene's input, output, phenotype and suites, safe to check without limits.",
    effect: "reads",
    input: z.strictObject({ gene: GeneRef }),
    output: EditorSchemas,
    run({ gene }, context) {
      const { project } = context.open();
      try {
        return editorSchemas(loadGene(project, gene).phenotype);
      } catch (error) {
        // A broken phenotype is the one that most needs completion.
        expectedFailure(error);
        return editorSchemas();
      }
    },
  }),
};
