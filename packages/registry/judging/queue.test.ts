import { Judge, meterVersion, readJudgedSuite } from "@rotifer/engine";
import { expect, onTestFinished, test, vi } from "vitest";
import { doubling } from "../../engine/arena/arena.fixture.ts";
import { onEachDatabase, replicaOn } from "../registry.fixture.ts";
import {
  artifactFor,
  HALF_RIGHT,
  RIGHT,
  suiteText,
  testArena,
} from "./judging.fixture.ts";
import { claim, finish, release, renew, requeueOtherMeters } from "./queue.ts";
import { MOST_ATTEMPTS, perform } from "./worker.ts";

function testJudge() {
  const judge = new Judge();
  onTestFinished(() => judge.close());
  return judge;
}

async function judgementOf(body) {
  const phenotype = {
    domain: "test",
    version: "1.0.0",
    inputSchema: {},
    outputSchema: {},
  };
  return testJudge().measure(
    { name: "g", phenotype, bytes: await artifactFor(body) },
    readJudgedSuite("test", suiteText()),
  );
}

onEachDatabase((dialect) => {
  async function withOneJob(settings?) {
    const arena = await testArena(dialect, settings);
    await arena.push();
    return { ...arena, gene: await arena.publish(arena.one, "right", RIGHT) };
  }

  test("replicas that claim at once never get the same job", async () => {
    const arena = await testArena(dialect);
    await arena.push();
    for (let n = 0; n < 6; n++)
      await arena.one.publish({ name: `g${n}`, domain: "test" });
    const replicas = [arena, await arena.replica()];
    const jobs = await Promise.all(
      Array.from({ length: 10 }, (_, n) => claim(replicas[n % 2].service)),
    );
    expect(jobs.flatMap((job) => job?.name ?? []).sort()).toEqual([
      "g0",
      "g1",
      "g2",
      "g3",
      "g4",
      "g5",
    ]);
  });

  test("a silent holder's job goes to another, and what it sends late is dropped", async () => {
    const { service, expire, work, board } = await withOneJob();
    const silent = await claim(service);
    await expire();
    expect(await renew(service, silent)).toBe(true);
    expect(await claim(service)).toBeUndefined();

    await expire();
    await work();
    const late = await judgementOf(HALF_RIGHT);
    expect(await finish(service, silent, meterVersion(), late)).toBe(false);
    expect(await renew(service, silent)).toBe(false);
    expect(await board()).toMatchObject([{ tier_rank: 1, passed: 4 }]);
  });

  test("a result for the suite that was replaced meanwhile is dropped", async () => {
    const { service, push, work, board } = await withOneJob();
    const job = await claim(service);
    await push(suiteText(doubling(6)));
    expect(
      await finish(service, job, meterVersion(), await judgementOf(RIGHT)),
    ).toBe(false);
    await work();
    expect(await board()).toMatchObject([{ passed: 6, suite_revision: 2 }]);
  });

  test("a gene that outlives its holders is given up on, until its owner asks again", async () => {
    const { service, expire, work, board, one, two, gene } = await withOneJob();
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      await claim(service);
      await expire();
    }
    await work();
    expect(await board()).toMatchObject([
      {
        tier: "not_evaluated",
        tier_rank: null,
        invalidation_reason: expect.stringMatching(
          /^given up on: .*ended or hung, 3 times/,
        ),
      },
    ]);
    const asked = { p_gene_id: gene.id };
    expect(
      (await two.send("POST", "rpc/request_evaluation", asked)).status,
    ).toBe(403);
    await one.rpc("request_evaluation", asked);
    await work();
    expect(await board()).toMatchObject([{ tier_rank: 1 }]);
  });

  test("a fault while measuring is tried again, and its text stays on the server", async () => {
    const onError = vi.fn();
    const { service, expire, board } = await withOneJob({ onError });
    const failing = { measure: () => Promise.reject(new Error("/srv/inside")) };
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      expect(await board()).toMatchObject([{ tier: "under_evaluation" }]);
      await expire();
      await perform(service, failing, await claim(service));
    }
    expect(onError).toHaveBeenCalledTimes(MOST_ATTEMPTS);
    expect((await board())[0].invalidation_reason).toBe(
      "given up on: the registry failed while measuring it (3 attempts)",
    );
  });

  test("a job that is given back costs no attempt, and keeps its finished cases", async () => {
    const { service, work, board } = await withOneJob();
    for (let turn = 0; turn <= MOST_ATTEMPTS; turn++)
      await perform(
        service,
        testJudge(),
        await claim(service),
        AbortSignal.abort(),
      );
    const wrong = {
      outcome: "wrong",
      fuel: 1,
      durationMs: 1,
      source: "local",
      requests: 0,
      sent: 0,
      capturedAt: null,
    };
    await release(service, await claim(service), {
      meter: meterVersion(),
      marks: [undefined, wrong],
    });
    await work();
    expect(await board()).toMatchObject([{ tier: "verified", passed: 3 }]);
  });

  test("a replica works by itself, and measures again what another meter measured", async () => {
    const { service, database, board } = await withOneJob();
    await finish(
      service,
      await claim(service),
      "older",
      await judgementOf(HALF_RIGHT),
    );
    await replicaOn(database, { judges: true });
    await expect.poll(board).toMatchObject([{ passed: 4 }]);
    await requeueOtherMeters(service, meterVersion());
    expect(await board()).toMatchObject([{ tier: "verified" }]);
  });
});
