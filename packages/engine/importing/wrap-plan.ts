/** What a wrap would write. Nothing is written here. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ASSISTANT_MARK } from "../assistants/confine-imports.ts";
import { findEntry } from "../compiler/compile-source.ts";
import { inferredKeys } from "../inference/follow-types.ts";
import type { Inferred } from "../inference/jobs.ts";
import { askTypes } from "../inference/type-thread.ts";
import { starterFiles } from "../project/gene-folders.ts";
import {
  CARGO_FILE,
  geneDir,
  listFiles,
  listGenes,
  loadGene,
  MAIN_FILE,
  type Gene,
} from "../project/genes.ts";
import { setJsonKeys } from "../project/json-edits.ts";
import { formatJson } from "../project/json-files.ts";
import { JsonSchema } from "../project/json-values.ts";
import { Domain, GeneName } from "../project/names.ts";
import { resolveInside } from "../project/paths.ts";
import { Phenotype, PHENOTYPE_FILE, rivalKeys } from "../project/phenotype.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, fail, RotiferError } from "../runtime/failure.ts";
import type { JsonObject } from "../runtime/json.ts";
import {
  functionsOf,
  matchingFunction,
  namedFunction,
  noSuchExport,
  refTo,
  Source,
} from "./find-function.ts";
import { fitTo, type Schemas } from "./rival-fit.ts";
import { planRust } from "./rust/wrap-rust.ts";
import { PLAIN_INDEX, SHIM_FILE, shimSource } from "./shim.ts";

const INDEX_FILE = "index.ts";
/** A folder with one of these is a gene's code already, though not TypeScript. */
const OTHER_CODE =
  /^(gene(\.ir)?\.wasm|SKILL\.md|system-prompt\.md|Cargo\.toml|go\.mod|asconfig\.json|[^/]+\.(c|cc|cpp))$/;

export const WrapRequest = z.strictObject({
  name: GeneName,
  from: z
    .string()
    .regex(/^[^\0]+$/, "must name a file or a package")
    .optional()
    .describe(
      "`<file or package>#<export>`. Without it, the project's function that has the gene's name.",
    ),
  domain: Domain.optional(),
  fidelity: Phenotype.shape.fidelity
    .unwrap()
    .optional()
    .describe("Wrapped, for a new gene."),
  ownSchemas: z
    .boolean()
    .optional()
    .describe("Infer the schemas even where the domain has rivals."),
  input: z
    .unknown()
    .optional()
    .describe("For the first case. Without it, one is made up."),
});
export type WrapRequest = z.infer<typeof WrapRequest>;

export const WrapPlan = z.object({
  name: z.string(),
  dir: z.string(),
  kind: z
    .enum(["function", "scaffold", "existing"])
    .describe("existing: the folder has code, which stays as it is."),
  source: Source.nullable(),
  domain: z.string(),
  inputSchema: JsonSchema,
  outputSchema: JsonSchema,
  schemasFrom: z
    .enum(["types", "signature", "rival", "phenotype", "nothing"])
    .describe(
      "signature: those of a Rust function, which are not kept up with it.",
    ),
  rival: z.string().nullable().describe("The gene whose schemas it takes."),
  files: z
    .record(z.string(), z.string())
    .describe("The texts that are written, by path in the gene's folder."),
  adapt: z
    .array(z.string())
    .describe("Where the function does not fit those schemas: edit index.ts."),
  notes: z.array(z.string()),
});
export type WrapPlan = z.infer<typeof WrapPlan>;

/** The code that a gene gets, and the schemas of its types. */
interface Code extends Pick<WrapPlan, "kind" | "files" | "notes"> {
  source?: Source;
  description?: string;
  schemas?: Schemas;
  adapt?: string[];
}

interface Site {
  workspace: Workspace;
  dir: string;
  /** Schemas that the code must fit. */
  contract: Gene | undefined;
}

async function inferFrom(
  { workspace, dir }: Site,
  files: Record<string, string>,
  entry = `${dir}/${INDEX_FILE}`,
): Promise<Pick<Code, "notes"> & { schemas: Schemas }> {
  const { root } = workspace.project;
  const unsaved = Object.fromEntries(
    Object.entries(files).map(([name, text]) => [join(root, dir, name), text]),
  );
  const job = { root, entry, unsaved };
  const types = await askTypes("schemas", job, workspace.signal);
  const notes: string[] = [];
  const schemaOf = (found: Inferred): JsonObject => {
    if ("error" in found) {
      // The files that are still to be written are no place to send anyone.
      const { location, ...rest } = found.error;
      const isReal = location && !(join(root, location.file) in unsaved);
      throw new RotiferError(isReal ? found.error : rest);
    }
    notes.push(...found.notes);
    return found.schema;
  };
  const inputSchema = schemaOf(types.inputSchema);
  const outputSchema = schemaOf(types.outputSchema);
  return { schemas: { inputSchema, outputSchema }, notes };
}

