/** Work that a kill may leave half done must be finished by the same command, given again. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "./finding.ts";
import { killAtEachStep } from "./run-until.ts";
import { operation, rotifer, Site, type Command } from "./site.ts";

const NAMES = ["one", "two", "three"];
const OPENAPI = ["--openapi", "api.json"];
const EXPORT = rotifer("export", "--genes", "echo", "--out", "server");

function addApi(site: Site): void {
  const responses = { 200: { description: "Done." } };
  site.write("rotifer.json", {});
  site.write("api.json", {
    openapi: "3.0.0",
    info: { title: "soak", version: "1" },
    servers: [{ url: "https://soak.example" }],
    paths: Object.fromEntries(
      NAMES.map((name) => [
        `/${name}`,
        { get: { operationId: name, responses } },
      ]),
    ),
  });
  const workflows = NAMES.map(
    (name) =>
      `WORKFLOW ${name}\nDESCRIPTION d\nSTEP call : api_call\nOPERATION ${name}\n`,
  );
  site.write("all.flow", `PROJECT p\nDESCRIPTION d\n${workflows.join("")}`);
}

async function addEcho(site: Site, answer: string): Promise<void> {
  site.write("rotifer.json", {});
  site.write(
    "genes/echo/index.ts",
    `export const express = () => "${answer}";`,
  );
  site.write("genes/echo/phenotype.json", {
    domain: "soak",
    version: "1.0.0",
    description: answer,
    inputSchema: {},
    outputSchema: {},
  });
  await site.mustRun(rotifer("compile", "echo"));
}

/** Each prepares an empty site, and gives the command. */
const JOBS = {
  init: () => rotifer("init", "--fidelity", "Hybrid"),
  init_gene(site) {
    site.write("rotifer.json", {});
    return operation("project.initWithGene", {
      parent: site.root,
      name: "new",
      genesis: false,
    });
  },
  async export(site) {
    await addEcho(site, "old");
    return EXPORT;
  },
  async "a second export"(site) {
    await addEcho(site, "old");
    await site.mustRun(EXPORT);
    await addEcho(site, "new");
    return EXPORT;
  },
  "api import"(site) {
    addApi(site);
    return rotifer("api", "import", "--all", ...OPENAPI);
  },
  "agent import"(site) {
    addApi(site);
    return rotifer("agent", "import", "all.flow", ...OPENAPI);
  },
} satisfies Record<string, (site: Site) => Command | Promise<Command>>;

type JobName = keyof typeof JOBS;

async function killAndRerun(name: JobName): Promise<Finding> {
  const site = new Site();
  try {
    const command = await JOBS[name](site);
    site.keep("start");
    await site.mustRun(command);
    const whole = site.files();
    site.restore("start");
    // All that is left then is an Arena run, which `kills` covers.
    const isDone = (): boolean => {
      const found = site.files();
      return Object.entries(whole).every(
        ([path, hash]) =>
          found[path] === hash || /(^|\/)genes\/.*\/gene\.ir\.wasm$/.test(path),
      );
    };
    const check = async (): Promise<void> => {
      // That one refuses a folder that is there, which must therefore be whole.
      const isMade = name === "init_gene" && existsSync(join(site.root, "new"));
      await site.mustRun(
        isMade ? rotifer("arena", "run", "--project", "new") : command,
      );
      assert.deepEqual(site.files(), whole);
      assert.deepEqual(site.damage(), []);
    };
    return await killAtEachStep(site, name, command, check, isDone);
  } finally {
    site.close();
  }
}

export async function* reruns(): AsyncGenerator<Finding> {
  // Object.keys forgets the type of the keys.
  for (const name of Object.keys(JOBS) as JobName[])
    yield await killAndRerun(name);
}
