import { expect, test } from "vitest";
import { connect, geneFiles, testProject } from "./server.fixture.ts";

test("an assistant searches the history, and learns which file a run read but not what it held", async () => {
  const project = testProject({
    "notes/plan.txt": "the private plan",
    ...geneFiles(
      "size",
      `import { readFileSync } from "node:fs";
       export const express = ({ name }) => readFileSync("notes/" + name, "utf8").length;`,
      { fileSystem: { read: ["notes"] } },
    ),
  });
  await project.grant("size");
  const { runId } = await project.run("size", { name: "plan.txt" });
  const { call, refusal } = await connect(project);
  await refusal("run_gene", { gene_name: "size", input: { name: "gone.txt" } });

  const found = async (filter) => (await call("list_runs", filter)).runs;
  expect(await found({ failed: true, search: "gone" })).toMatchObject([
    { geneName: "size", client: "test-ide", outcome: "threw" },
  ]);
  expect(await found({ search: "plan.txt" })).toMatchObject([{ runId }]);
  expect(await found({ search: "private" })).toEqual([]);
  expect(await found({ kind: "agent" })).toEqual([]);
  const { part } = await call("list_runs", { run_id: runId, part: "calls" });
  expect(JSON.parse(part.text)).toEqual([
    { request: "read notes/plan.txt", answer: "answered" },
  ]);
  expect((await call("get_mcp_stats")).runs.clients).toEqual([
    { name: "test-ide", runs: 1, failed: 1 },
  ]);
});
