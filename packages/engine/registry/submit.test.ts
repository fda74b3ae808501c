import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../registry/http/listen.ts";
import { testRegistry } from "../../registry/registry.fixture.ts";
import { signInAt } from "../account/account.fixture.ts";
import { arenaOf, RIGHT, SUITE } from "../arena/arena.fixture.ts";
import { testProject } from "../project.fixture.ts";
import { LOUD, loudGene } from "../publishing/publishing.fixture.ts";
import {
  FETCHER,
  grantedProject,
  networkOf,
  testServer,
} from "../web-server.fixture.ts";

const domain = "test";

test("the embedded registry ranks as the project does, with no daemon", async () => {
  const { call, ranked, failureOf } = arenaOf({
    lean: RIGHT,
    slow: `for (let i = 0; i < 999; i++); ${RIGHT}`,
  });
  expect(
    (await failureOf("arena.submitPublished", { gene: "lean" })).hint,
  ).toContain("rotifer publish lean");
  expect((await call("publish.gene", { gene: "slow" })).arena).toMatchObject({
    outcome: "unranked",
    summary: expect.stringContaining("rotifer suite push test"),
  });
  expect(await call("suite.push", { domain })).toMatchObject({
    queued: 1,
    waiting: 0,
  });

  expect(
    (await call("publish.gene", { gene: "lean", skipArena: true })).arena,
  ).toBeNull();
  expect(
    await call("arena.submitPublished", { gene: "lean", waitSeconds: 0 }),
  ).toMatchObject({ outcome: "waiting", accepted: false });
  expect(await call("arena.submitPublished", { gene: "lean" })).toMatchObject({
    accepted: true,
    standing: { rank: 1 },
  });
  const numbers = ({
    geneName,
    rank,
    champion,
    passed,
    meanFuel,
    fitness,
    safety,
  }) => [geneName, rank, champion, passed, meanFuel, fitness, safety];
  const { rankings } = await call("arena.listRegistry", { domain });
  expect(rankings.map(numbers)).toEqual((await ranked()).map(numbers));
});

test("a gene that uses the network is ranked on the recordings of the registry's cases", async () => {
  const { url, host, requests } = await testServer();
  const { call, write } = await grantedProject(FETCHER, networkOf([host]));
  const caseFor = (path) => ({
    input: { url: url + path },
    expectedOutput: { status: 200, body: "hello" },
  });
  write({ [SUITE]: { testCases: [caseFor("/pushed")] } });
  await call("suite.push", { domain });
  write({
    [SUITE]: { testCases: [caseFor("/pushed"), caseFor("/kept-here")] },
  });
  await call("recording.make", { gene: "web" });
  const { files } = await call("publish.gene", { gene: "web" });
  expect(files.filter(({ path }) => path.includes("recordings/"))).toHaveLength(
    1,
  );
  expect(
    (await call("arena.submitPublished", { gene: "web" })).standing,
  ).toMatchObject({ rank: 1, dataSource: "recorded" });
  expect(requests).toHaveLength(2);
});

/** A project signed in to a registry that has only Rotifer's own routes. */
async function withBelievingRegistry(files, answers = {}) {
  const registry = await testRegistry();
  const sent = {};
  const listener = await listen({
    async fetch(request) {
      const route = new URL(request.url).pathname.split("/").at(-1);
      if (route.startsWith("arena_") && request.method === "POST")
        sent[route] = await request.clone().json();
      if (route === "get_evaluations")
        return Response.json({}, { status: 404 });
      return answers[route]?.() ?? registry.fetch(request);
    },
  });
  onTestFinished(() => listener.close());
  const project = testProject(files);
  signInAt(project.home, listener.url, (await registry.user("one")).token);
  return { ...project, sent };
}

test("a registry that does not measure is sent real runs, in its own formula", async () => {
  const reference = [{ l_ref_ms: 50, cost_ref: 2e5, sample_genes: 5 }];
  const { call, sent } = await withBelievingRegistry(
    loudGene(LOUD, { fidelity: "Native" }),
    {
      get_fitness_reference: () => Response.json(reference),
    },
  );
  await call("publish.gene", { gene: "loud", skipArena: true });
  expect(sent).toEqual({});

  for (const [ms, fuel] of [
    [50, 2e5],
    [1000, 10_000],
  ]) {
    expect(await call("arena.submitPublished", { gene: "loud" })).toMatchObject(
      { outcome: "reported" },
    );
    const runs = sent.arena_evaluation_runs;
    const mean = (key) => runs.reduce((sum, run) => sum + run[key], 0) / 3;
    expect(runs.map((run) => run.run_index)).toEqual([0, 1, 2]);
    expect(mean("resource_cost")).toBeGreaterThan(1000);
    expect(sent.arena_entries).toMatchObject({
      fitness_value: expect.closeTo(
        0.43872 /
          (1 + mean("latency_ms") / ms) /
          (1 + mean("resource_cost") / fuel),
        5,
      ),
      success_rate: 1,
      evaluation_method: "sandbox",
    });
    reference[0].sample_genes = 4;
  }
});

test("a score that is too low or is refused leaves the gene published", async () => {
  const picky =
    'export const express = (text) => { if (text === "test-1") throw new Error(); return "A"; };';
  const { call, sent } = await withBelievingRegistry(
    { ...loudGene(picky, {}, "picky"), ...loudGene() },
    {
      arena_entries: () =>
        Response.json({ message: "closed" }, { status: 403 }),
    },
  );
  expect((await call("publish.gene", { gene: "picky" })).arena).toMatchObject({
    outcome: "not-reported",
    summary: expect.stringContaining("2 of 3"),
  });
  expect(sent).toEqual({});
  expect(await call("publish.gene", { gene: "loud" })).toMatchObject({
    arena: null,
    notes: expect.arrayContaining([expect.stringContaining("403: closed")]),
  });
});
