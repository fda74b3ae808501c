/** The work that is interrupted, and what must hold afterwards. */
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Standings } from "../../packages/engine/index.ts";
import { sha256 } from "../../packages/engine/runtime/sha256.ts";
import {
  operation,
  rotifer,
  type Command,
  type Files,
  type Site,
} from "./site.ts";

const CASES = 40;

function adder(amount: number): string {
  const padding = "// A file of several blocks.\n".repeat(400);
  return `${padding}export const express = ({ n }: { n: number }) => ({ n: n % ${amount} ? n + 1 : 0 });\n`;
}

function addGene(
  site: Site,
  name: string,
  amount: number,
  version = "1.0.0",
): void {
  const schema = { type: "object", properties: { n: { type: "number" } } };
  site.write(`genes/${name}/index.ts`, adder(amount));
  site.write(`genes/${name}/phenotype.json`, {
    domain: "soak",
    description: "Adds one.",
    version,
    inputSchema: schema,
    outputSchema: schema,
  });
}

/** Two ranked rivals. An agent calls one of them, which is also offered as a tool. */
export async function furnish(site: Site): Promise<void> {
  site.write("rotifer.json", { tools: { genes: ["one"] } });
  addGene(site, "one", 7);
  addGene(site, "two", 3);
  site.write("arena/soak.json", {
    testCases: Array.from({ length: CASES }, (_, n) => ({
      input: { n },
      expectedOutput: { n: n + 1 },
    })),
  });
  await site.mustRun(rotifer("agent", "create", "caller", "--genes", "one"));
  await site.mustRun(rotifer("arena", "run"));
  site.keep("furnished");
}

const REWRITE = operation("gene.write", {
  name: "one",
  source: adder(11),
  phenotype: { description: "Adds one, more often." },
  cases: [{ input: { n: 1 }, expectedOutput: { n: 2 } }],
});

function addPublishable(site: Site, version: string): Command {
  addGene(site, "shared", 1000, version);
  site.write("genes/shared/testsuite.json", {
    testCases: [{ input: { n: 1 }, expectedOutput: { n: 2 } }],
  });
  return rotifer("publish", "shared", "--skip-arena");
}

async function publish(site: Site, version: string): Promise<void> {
  await site.mustRun(addPublishable(site, version));
  rmSync(join(site.root, "genes/shared"), { recursive: true });
}

/** Each prepares a furnished site, and gives the command. */
const JOBS = {
  save(site) {
    const path = "genes/one/index.ts";
    const baseVersion = sha256(readFileSync(join(site.root, path)));
    return operation("file.write", { path, text: adder(13), baseVersion });
  },
  rewrite: () => REWRITE,
  rename: () => operation("gene.rename", { gene: "one", name: "first" }),
  delete: () => operation("gene.delete", { gene: "one" }),
  async undelete(site) {
    const deleted = await site.mustRun(
      operation("gene.delete", { gene: "one" }),
    );
    // It is our own program's.
    return operation("gene.restore", JSON.parse(deleted) as object);
  },
  async rollback(site) {
    await site.mustRun(REWRITE);
    return rotifer("rollback", "one");
  },
  import(site) {
    const rows = Array.from({ length: 300 }, (_, n) => ({
      input: { n: CASES + n },
      expectedOutput: { n: CASES + n + 1 },
    }));
    site.write("more.json", rows);
    return rotifer("suite", "import", "more.json", "--domain", "soak");
  },
  compile(site) {
    addGene(site, "one", 17);
    return rotifer("compile", "one");
  },
  arena(site) {
    rmSync(join(site.root, ".rotifer"), { recursive: true });
    addGene(site, "two", 19);
    return rotifer("arena", "run");
  },
  async install(site) {
    await publish(site, "1.0.0");
    return rotifer("install", "shared");
  },
  async upgrade(site) {
    await publish(site, "1.0.0");
    await publish(site, "2.0.0");
    await site.mustRun(rotifer("install", "shared@1.0.0"));
    return rotifer("install", "shared", "--force");
  },
} satisfies Record<string, (site: Site) => Command | Promise<Command>>;

export type JobName = keyof typeof JOBS;

// Object.keys forgets the type of the keys.
export const JOB_NAMES = Object.keys(JOBS) as JobName[];

interface State {
  files: Files;
  /** The files once the Arena has run, and its ranking. */
  settled: { files: Files; ranking: unknown };
}

export interface Rehearsal {
  command: Command;
  before: State;
  after: State;
}

async function settle(site: Site): Promise<State["settled"]> {
  const output = await site.mustRun(rotifer("arena", "run"));
  // It is our own program's.
  const { rankings, problems } = JSON.parse(output) as Standings;
  assert.deepEqual(problems, []);
  const ranking = rankings.map(({ geneName, rank, passed, status }) => [
    geneName,
    rank,
    passed,
    status,
  ]);
  return { files: site.files(), ranking };
}

/** Does a job undisturbed, with `run`, to learn its two sound ends. Its start is kept under its name. */
export async function rehearse(
  site: Site,
  name: JobName,
  run: (command: Command) => Promise<unknown> = (one) => site.mustRun(one),
): Promise<Rehearsal> {
  site.restore("furnished");
  const command = await JOBS[name](site);
  site.keep(name);
  const before = { files: site.files(), settled: await settle(site) };
  site.restore(name);
  await run(command);
  const after = { files: site.files(), settled: await settle(site) };
  return { command, before, after };
}

/** Throws unless an interrupted job has done no harm. */
export async function checkAftermath(
  site: Site,
  { command, before, after }: Rehearsal,
): Promise<void> {
  for (const [path, hash] of Object.entries(site.files())) {
    const isWhole = [before, after].some(({ files }) => files[path] === hash);
    assert.ok(isWhole, `${path} is torn, or should not be there`);
  }
  assert.deepEqual(site.damage(), []);
  const found = await settle(site);
  if (!isDeepStrictEqual(found, after.settled)) {
    assert.deepEqual(found, before.settled, "the job is half done");
    await site.mustRun(command);
    assert.deepEqual(await settle(site), after.settled);
  }
  assert.deepEqual(site.leftovers(), []);
}
