import { expect, test } from "vitest";
import { arenaOf, doubling } from "../../engine/arena/arena.fixture.ts";
import { fileNameOf } from "../../engine/testing/recordings.ts";
import { onEachDatabase, tinyArtifact } from "../registry.fixture.ts";
import {
  artifactFor,
  HALF_RIGHT,
  RIGHT,
  suiteText,
  testArena,
  WASTEFUL,
} from "./judging.fixture.ts";

const REPORT = {
  domain: "test",
  fitness_value: 1,
  safety_score: 1,
  success_rate: 1,
  evaluation_method: "sandbox",
};

onEachDatabase((dialect) => {
  test("ranks with the order and the numbers of the local Arena", async () => {
    const bodies = {
      wasteful: WASTEFUL,
      right: RIGHT,
      "right-too": RIGHT,
      half: HALF_RIGHT,
      wrong: "return Math.random();",
      unsafe: "if (n < 0) eval('n'); return 2 * n;",
    };
    const arena = await testArena(dialect);
    for (const [name, body] of Object.entries(bodies))
      await arena.publish(arena.one, name, body);
    expect(await arena.push()).toEqual({ revision: 1, queued: 6 });
    await arena.work();

    // An artifact holds its own path, which the fixture's have in common.
    const local = await Promise.all(
      Object.entries(bodies).map(
        async ([, body]) => (await arenaOf({ g: body }).ranked())[0],
      ),
    );
    const board = await arena.board();
    for (const [at, name] of Object.keys(bodies).entries()) {
      const { passed, meanFuel, fitness, safety, reason } = local[at];
      expect(board.find((row) => row.gene_name === name)).toMatchObject({
        passed,
        mean_fuel: meanFuel,
        fitness_value: fitness,
        safety_score: safety,
        invalidation_reason: reason,
        safety_basis: "source",
      });
    }
    expect(
      board.map((row) => [row.gene_name, row.tier_rank, row.champion]),
    ).toEqual([
      ["right", 1, true],
      ["right-too", 2, false],
      ["wasteful", 3, false],
      ["half", 4, false],
      ["unsafe", null, false],
      ["wrong", null, false],
    ]);

    const page = await arena.send("POST", "rpc/get_arena_leaderboard", {
      p_domain: null,
      p_limit: 2,
      p_offset: 2,
    });
    expect(page.headers.get("content-range")).toBe("2-3/6");
    expect(page.body.map((row) => row.tier_rank)).toEqual([3, 4]);
    const parts = await arena.get(
      `arena_entries?gene_id=in.(${board[3].gene_id},nothing)&select=gene_id,success_rate,latency_score,resource_efficiency`,
    );
    expect(parts).toMatchObject([{ success_rate: 0.5 }]);
    const audit = await arena.get(
      "arena_entries?order=gene_id.asc&limit=200&offset=1&select=gene_id,genes(name)",
    );
    expect(audit.map((row) => row.gene_id)).toEqual(
      board
        .map((row) => row.gene_id)
        .sort()
        .slice(1),
    );
    expect(audit[0]).toMatchObject({
      invalidated_at: null,
      genes: { wasm_path: expect.stringMatching(/wasm$/) },
    });
  });

  test("a changed suite or version voids a rank at once, and a renamed case does not", async () => {
    const { one, two, publish, push, work, places, board } =
      await testArena(dialect);
    await push();
    await publish(one, "a", HALF_RIGHT);
    await publish(two, "b", WASTEFUL);
    await work();
    const named = doubling(4).map((testCase) => ({ name: "n", ...testCase }));
    expect(await push(suiteText(named))).toEqual({ revision: 2, queued: 0 });
    expect(await places()).toEqual([
      ["b", "verified", 1],
      ["a", "verified", 2],
    ]);

    await push(suiteText(doubling(5)));
    const waiting = {
      tier: "under_evaluation",
      tier_rank: null,
      fitness_value: null,
    };
    expect(await board()).toMatchObject([waiting, waiting]);
    await work();

    const second = await publish(one, "a", RIGHT, { version: "2.0.0" });
    expect(await board()).toMatchObject([
      { gene_name: "b", champion: false, waiting: 1 },
      waiting,
    ]);
    await work();
    await publish(one, "a", HALF_RIGHT, { version: "1.0.1" });
    expect((await board())[0]).toMatchObject({
      gene_version: "2.0.0",
      champion: true,
      versions_on_board: 3,
    });

    await one.rpc("unpublish_gene", { p_gene_id: second.id });
    await work();
    expect(await board()).toMatchObject([
      { gene_name: "b" },
      { gene_version: "1.0.1", passed: 2 },
    ]);
    expect(await one.get(`arena_entries?gene_id=eq.${second.id}`)).toEqual([]);
  });

  test("a client's score is never verified, and displaces nothing", async () => {
    const { one, two, send, rpc, publish, push, work, board } =
      await testArena(dialect);
    const { id: gene_id } = await publish(one, "half", HALF_RIGHT);
    const report = { ...REPORT, gene_id };
    const runs = [{ gene_id, run_index: 0, sandbox_success: true }];
    expect(
      await rpc("get_fitness_reference", {
        p_domain: "test",
        p_fidelity: "Native",
      }),
    ).toEqual([]);
    for (const [path, body] of [
      ["arena_entries", report],
      ["arena_evaluation_runs", runs],
    ]) {
      expect((await send("POST", path, body)).status).toBe(401);
      expect((await two.send("POST", path, body)).status).toBe(403);
      expect((await one.send("POST", path, body)).status).toBe(201);
    }
    for (const bad of [{ fitness_value: 9 }, { domain: "other" }])
      expect(
        (await one.send("POST", "arena_entries", { ...report, ...bad })).status,
      ).toBe(400);
    await work();
    expect(await board()).toMatchObject([
      {
        tier: "not_evaluated",
        tier_rank: null,
        fitness_value: 1,
        evaluation_method: "self_reported",
        invalidation_reason: "test has no suite here",
      },
    ]);
    expect(await rpc("compute_gene_reputation", { p_gene_id: gene_id })).toBe(
      0,
    );

    await push();
    expect(await board()).toMatchObject([{ fitness_value: null }]);
    await work();
    const measured = await board();
    await one.post("arena_entries", report);
    expect(await board()).toEqual(measured);
    expect(measured[0].fitness_value).toBeLessThan(0.5);
  });

  test("only a maintainer pushes, over the suite that they saw, within the ceilings", async () => {
    const { admin, one, send, put, suite } = await testArena(dialect);
    expect((await put({ send }, suiteText())).status).toBe(401);
    expect((await put(one, suiteText())).status).toBe(403);
    for (const [text, status, message] of [
      ["{", 400, /not valid JSON/],
      [suiteText([{ input: 1 }]), 400, /testCases\[0\]/],
      [suiteText(doubling(1), { fuel: 6e10 }), 413, /a registry's ceiling/],
      [suiteText([{ ...doubling(1)[0], timeout: 61_000 }]), 413, /ceiling/],
      [suiteText(doubling(10_001)), 413, /10000 cases/],
    ])
      expect(await put(admin, text)).toMatchObject({
        status,
        body: { message: expect.stringMatching(message) },
      });
    expect(await suite()).toBeNull();

    await put(admin, suiteText());
    const { hash } = await suite();
    const both = await Promise.all(
      [5, 6].map((count) => put(admin, suiteText(doubling(count)), hash)),
    );
    expect(both.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect((await put(admin, suiteText(doubling(7)))).status).toBe(409);
    expect(await suite()).toMatchObject({ revision: 2, pushed_by: "admin" });
  });
});

test("what cannot be measured says why, and nothing reaches the network", async () => {
  const { one, publish, push, work, board, listen } = await testArena("sqlite");
  const url = `${await listen()}/rest/v1/genes`;
  const fetching = `return fetch("${url}").then((reply) => reply.json());`;
  const phenotype = { network: { allowedDomains: [new URL(url).host] } };
  await push(suiteText(doubling(10), { fuel: 2e7 }));
  await publish(one, "endless", "for (;;);", {
    phenotype: { limits: { fuel: 1e15 } },
  });
  await publish(one, "fetching", fetching, { phenotype });
  await publish(one, "hollow", RIGHT, { artifact: tinyArtifact() });
  await publish(one, "missing", RIGHT, { artifact: null });
  await publish(one, "nonsense", RIGHT, { phenotype: { env: 7 } });
  const damaged = { [`recordings/${fileNameOf(1)}`]: "{" };
  await publish(one, "smudged", RIGHT, {
    artifact: await artifactFor(RIGHT, damaged),
  });
  await work();
  expect(
    (await board()).map((row) => [
      row.tier,
      row.tier_rank,
      row.invalidation_reason,
    ]),
  ).toEqual(
    [
      /exhausted a limit/,
      /no recording for 10 cases/,
      /module/,
      /no artifact/,
      /phenotype.json, env/,
      /not valid JSON/,
    ].map((reason) => ["not_evaluated", null, expect.stringMatching(reason)]),
  );
});
