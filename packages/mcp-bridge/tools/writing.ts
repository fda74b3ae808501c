/** The tools with which an assistant that has no file access makes genes. */
import { catalogue, fail } from "@rotifer/engine";
import { z } from "zod";
import { Offset, PAGE_CHARACTERS, partOf, TextPart } from "../paging.ts";
import { Diagnostic, toDiagnostic } from "../results.ts";
import { tool } from "../tool.ts";
import {
  Fidelity,
  Finding,
  GeneName,
  Snapshot,
  Standing,
  Tests,
  toStanding,
  toTests,
} from "./shapes.ts";

const MOST_LISTED = 20;

/** What a model most needs comes first, in case the rest does not fit. */
const FIRST_FILES = ["index.ts", "index.js", "phenotype.json"];

export const readGene = tool({
  name: "read_gene",
  title: "Read a gene",
  description:
    "The text of a gene's files: source, phenotype and cases. For a file whose next_offset is not null, call again with file and offset.",
  uses: ["gene.read"],
  input: {
    gene_name: GeneName,
    file: z.string().optional().describe("Only this file."),
    offset: Offset,
  },
  output: {
    name: z.string(),
    revision: z
      .string()
      .describe("Give it to write_gene, so that you overwrite nobody's edit."),
    files: z.array(TextPart.extend({ path: z.string() })),
  },
  async run({ gene_name: name, file, offset }, { perform }) {
    const { files, revision } = await perform("gene.read", { gene: name });
    const wanted = files
      .filter(({ path }) => file === undefined || path === file)
      .sort(
        (one, other) =>
          Number(FIRST_FILES.includes(other.path)) -
          Number(FIRST_FILES.includes(one.path)),
      );
    if (wanted.length === 0 || (offset > 0 && file === undefined)) {
      fail("bad-argument", `file must be one of the files of ${name}`, {
        hint: "call without file and offset to see them",
      });
    }
    let room = PAGE_CHARACTERS;
    const parts = wanted.map(({ path, text }) => {
      const part = partOf(text, offset, Math.max(room, 0));
      room -= part.text.length;
      return { path, ...part };
    });
    return { name, revision, files: parts };
  },
});

const { source, cases, files, revision, phenotype } =
  catalogue["gene.write"].input.shape;

export const writeGene = tool({
  name: "write_gene",
  title: "Write a gene",
  description:
    "Make or change a gene, then compile, test and rank it. The source is TypeScript that exports `function express(input)`, which returns JSON and may be async. It can import npm packages and the gene's own files. Whatever you leave out is kept, and rollback_gene undoes the write. To improve on a gene, write a rival: a new name with the same phenotype.domain.",
  uses: ["gene.write"],
  replaces: true,
  input: {
    gene_name: z.string().describe("Lower case, such as slug-fast."),
    source,
    phenotype: phenotype.describe(
      "Keys to set; null removes one. Give a new gene a domain (such as text.slug) and a description. Left out, inputSchema and outputSchema are its rivals', or else follow the types and JSDoc of express. To use fetch, declare network: {allowedDomains: [host]}, which the user must then grant.",
    ),
    cases,
    files,
    revision,
  },
  output: {
    success: z
      .boolean()
      .describe(
        "Whether it compiles and passes every test. It is saved either way.",
      ),
    name: z.string(),
    created: z.boolean(),
    changed: z.array(z.string()),
    revision: z.string(),
    snapshot: Snapshot.nullable(),
    diagnostics: z.array(Diagnostic),
    notes: z.array(z.string()),
    findings: z
      .array(Finding)
      .describe(`Unsafe calls, which lower V(g): the first ${MOST_LISTED}.`),
    tests: Tests.nullable().describe(
      "Its results are the failures; test_gene gives further pages.",
    ),
    standing: Standing.nullable(),
  },
  async run({ gene_name: name, project_root: _root, ...edit }, { perform }) {
    const written = await perform("gene.write", { name, ...edit });
    const { tests, standings } = written;
    return {
      ...written,
      success: tests?.failed === 0,
      diagnostics: written.diagnostics.slice(0, MOST_LISTED).map(toDiagnostic),
      findings: written.findings.slice(0, MOST_LISTED),
      tests: tests && toTests(tests, { page: 1, per_page: MOST_LISTED }),
      standing: standings && toStanding(name, standings),
    };
  },
});