async function functionCode(site: Site, source: Source): Promise<Code> {
  const { workspace, dir, contract } = site;
  if (source.module.endsWith(".rs")) {
    const code = await planRust(workspace, dir, source, contract?.phenotype);
    return { kind: "function", source, ...code };
  }
  const ref = refTo(workspace.project.root, dir, source);
  const { name, kind, module } = source;
  const callable = await askTypes(
    "describe",
    { ...ref, name },
    workspace.signal,
  );
  if (!callable || (kind === "file" && !callable.isTyped))
    noSuchExport(source, name, (await functionsOf(workspace, source)) ?? []);

  const isGuarded = workspace.caller === "mcp" && kind === "file";
  const shim =
    (isGuarded ? `${ASSISTANT_MARK}\n` : "") +
    shimSource(ref.specifier, name, callable);
  const files = { [INDEX_FILE]: PLAIN_INDEX, [SHIM_FILE]: shim };
  const { schemas, notes } = await inferFrom(site, files);
  if (!callable.isTyped) {
    notes.push(
      `${module} has no types, so the gene takes any list of args; for real schemas, install its @types package and wrap it again`,
    );
  }
  const fit = contract && fitTo(contract.phenotype, schemas);
  return {
    kind: "function",
    source,
    description: callable.description,
    schemas,
    files: { ...files, [INDEX_FILE]: fit?.index ?? PLAIN_INDEX },
    notes: [...notes, ...(fit?.notes ?? [])],
    adapt: fit?.misfits,
  };
}

async function scaffoldCode(site: Site, name: string): Promise<Code> {
  const { workspace, contract } = site;
  const starter = starterFiles(workspace.project, "general", contract);
  const files = { [INDEX_FILE]: String(starter[INDEX_FILE]) };
  return {
    kind: "scaffold",
    files,
    schemas: contract ? undefined : (await inferFrom(site, files)).schemas,
    notes: [
      `no exported function is named like ${name}, so index.ts is a start for you to fill in`,
    ],
  };
}

async function codeFor(
  site: Site,
  { name, from }: WrapRequest,
  present: string[],
): Promise<Code> {
  const { workspace, dir, contract } = site;
  const entry = findEntry(workspace.project.root, { dir });
  const hasCode = entry ?? present.find((file) => OTHER_CODE.test(file));
  if (hasCode && from !== undefined) {
    fail("already-exists", `${dir} has code already`, {
      hint: "nothing was written; choose another name",
    });
  }
  if (hasCode) {
    const kept: Code = { kind: "existing", files: {}, notes: [] };
    if (!entry || contract) return kept;
    try {
      return { ...kept, ...(await inferFrom(site, {}, entry)) };
    } catch (error) {
      // The code may well work, whatever its types say.
      const { message } = expectedFailure(error);
      return { ...kept, notes: [`its schemas are left open: ${message}`] };
    }
  }
  const source = await (from === undefined
    ? matchingFunction(workspace, name, dir)
    : namedFunction(workspace, name, from));
  const shim = source?.module.endsWith(".rs") ? MAIN_FILE : SHIM_FILE;
  if (source && present.includes(shim)) {
    fail("already-exists", `${dir}/${shim} already exists`, {
      hint: "nothing was written; rename that file, or choose another name",
    });
  }
  return source ? functionCode(site, source) : scaffoldCode(site, name);
}

export async function planWrap(
  workspace: Workspace,
  request: WrapRequest,
): Promise<WrapPlan> {
  const { project } = workspace;
  const { name, fidelity } = request;
  const dir = geneDir(project, name);
  const present = existsSync(resolveInside(project.root, dir))
    ? listFiles(project.root, dir).map((path) => path.slice(dir.length + 1))
    : [];
  const old = existsSync(join(project.root, dir, PHENOTYPE_FILE))
    ? loadGene(project, name)
    : undefined;
  const rival =
    old || request.ownSchemas
      ? undefined
      : listGenes(project).genes.find(
          ({ phenotype }) => phenotype.domain === request.domain,
        );
  const domain =
    request.domain ?? old?.phenotype.domain ?? project.defaultDomain;
  // A phenotype that follows its source sets no terms for it.
  const isOpen = old?.phenotype.inferred && !findEntry(project.root, { dir });
  const contract = isOpen ? undefined : (old ?? rival);
  const code = await codeFor({ workspace, dir, contract }, request, present);

  const open = { inputSchema: { type: "object" }, outputSchema: {} };
  const { inputSchema, outputSchema } =
    contract?.phenotype ?? code.schemas ?? open;
  const schemas = { inputSchema, outputSchema };
  const isOwn = !contract && code.schemas !== undefined;
  const isInferred = isOwn && !(CARGO_FILE in code.files);
  const phenotype = old
    ? setJsonKeys(old.phenotypeSource.text, {
        ...(domain !== old.phenotype.domain && { domain }),
        ...(fidelity && fidelity !== old.phenotype.fidelity && { fidelity }),
      })
    : formatJson({
        domain,
        description: code.description ?? "",
        version: "0.1.0",
        author: project.author,
        fidelity: fidelity ?? "Wrapped",
        ...(fidelity === "Hybrid" && { network: { allowedDomains: [] } }),
        ...(isInferred ? inferredKeys(schemas) : schemas),
        ...(rival && rivalKeys(rival.phenotype)),
      });
  const isNew = phenotype !== old?.phenotypeSource.text;
  const given = rival ? "rival" : old ? "phenotype" : "nothing";
  return {
    name,
    dir,
    kind: code.kind,
    source: code.source ?? null,
    domain,
    ...schemas,
    schemasFrom: isInferred ? "types" : isOwn ? "signature" : given,
    rival: rival?.name ?? null,
    files: { ...code.files, ...(isNew && { [PHENOTYPE_FILE]: phenotype }) },
    adapt: code.adapt ?? [],
    notes: code.notes,
  };
}
