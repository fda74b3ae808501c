/** Work that comes in a size. Each is given a new project, and times the operations that matter. */
import assert from "node:assert/strict";
import { dirname } from "node:path";
import { currentUser } from "../../packages/engine/index.ts";
import { newRunId } from "../../packages/engine/store/history.ts";
import {
  recordRun,
  RunDetail,
  RunSummary,
} from "../../packages/engine/store/runs.ts";
import { Store } from "../../packages/engine/store/store.ts";
import type { ScratchProject } from "../scratch-project.ts";

/** The project's `call`, whose CPU time is counted under the operation's name. */
type Timed = ScratchProject["call"];

interface SizedWork {
  usual: number;
  perform(project: ScratchProject, size: number, timed: Timed): Promise<void>;
}

export function times<T>(length: number, make: (n: number) => T): T[] {
  return Array.from({ length }, (_, n) => make(n));
}

function doubler(wrongAt: number): string {
  return `export const express = ({ n }) => ({ n: n === ${wrongAt} ? -1 : n * 2 });`;
}

function casesFrom(first: number, count: number): object[] {
  return times(count, (n) => ({
    input: { n: first + n },
    expectedOutput: { n: (first + n) * 2 },
  }));
}

function writeSuite(
  project: ScratchProject,
  domain: string,
  count: number,
): void {
  const testCases = casesFrom(0, count);
  project.write(`arena/${domain}.json`, JSON.stringify({ testCases }, null, 2));
}

async function rank(timed: Timed, genes: number): Promise<void> {
  const { rankings } = await timed("arena.run", {});
  assert.equal(rankings.filter(({ rank }) => rank).length, genes);
  await timed("arena.list", {});
  await timed("arena.updateBaseline", {});
  await timed("arena.check", {});
}

async function runAgent(
  project: ScratchProject,
  timed: Timed,
  middle: object[],
  wires: object[],
): Promise<void> {
  project.addGene("echo", "export const express = (input) => input;");
  await project.compile("echo");
  const nodes = [
    { id: "in", kind: "input" },
    ...middle,
    { id: "out", kind: "output" },
  ];
  project.write(
    "agents/big.json",
    `// A comment, which each save must keep.\n${JSON.stringify({ nodes, wires }, null, 2)}`,
  );
  const { graph, version } = await timed("agent.read", { name: "big" });
  await timed("agent.save", {
    name: "big",
    graph: { ...graph, description: "Large." },
    baseVersion: version,
  });
  await timed("agent.check", { name: "big" });
  const run = await timed("agent.run", { name: "big", input: { n: 1 } });
  assert.ok(run.ok, JSON.stringify(run).slice(0, 500));
  await timed("gene.rename", { gene: "echo", name: "same" });
}

export const SIZED_WORK: Record<string, SizedWork> = {
  genes: {
    usual: 20,
    async perform(project, size, timed) {
      for (let n = 0; n < size; n++) {
        const domain = `d${n >> 1}`;
        project.addGene(`gene-${n}`, doubler(n), { domain });
        writeSuite(project, domain, 10);
      }
      await rank(timed, size);
      await timed("gene.list", {});
      await timed("gene.inventory", {});
      await timed("gene.compileAll", {});
      await timed("offer.candidates", {});
      await timed("gene.run", { gene: "gene-0", input: { n: 1 } });
    },
  },
  rivals: {
    usual: 5,
    async perform(project, size, timed) {
      for (let n = 0; n < size; n++) project.addGene(`gene-${n}`, doubler(n));
      writeSuite(project, "bench", 100);
      await rank(timed, size);
      await timed("arena.grid", { domain: "bench" });
    },
  },
  cases: {
    usual: 1000,
    async perform(project, size, timed) {
      for (const n of [0, 1]) project.addGene(`gene-${n}`, doubler(n));
      await project.call("gene.compileAll", {});
      writeSuite(project, "bench", size);
      await rank(timed, 2);
      await timed("arena.grid", { domain: "bench" });
      await timed("gene.test", { gene: "gene-0" });
      await timed("arena.export", { format: "junit" });
      const base64 = btoa(JSON.stringify(casesFrom(size, size)));
      const { added } = await timed("suite.import", {
        suite: { domain: "bench" },
        file: { name: "more.json", base64 },
      });
      assert.equal(added, size);
    },
  },
  "past runs": {
    // Ten times this is the default bound. Half as many would fit in SQLite's cache.
    usual: 20_000,
    async perform(project, size, timed) {
      project.addGene("one", doubler(0));
      const request = { gene: "one", input: { n: 1 } };
      const { runId } = await project.call("gene.run", request);
      const real = await project.call("run.get", { runId });
      const [summary, detail] = [RunSummary.parse(real), RunDetail.parse(real)];
      await project.call("activity.setBounds", { runs: 2 * size });
      const store = new Store(project.root, currentUser(dirname(project.root)));
      store.exclusively(() => {
        for (let n = 1; n < size; n++)
          recordRun(store, { ...summary, runId: newRunId() }, detail);
      });
      store.close();
      assert.equal((await timed("activity.list", {})).total, size);
      await timed("activity.find", { search: "absent" });
      await timed("activity.overview", {});
      await timed("client.stats", {});
      for (let n = 0; n < 50; n++) await timed("gene.run", request);
      await timed("activity.setBounds", { runs: size >> 1 });
    },
  },
  "nodes in a row": {
    usual: 150,
    perform(project, size, timed) {
      const ids = times(size, (n) => `n${n}`);
      return runAgent(
        project,
        timed,
        ids.map((id, n) => ({
          id,
          kind: "gene",
          gene: "echo",
          map: n % 2 ? `steps.n${n - 1}` : undefined,
        })),
        [...ids, "out"].map((to, n) => ({ from: ids[n - 1] ?? "in", to })),
      );
    },
  },
  "nodes side by side": {
    usual: 150,
    perform(project, size, timed) {
      const ids = times(size, (n) => `n${n}`);
      return runAgent(
        project,
        timed,
        [
          ...ids.map((id) => ({ id, kind: "gene", gene: "echo" })),
          { id: "all", kind: "merge", strategy: "concat" },
        ],
        [
          ...ids.flatMap((id) => [
            { from: "in", to: id },
            { from: id, to: "all" },
          ]),
          { from: "all", to: "out" },
        ],
      );
    },
  },
  "items of input": {
    usual: 10_000,
    async perform(project, size, timed) {
      const item = { type: "object", required: ["n"] };
      const schema = { type: "array", items: item };
      project.addGene("echo", "export const express = (input) => input;", {
        inputSchema: schema,
        outputSchema: schema,
      });
      await project.compile("echo");
      const input = times(size, (n) => ({ n, text: `the text of item ${n}` }));
      const { ok, runId } = await timed("gene.run", { gene: "echo", input });
      assert.ok(ok);
      await timed("run.get", { runId });
      await timed("run.replay", { runId });
    },
  },
};
