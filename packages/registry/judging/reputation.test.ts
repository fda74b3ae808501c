import { expect, test } from "vitest";
import { doubling } from "../../engine/arena/arena.fixture.ts";
import { onEachDatabase } from "../registry.fixture.ts";
import { HALF_RIGHT, RIGHT, suiteText, testArena } from "./judging.fixture.ts";

const near = (value) => expect.closeTo(value, 9);
const { log } = Math;

onEachDatabase((dialect) => {
  test("reputation follows measurements, use, wins and the registry's age", async () => {
    const { service, one, two, get, rpc, publish, push, work, board } =
      await testArena(dialect);
    const ofGene = async ({ id }) =>
      (
        await get(
          `gene_reputation?gene_id=eq.${id}&order=computed_at.desc&limit=1`,
        )
      )[0];
    const ofUser = async ({ id }) =>
      (await get(`developer_reputation?user_id=eq.${id}`))[0];
    const stored = async ({ id }) =>
      (await get(`genes?id=eq.${id}`))[0].reputation_score;
    await push();
    const half = await publish(one, "half", HALF_RIGHT);
    await one.publish({ name: "idle", domain: "other" });
    await work();
    const [{ fitness_value: fitness }] = await board();
    await rpc("track_download", { p_gene_id: half.id });
    for (const user of [one, two, two])
      await user.rpc("log_gene_invocation", { p_gene_id: half.id });

    const [usage, stability] = [log(2) / log(1000), log(4) / log(101)];
    const score = 0.7 * fitness + 0.05 * usage + 0.25 * stability;
    expect(await stored(half)).toEqual(near(score));
    expect(await ofGene(half)).toMatchObject({
      score: near(score),
      arena_score: fitness,
      usage_score: near(usage),
      epoch: 1,
      genes: { name: "half" },
    });
    expect(await board()).toMatchObject([
      { total_calls: 3, unique_callers: 2 },
    ]);
    expect(await ofUser(one)).toMatchObject({
      score: near(score * log(2) + 0.02),
      genes_published: 2,
      total_downloads: 1,
      arena_wins: 1,
      community_bonus: 0.02,
    });

    const right = await publish(two, "right", RIGHT);
    await work();
    expect(
      await rpc("get_reputation_leaderboard", { p_limit: 5 }),
    ).toMatchObject([
      { username: "two", arena_wins: 1 },
      { username: "one", arena_wins: 0, score: near(score * log(2)) },
    ]);
    expect(await get("profiles?username=eq.two")).toMatchObject([
      { developer_reputation: { arena_wins: 1 } },
    ]);

    await service.db
      .updateTable("genes")
      .set({ downloads: 98 })
      .where("id", "=", right.id)
      .execute();
    await rpc("track_download", { p_gene_id: right.id });
    expect(await stored(half)).toEqual(
      near(0.6 * fitness + 0.2 * usage + 0.2 * stability),
    );
    expect(
      await get(
        "reputation_compute_log?select=*&order=started_at.desc&limit=5",
      ),
    ).toMatchObject([{ affected_count: 3, status: "success" }]);

    await push(suiteText(doubling(5)));
    expect(await ofGene(half)).toMatchObject({ arena_score: 0, epoch: 2 });
    expect(await ofUser(two)).toMatchObject({ arena_wins: 0 });

    await two.rpc("unpublish_gene", { p_gene_id: right.id });
    expect(await ofGene(right)).toBeUndefined();
    expect(await ofUser(two)).toMatchObject({ score: 0, genes_published: 0 });
  });

  test("pushes, publishes, downloads and workers at once leave every sum right", async () => {
    const arena = await testArena(dialect);
    const other = await arena.replica();
    await arena.push();
    const { id } = await arena.publish(arena.one, "first", RIGHT);
    const publishing = async (user) => {
      for (const version of ["1.0.0", "2.0.0", "3.0.0"])
        await arena.publish(user, "moving", RIGHT, { version });
    };
    const pushing = async () => {
      for (const count of [2, 3, 5])
        await arena.push(suiteText(doubling(count)));
    };
    const downloads = Array.from({ length: 8 }, () =>
      arena.rpc("track_download", { p_gene_id: id }),
    );
    // Two connections to one SQLite file in one process would block each other.
    const elsewhere = dialect === "postgres" ? other.as(arena.two) : arena.two;
    await Promise.all([
      publishing(arena.one),
      publishing(elsewhere),
      pushing(),
      arena.work(),
      ...downloads,
    ]);
    await arena.work();
    expect((await arena.board()).map((row) => row.passed)).toEqual([5, 5, 5]);
    expect(await arena.rpc("get_reputation_leaderboard")).toMatchObject([
      { username: "one", total_downloads: 8, arena_wins: 1 },
      { username: "two", arena_wins: 0 },
    ]);
  });
});
