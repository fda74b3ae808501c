/** Whether the Arena keeps every core busy, however its cases are spread over genes. */
import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { SandboxPool } from "../packages/engine/runtime/sandbox/pool.ts";
import { inScratchProject } from "./scratch-project.ts";
import { ms, sideBySide, time, type Figure } from "./timing.ts";

const CORES = availableParallelism();
const CALLS = 12 * CORES;
const TURNS = 1e6;
const LEAST_SHARE_OF_CORES = 0.8;

/** The salt keeps genes from sharing an artifact, and so their results. */
const sourceOf = (salt: number): string => `export function express({ n }) {
  let hash = ${salt} + n;
  for (let turn = 0; turn < ${TURNS}; turn++) hash = (hash * 31 + turn) % 65521;
  return { n, isSmall: hash < 65521 };
}`;

/** Each gene has a domain of its own. */
function rank(genes: number, pool: SandboxPool): Promise<number> {
  return inScratchProject((project) => {
    const testCases = Array.from({ length: CALLS / genes }, (_, n) => ({
      input: { n },
      expectedOutput: { n, isSmall: true },
    }));
    for (let gene = 0; gene < genes; gene++) {
      const domain = `d${gene}`;
      project.addGene(`gene-${gene}`, sourceOf(gene), { domain });
      project.write(`arena/${domain}.json`, JSON.stringify({ testCases }));
    }
    return time(async () => {
      const { rankings } = await project.call("arena.run", {});
      assert.deepEqual(
        rankings.map(({ passed }) => passed),
        new Array(genes).fill(testCases.length),
      );
    });
  }, pool);
}

async function speedUp(what: string, genes: number): Promise<Figure> {
  const { all, one } = await sideBySide(
    {
      all: () => rank(genes, new SandboxPool()),
      one: () => rank(genes, new SandboxPool({ size: 1, mostThreads: 1 })),
    },
    { warmUps: 0, rounds: 3 },
  );
  return {
    name: `${what}, faster on ${CORES} cores than on one thread`,
    detail: `${ms(all)} against ${ms(one)}`,
    value: one / all,
    unit: "×",
    target: { atLeast: LEAST_SHARE_OF_CORES * CORES },
  };
}

export async function arenaThreads(): Promise<Figure[]> {
  return [
    await speedUp(`One gene of ${CALLS} cases`, 1),
    await speedUp(`${CALLS} genes of one case`, CALLS),
  ];
}