export const rollbackGene = tool({
  name: "rollback_gene",
  title: "Roll a gene back",
  description:
    "Put back the copy of a gene from before it was last replaced. With no name, list the genes that have one.",
  uses: ["gene.rollback"],
  replaces: true,
  input: { gene_name: GeneName.optional() },
  output: {
    restored: Snapshot.omit({ replacedBy: true })
      .extend({ restoredTo: z.string() })
      .nullable(),
    available: z.array(Snapshot).describe("The newest 100."),
  },
  async run({ gene_name: gene }, { perform }) {
    const { restored, available } = await perform("gene.rollback", { gene });
    return { restored, available: available.slice(0, 100) };
  },
});

export const compileGene = tool({
  name: "compile_gene",
  title: "Compile a gene",
  description:
    "Compile a gene to WebAssembly. Running, testing and writing do this by themselves.",
  uses: ["gene.compile", "gene.check"],
  replaces: true,
  input: {
    gene_name: GeneName,
    wasm_path: z
      .string()
      .optional()
      .describe(
        "A module or component to use as its code. rollback_gene undoes that.",
      ),
    check: z
      .boolean()
      .default(false)
      .describe("Only find whether it compiles, and write nothing."),
    lang: z
      .enum(["ts", "rust", "wasm"])
      .optional()
      .describe("Refuse it unless this is what it is made from."),
    target: z
      .enum(["gene", "component"])
      .optional()
      .describe("component also exports a pure gene as one."),
    engine: z.enum(["quickjs", "javy"]).optional(),
  },
  output: {
    success: z.literal(true),
    geneName: z.string(),
    ...catalogue["gene.compile"].output
      .pick({
        path: true,
        size: true,
        sha256: true,
        irHash: true,
        packages: true,
        component: true,
      })
      .partial().shape,
  },
  async run(
    { gene_name: gene, wasm_path, check, ...request },
    { perform, places },
  ) {
    const { lang, target, engine } = request;
    if (check && (wasm_path ?? target ?? engine) !== undefined) {
      fail(
        "bad-argument",
        "check goes with none of wasm_path, target and engine",
        {
          hint: "leave one of them out",
        },
      );
    }
    if (check) {
      const found = await perform("gene.check", { gene });
      if (lang && lang !== found.lang) {
        fail(
          "bad-argument",
          `${gene} is made from ${found.lang}, not ${lang}`,
          { hint: "leave lang out, or give wasm_path" },
        );
      }
      return { success: true as const, geneName: gene };
    }
    const wasm =
      wasm_path === undefined ? undefined : await places.path(wasm_path);
    return {
      success: true as const,
      ...(await perform("gene.compile", { gene, wasm, ...request })),
    };
  },
});

export const initGene = tool({
  name: "init_gene",
  title: "Start a project",
  description:
    "Make a separate project, in a new folder under project_root, with a starter gene. To add a gene to the project that you have, use write_gene.",
  uses: ["project.initWithGene"],
  input: {
    gene_name: z.string().describe("The name of the folder, and of the gene."),
    fidelity: Fidelity.default("Wrapped"),
    domain: z.string().default("general"),
    no_genesis: z
      .boolean()
      .default(false)
      .describe("Leave out the genes that ship."),
  },
  output: {
    success: z.literal(true),
    projectRoot: z
      .string()
      .describe("Give this as project_root to work in it."),
    genes: z.array(z.string()),
  },
  async run(
    { gene_name: name, fidelity, domain, no_genesis },
    { perform, places },
  ) {
    const parent = await places.parentOfNewProject();
    const { root, genes } = await perform("project.initWithGene", {
      parent,
      name,
      domain,
      fidelity,
      genesis: !no_genesis,
    });
    return { success: true as const, projectRoot: root, genes };
  },
});
