import { expect, test } from "vitest";
import {
  connect,
  ECHO,
  eventually,
  geneFiles,
  LOOP,
  PATIENT,
  testProject,
} from "./server.fixture.ts";

test("a long output and a long file come in parts that add up to the whole", async () => {
  const source = `export const express = () => "😀".repeat(45_000); // ${"x".repeat(50_000)}`;
  const project = testProject({
    ...geneFiles("long", source),
    "rotifer.json": { tools: { genes: ["long"] } },
  });
  const { call, send } = await connect(project);
  const offered = await send("gene_long", { input: {} });
  expect(offered.isError).toBeUndefined();
  expect(offered.structuredContent.result).toBe("😀".repeat(45_000));
  const readOn = async (part, next) => {
    expect(part.text.isWellFormed() && part.text.length < 41_000).toBe(true);
    return (
      part.text +
      (part.next_offset ? await readOn(await next(part.next_offset), next) : "")
    );
  };

  for (const { runId, outputPart, output } of [
    await call("run_gene", { gene_name: "long" }),
    JSON.parse(offered.content[0].text),
  ]) {
    expect(output).toBeUndefined();
    const text = await readOn(
      outputPart,
      async (offset) =>
        (await call("list_runs", { run_id: runId, offset })).part,
    );
    expect(JSON.parse(text)).toBe("😀".repeat(45_000));
  }
  const file = async (offset) =>
    (await call("read_gene", { gene_name: "long", file: "index.ts", offset }))
      .files[0];
  expect(await readOn(await file(0), file)).toBe(source);
});

test("a long call reports progress and can be cancelled, and others are answered meanwhile", async () => {
  const project = testProject({
    ...PATIENT,
    ...geneFiles("loop", LOOP),
    ...geneFiles("echo", ECHO),
  });
  const { send, call } = await connect(project);
  await call("compile_gene", { gene_name: "loop" });
  const controller = new AbortController();
  const reports = [];
  const looping = send(
    "run_gene",
    { gene_name: "loop" },
    {
      signal: controller.signal,
      onprogress: ({ progress }) => reports.push(progress),
    },
  ).catch(() => "cancelled");
  await eventually(() => reports.slice(0, 2)).toEqual([1, 2]);
  expect((await call("run_gene", { gene_name: "echo", input: 1 })).output).toBe(
    1,
  );
  controller.abort();
  expect(await looping).toBe("cancelled");
  await eventually(
    async () => (await call("list_runs", { gene_name: "loop" })).runs,
  ).toMatchObject([{ outcome: "cancelled" }]);
});

test("past 64 pending calls, a further one is refused at once", async () => {
  const { send, refusal, call } = await connect(
    testProject({ ...PATIENT, ...geneFiles("loop", LOOP) }),
  );
  const controllers = Array.from({ length: 64 }, () => new AbortController());
  for (const { signal } of controllers)
    send("run_gene", { gene_name: "loop" }, { signal }).catch(() => {});
  expect((await refusal("list_local_genes")).error.reason).toBe(
    "too-many-calls",
  );
  for (const controller of controllers.reverse()) controller.abort();
  await eventually(
    async () => (await send("list_local_genes")).isError,
  ).toBeUndefined();
  expect((await call("list_local_genes")).total).toBe(1);
});
