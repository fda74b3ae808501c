/** The offline tests of an exported server, apart from those that need a client. */
import assert from "node:assert/strict";
import { previewJson } from "../../presentation/preview.ts";
import { sortKeys } from "../../runtime/json.ts";
import { SandboxPool } from "../../runtime/sandbox/pool.ts";
import { reachOf, unlistedIn } from "../reach.ts";
import { README_FILE, strayParts } from "./format.ts";
import { folderReader, readIndex, readJsonPart } from "./index-file.ts";
import { Parts } from "./parts.ts";
import {
  CASES_FILE,
  OfflineCases,
  rehearseCase,
  rehearseTool,
  type Rehearsal,
  type ToolCase,
} from "./rehearsal.ts";

export interface Check {
  name: string;
  skip?: string;
  run(): void | Promise<void>;
}

function titleOf({ toolName, answer, expected }: ToolCase): string {
  if (answer === "decline") return `${toolName} stops when the user declines`;
  if (!expected) return `${toolName} succeeds`;
  return expected.stop
    ? `${toolName} gets as far as it can offline (${expected.stop.reason})`
    : `${toolName} gives the output that it gave at the export`;
}

function keyOf(gene: string, input: unknown): string {
  return JSON.stringify([gene, sortKeys(input)]);
}

export function offlineChecks(root: string): {
  checks: Check[];
  toolNames: string[];
} {
  const read = folderReader(root);
  const index = readIndex(root);
  const cases = readJsonPart(read, CASES_FILE, OfflineCases);
  const recordings = new Map(
    cases.recordings.map(({ gene, input, calls }) => [
      keyOf(gene, input),
      calls,
    ]),
  );
  const parts = new Parts(index, read);
  const rehearsal: Rehearsal = {
    parts,
    pool: new SandboxPool(),
    signal: undefined,
    callsFor: (gene, input) => recordings.get(keyOf(gene, input)) ?? [],
  };
  const checks: Check[] = [
    {
      name: "every artifact, agent and file of the runtime is from this export",
      run: () => assert.deepEqual(strayParts(index.parts, read), []),
    },
    {
      name: "the README lists every host, variable and folder",
      run() {
        const genes = parts.geneNames.map((name) => parts.gene(name).gene);
        const readme = read(README_FILE)?.toString() ?? "";
        assert.deepEqual(unlistedIn(readme, reachOf(genes)), []);
      },
    },
    ...cases.genes.map((one): Check => ({
      name: `${one.gene}: ${one.name}`,
      skip: one.skip,
      async run() {
        const { outcome, message } = await rehearseCase(rehearsal, one);
        assert.equal(outcome, "passed", message);
      },
    })),
    ...cases.tools.map((one): Check => ({
      name: `${titleOf(one)}, on ${previewJson(one.input, 40)}`,
      async run() {
        const tool = index.tools.find(
          ({ toolName }) => toolName === one.toolName,
        );
        assert(tool, `the server has no tool named ${one.toolName}`);
        const ending = await rehearseTool(rehearsal, tool, one);
        if (one.expected) assert.deepEqual(ending, one.expected);
        else assert.equal(ending.stop, undefined);
      },
    })),
  ];
  return { checks, toolNames: cases.toolNames };
}
