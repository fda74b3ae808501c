import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { geneFor } from "../packages/engine/openapi/gene-files.ts";
import { loadApis } from "../packages/engine/openapi/load-apis.ts";
import { currentUser } from "../packages/engine/project/user.ts";
import { expectedFailure } from "../packages/engine/runtime/failure.ts";
import { listingOf } from "../packages/mcp-bridge/signature-shapes.ts";
import { ROOT } from "../scripts/programs.js";
import { start } from "./mcp-server.ts";
import { inScratchProject, type ScratchProject } from "./scratch-project.ts";
import { ms, sideBySide, type Figure, type Round } from "./timing.ts";

/** The package is too large to be installed with every checkout. */
const GITHUB =
  process.env.GITHUB_OPENAPI ??
  join(ROOT, "node_modules/@octokit/openapi/generated/api.github.com.json");

const AT_ISSUE = {
  owner: "params.owner",
  repo: "params.repo",
  issue_number: "params.issue",
};

/** Reads an issue, labels it and comments on it. */
const TRIAGE = [
  {
    id: "read",
    route: "GET /repos/{owner}/{repo}/issues/{issue_number}",
    map: AT_ISSUE,
  },
  {
    id: "label",
    route: "PATCH /repos/{owner}/{repo}/issues/{issue_number}",
    map: { ...AT_ISSUE, labels: "[params.label]" },
  },
  {
    id: "comment",
    route: "POST /repos/{owner}/{repo}/issues/{issue_number}/comments",
    map: {
      ...AT_ISSUE,
      body: "Filed {{steps.read.title}} under {{params.label}}.",
    },
  },
];

function sizeOf(tools: object[]): number {
  return Buffer.byteLength(JSON.stringify({ tools }));
}

/** Gives the server's script. */
async function exportChain(
  project: ScratchProject,
  name: string,
  steps: { id: string }[],
  description: string,
): Promise<string> {
  const nodes = [{ id: "input", kind: "input" }, ...steps];
  const wires = steps.map(({ id }, place) => ({
    from: nodes[place]?.id,
    to: id,
  }));
  project.write(
    `agents/${name}.json`,
    JSON.stringify({ description, nodes, wires }),
  );
  const { path } = await project.call("export.server", {
    out: `../${name}`,
    tools: [{ kind: "agent", name }],
  });
  return join(path, "server.js");
}

async function startUp(project: ScratchProject): Promise<Figure> {
  project.addGene("echo", "export const express = (input: unknown) => input;");
  const step = { id: "echo", kind: "gene", gene: "echo" };
  const script = await exportChain(
    project,
    "relay",
    [step],
    "Gives back its input.",
  );
  const starting =
    (...args: string[]): Round =>
    async () => {
      const { client, startMs } = await start(args, dirname(project.root));
      await client.close();
      return startMs;
    };
  const { exported, ours } = await sideBySide(
    {
      exported: starting(script),
      ours: starting(
        join(ROOT, "dist/cli/rotifer.js"),
        "mcp",
        "--project",
        project.root,
      ),
    },
    { warmUps: 2, rounds: 15 },
  );
  return {
    name: "Exported server, spawn to tools/list, of our own server's time",
    detail: `${ms(exported)} against ${ms(ours)}`,
    value: exported / ours,
    unit: "×",
    target: { atMost: 1 },
  };
}

async function listSizes(project: ScratchProject): Promise<Figure[]> {
  const user = currentUser(dirname(project.root));
  const { operations } = await loadApis(
    { user, caller: "cli", signal: undefined },
    [GITHUB],
    { name: "github" },
  );
  const genes = operations.flatMap((operation) => {
    try {
      return { ...geneFor(operation, user), summary: operation.summary };
    } catch (error) {
      expectedFailure(error);
      return [];
    }
  });
  // The leanest form that a tool for each operation can have: its summary, and no output schema.
  const lean = ({
    name,
    summary,
    inputSchema,
  }: (typeof genes)[number]): object => {
    const signature = {
      target: name,
      description: summary,
      inputSchema,
      outputSchema: {},
      reaches: true,
      sends: true,
    };
    const { description, inputSchema: schema } = listingOf(signature);
    return { name, description, inputSchema: schema };
  };
  const used = TRIAGE.map(({ id, route, map }) => {
    const gene = genes.find(
      ({ origin }) => `${origin.method} ${origin.path}` === route,
    );
    assert(gene, route);
    for (const [file, text] of Object.entries(gene.files))
      project.write(`genes/${gene.name}/${file}`, text);
    return { gene, step: { id, kind: "gene", gene: gene.name, map } };
  });
  const result = {
    id: "result",
    kind: "output",
    map: { comment: "steps.comment.html_url" },
  };
  const steps = [...used.map(({ step }) => step), result];
  const script = await exportChain(
    project,
    "triage",
    steps,
    "Labels an issue, and says so in a comment.",
  );
  const { client } = await start([script], user.home);
  const { tools } = await client.listTools().finally(() => client.close());
  const exported = sizeOf(tools);
  const against = (title: string, some: typeof genes): Figure => {
    const size = sizeOf(some.map(lean));
    return {
      name: `tools/list with a tool for each of ${title}, of the exported agent's`,
      detail: `${size} bytes against ${exported}`,
      value: size / exported,
      unit: "×",
    };
  };
  return [
    against(`GitHub's ${genes.length} operations`, genes),
    against(
      `the ${used.length} that the agent calls`,
      used.map(({ gene }) => gene),
    ),
  ];
}

export function exportedServer(): Promise<Figure[]> {
  return inScratchProject(async (project) => {
    const figure = await startUp(project);
    if (existsSync(GITHUB)) return [figure, ...(await listSizes(project))];
    console.log(
      "The sizes of tools/list need `npm install --no-save @octokit/openapi`.",
    );
    return [figure];
  });
}
