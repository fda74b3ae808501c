import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../packages/engine/runtime/limits.ts";
import {
  callGene,
  liveConditions,
  toArtifact,
} from "../packages/engine/runtime/sandbox/call-gene.ts";
import { SandboxPool } from "../packages/engine/runtime/sandbox/pool.ts";
import { callPeer } from "./peer.ts";
import { inScratchProject } from "./scratch-project.ts";
import { ms, sideBySide, time, type Figure, type Round } from "./timing.ts";

const EXPRESS = "({ a, b }) => ({ sum: a + b })";
const CALLS = 1000;

function numbers(...names: string[]): string {
  const properties = Object.fromEntries(
    names.map((name) => [name, { type: "number" }]),
  );
  return JSON.stringify({ type: "object", properties, required: names });
}

/** One call after another, each waiting for its answer. */
function repeat(call: (input: object) => unknown): Round {
  return async () => {
    let last: unknown;
    const total = await time(async () => {
      for (let a = 1; a <= CALLS; a++) last = await call({ a, b: 1 });
    });
    assert.deepEqual(last, { sum: CALLS + 1 });
    return total / CALLS;
  };
}

export async function trivialCall(): Promise<Figure[]> {
  const bytes = await inScratchProject((project) => {
    project.addGene("add", `export const express = ${EXPRESS};`);
    return project.compile("add");
  });
  const pool = new SandboxPool();
  const artifact = toArtifact(bytes);
  const inputSchema = { name: "inputSchema", json: numbers("a", "b") };
  const outputSchema = { name: "outputSchema", json: numbers("sum") };
  const call = (input: object): ReturnType<typeof callGene> => {
    const { seed, clock } = liveConditions();
    return callGene(pool, {
      artifact,
      input,
      limits: DEFAULT_LIMITS,
      waits: true,
      seed,
      clock,
      inputSchema,
      outputSchema,
    });
  };

  const { ours, peer } = await sideBySide(
    {
      ours: repeat(async (input) => (await call(input)).output),
      peer: repeat((input) =>
        callPeer(`const gene = { express: ${EXPRESS} }`, input),
      ),
    },
    { warmUps: 20, rounds: 21 },
  );
  const { fuel } = await call({ a: 1, b: 1 });
  pool.close();
  return [
    {
      name: "Trivial call, faster than the peer",
      detail: `${ms(ours)} against ${ms(peer)}; ${fuel} fuel, ${bytes.length} bytes`,
      value: peer / ours,
      unit: "×",
      target: { atLeast: 6 },
    },
  ];
}
