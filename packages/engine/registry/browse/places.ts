/** The three places where genes are looked for, and which of them a reference means. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { contentHashOf } from "../../assistants/gene-search.ts";
import { ORIGINS, SHIPPED_PREFIX } from "../../presentation/origins.ts";
import { shorten } from "../../presentation/preview.ts";
import {
  geneDir,
  listGenes,
  loadGene,
  type Gene,
} from "../../project/genes.ts";
import { PHENOTYPE_FILE } from "../../project/phenotype.ts";
import type { Project } from "../../project/project.ts";
import { shippedGenes, shippedProject } from "../../project/shipped-genes.ts";
import type { Workspace } from "../../project/workspace.ts";
import { Failure } from "../../runtime/failure-schema.ts";
import { expectedFailure, fail, RotiferError } from "../../runtime/failure.ts";
import { registryAddress } from "../address.ts";
import { RegistryClient, type RegistryContext } from "../client.ts";
import { resolveGene, type PublishedGene } from "../resolve.ts";

/** What is at hand does not wait longer than this for a silent registry. */
const PATIENCE_MS = 8000;

export const Origin = z.enum(ORIGINS);
export type Origin = z.infer<typeof Origin>;

export const Asked = z.object({
  registry: z
    .string()
    .describe('The address of the one in use, or "embedded".'),
  registryError: Failure.optional().describe("Why its part is missing."),
});
export type Asked = z.infer<typeof Asked>;

/** What an operation's context has that browsing needs. */
export interface Browser extends RegistryContext {
  hasProject: boolean;
  open(): Workspace;
}

export type Located =
  | { origin: "project"; gene: Gene; workspace: Workspace }
  | { origin: "shipped"; gene: Gene }
  | { origin: "registry"; row: PublishedGene; client: RegistryClient };

export function workspaceOf(browser: Browser): Workspace | undefined {
  return browser.hasProject ? browser.open() : undefined;
}

function hasGene(project: Project | undefined, name: string): boolean {
  return (
    project !== undefined &&
    !/[/\\\0]/.test(name) &&
    existsSync(join(project.root, geneDir(project, name), PHENOTYPE_FILE))
  );
}

/** Unless only they are wanted, those whose names the project has are left out. */
export function shippedFor(
  project: Project | undefined,
  only: Origin | undefined,
): Gene[] {
  if (only && only !== "shipped") return [];
  return listGenes(shippedProject()).genes.filter(
    ({ name }) => only || !hasGene(project, name),
  );
}

/** A registry that fails only leaves its part out, unless nothing else is wanted. */
export async function askRegistry<Found>(
  browser: Browser,
  only: Origin | undefined,
  ask: (client: RegistryClient) => Promise<Found>,
): Promise<Asked & { found?: Found }> {
  let registry = "The registry";
  try {
    const address = registryAddress(browser.user);
    registry = address.endpoint;
    if (only && only !== "registry") return { registry };
    const timeoutMs = Math.min(
      address.timeoutMs,
      only ? Infinity : PATIENCE_MS,
    );
    const client = new RegistryClient(browser, { ...address, timeoutMs });
    return { registry, found: await ask(client) };
  } catch (error) {
    if (only === "registry") throw error;
    if (only) return { registry };
    const registryError = expectedFailure(error);
    if (registryError.reason === "request-timeout")
      registryError.hint =
        "try again, or ask the registry alone, which waits longer";
    return { registry, registryError };
  }
}

function loadShipped(name: string): Extract<Located, { origin: "shipped" }> {
  const names = shippedGenes();
  if (!names.includes(name)) {
    fail(
      "not-found",
      `no gene named ${JSON.stringify(shorten(name, 100))} ships`,
      {
        hint: `those that do are ${names.join(", ")}`,
      },
    );
  }
  return { origin: "shipped", gene: loadGene(shippedProject(), name) };
}

function inProject(
  { project }: Workspace,
  reference: string,
): Gene | undefined {
  const byHash =
    /^[\da-f]{64}$/i.test(reference) &&
    listGenes(project).genes.find(
      (gene) => contentHashOf(gene) === reference.toLowerCase(),
    );
  if (byHash) return byHash;
  return hasGene(project, reference) ? loadGene(project, reference) : undefined;
}

/** A bare name is the registry's gene, and only if that has none the shipped one. */
export async function locateElsewhere(
  browser: Browser,
  reference: string,
): Promise<Exclude<Located, { origin: "project" }>> {
  if (reference.startsWith(SHIPPED_PREFIX))
    return loadShipped(reference.slice(SHIPPED_PREFIX.length));
  const ships = shippedGenes().includes(reference);
  try {
    const client = new RegistryClient(browser);
    return {
      origin: "registry",
      client,
      row: await resolveGene(client, reference),
    };
  } catch (error) {
    const found = expectedFailure(error);
    if (!ships) throw error;
    if (found.reason === "not-found") return loadShipped(reference);
    const hint = `${found.hint}; for the gene that ships, write ${SHIPPED_PREFIX}${reference}`;
    throw new RotiferError({ ...found, hint });
  }
}

/** A bare name, or a content hash, is first of all the project's gene. */
export async function locate(
  browser: Browser,
  reference: string,
): Promise<Located> {
  const workspace = workspaceOf(browser);
  const gene = workspace && inProject(workspace, reference);
  if (gene) return { origin: "project", gene, workspace };
  return locateElsewhere(browser, reference).catch((error: unknown) => {
    const found = expectedFailure(error);
    // To look at it does no harm, whatever a registry that cannot be asked may have.
    if (found.reason !== "ambiguous-gene" && shippedGenes().includes(reference))
      return loadShipped(reference);
    const isMissing =
      found.reason === "not-found" || found.reason === "bad-argument";
    if (!workspace || !isMissing || /[@:]/.test(reference)) throw error;
    return fail(
      "not-found",
      `there is no gene named ${JSON.stringify(shorten(reference, 120))} in this project, in the registry or among those that ship`,
      { hint: "search for it by some of its words" },
    );
  });
}
