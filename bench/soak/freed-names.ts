/** Whatever takes a name after a kill must not inherit the offer or the grant of what had it. */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "./finding.ts";
import { killAtEachStep } from "./run-until.ts";
import { operation, Site, type Command } from "./site.ts";

type Kind = "gene" | "agent";

const FILES: Record<Kind, Record<string, string | object>> = {
  gene: {
    "genes/one/index.ts": "export const express = () => 1;",
    "genes/one/phenotype.json": {
      domain: "soak",
      version: "1.0.0",
      inputSchema: {},
      outputSchema: {},
      env: ["SOAK_KEY"],
    },
  },
  agent: { "agents/one.json": { nodes: [], wires: [] } },
};

async function perform(
  site: Site,
  name: string,
  input: object,
): Promise<Record<string, unknown>> {
  // It is our own program's.
  return JSON.parse(await site.mustRun(operation(name, input))) as Record<
    string,
    unknown
  >;
}

/** False if something has the name. */
function addIfFree(site: Site, kind: Kind): boolean {
  const files = Object.entries(FILES[kind]);
  if (files.some(([path]) => existsSync(join(site.root, path)))) return false;
  for (const [path, contents] of files) site.write(path, contents);
  return true;
}

function settingsOf(site: Site): { tools: Record<string, string[]> } {
  // It is the soak's own.
  return JSON.parse(
    readFileSync(join(site.root, "rotifer.json"), "utf8"),
  ) as ReturnType<typeof settingsOf>;
}

async function rightsOf(site: Site, kind: Kind): Promise<string[]> {
  const { state } =
    kind === "gene" ? await perform(site, "grant.status", { gene: "one" }) : {};
  return [
    ...(settingsOf(site).tools[`${kind}s`]?.includes("one") ? ["offer"] : []),
    ...(state === "granted" ? ["grant"] : []),
  ];
}

async function furnish(site: Site, kind: Kind): Promise<void> {
  site.write("rotifer.json", { tools: { [`${kind}s`]: ["one"] } });
  addIfFree(site, kind);
  if (kind === "agent") return;
  const { fingerprint } = await perform(site, "grant.status", { gene: "one" });
  await perform(site, "grant.give", {
    gene: "one",
    fingerprint,
    trustEdits: true,
  });
  assert.deepEqual(await rightsOf(site, kind), ["offer", "grant"]);
}

const ONE = { gene: { gene: "one" }, agent: { name: "one" } };
const TO_FIRST = { gene: { name: "first" }, agent: { newName: "first" } };

const JOBS = {
  delete: (_, kind) => operation(`${kind}.delete`, ONE[kind]),
  rename: (_, kind) =>
    operation(`${kind}.rename`, { ...ONE[kind], ...TO_FIRST[kind] }),
  undelete: async (site, kind) =>
    operation(
      `${kind}.restore`,
      await perform(site, `${kind}.delete`, ONE[kind]),
    ),
} satisfies Record<
  string,
  (site: Site, kind: Kind) => Command | Promise<Command>
>;

/** The worst that a user can do before the work is finished: edit the file that it would change, or take the name. */
async function check(site: Site, kind: Kind, edits: boolean): Promise<void> {
  if (edits)
    site.write("rotifer.json", { ...settingsOf(site), author: "edited" });
  const wasFree = addIfFree(site, kind);
  await perform(site, "project.info", {});
  if (addIfFree(site, kind) || wasFree)
    assert.deepEqual(await rightsOf(site, kind), []);
}

export async function killAndTakeName(
  kind: Kind,
  job: keyof typeof JOBS,
  edits: boolean,
): Promise<Finding> {
  const site = new Site();
  try {
    await furnish(site, kind);
    const command = await JOBS[job](site, kind);
    const name = `the ${kind}'s ${job}${edits ? ", and rotifer.json edited" : ""}`;
    return await killAtEachStep(site, name, command, () =>
      check(site, kind, edits),
    );
  } finally {
    site.close();
  }
}

export async function* freedNames(): AsyncGenerator<Finding> {
  for (const kind of ["gene", "agent"] as const)
    for (const job of ["delete", "rename", "undelete"] as const)
      for (const edits of [false, true])
        yield await killAndTakeName(kind, job, edits);
}
