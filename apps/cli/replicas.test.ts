import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../packages/engine/runtime/sha256.ts";
import { exclusively } from "../../packages/registry/database/transactions.ts";
import { domainLock } from "../../packages/registry/judging/order.ts";
import {
  clientOf,
  freshDatabase,
  replicaOn,
} from "../../packages/registry/registry.fixture.ts";
import { commandLine, geneFiles } from "./command.fixture.ts";

const PATIENTLY = { timeout: 150_000, interval: 100 };

/** Counts to `n`, and says who did. */
function counter(name, version, by) {
  const source = `export function express(n) { let count = 0; while (count < n) count++; return { count, by: "${by}" }; }`;
  return {
    ...geneFiles(name, source, { version, description: "Counts patiently" }),
    [`genes/${name}/testsuite.json`]: suiteOf(1),
  };
}

function suiteOf(...counts) {
  return {
    testCases: counts.map((count) => ({
      input: count,
      expectedSubset: { count },
    })),
  };
}

/** With commands that give their JSON, and must succeed or must fail. */
function userAt(url, token, files = {}) {
  const cli = commandLine(files);
  const env = { ROTIFER_CLOUD_ENDPOINT: url, ROTIFER_CLOUD_TOKEN: token };
  const attempt = (words) => cli.json(words.split(" "), { env });
  const ending = (wanted) => async (words) => {
    const { code, value, stdout } = await attempt(words);
    expect(code, `${words}: ${stdout}`).toBe(wanted);
    return value.error ?? value;
  };
  return { ...cli, env, attempt, does: ending(0), cannot: ending(1) };
}

test.skipIf(!process.env.ROTIFER_TEST_POSTGRES)(
  "two users share genes through two replicas, one of which is killed",
  { timeout: 600_000 },
  async () => {
    const database = await freshDatabase("postgres");
    const [left, right] = await Promise.all(
      [1, 2].map(async () => {
        const server = commandLine().start([
          "registry",
          "serve",
          "--database",
          database,
        ]);
        return {
          ...server,
          url: (await server.printed("stdout", /^\S+(?=\n)/))[0],
        };
      }),
    );
    // This one only looks on: it measures nothing.
    const inside = await replicaOn(database);
    const accounts = [
      await inside.user("one", { isAdmin: true }),
      await inside.user("two"),
    ];
    const one = userAt(left.url, accounts[0].token, {
      ...counter("counter", "1.0.0", "first"),
      "arena/test.json": suiteOf(1, 2),
    });
    const two = userAt(right.url, accounts[1].token);
    const author = async () =>
      (await two.does("run counter --input 1")).output.by;

    // Publish, search, install, upgrade and roll back.
    await one.does("suite push test");
    await one.does("publish counter");
    expect((await two.does("search patient counting")).genes[0]).toMatchObject({
      name: "counter",
      owner: "one",
    });
    await two.does("install counter");
    one.write(counter("counter", "1.1.0", "second"));
    const second = await one.does("publish counter");
    await two.does("install @one/counter --force");
    expect(await author()).toBe("second");
    await two.does("rollback counter");
    expect(await author()).toBe("first");

    // What is one's is not the other's.
    expect((await two.cannot("unpublish @one/counter@1.1.0")).reason).toBe(
      "registry-refused",
    );
    const asTwo = clientOf(
      {
        fetch: (request) =>
          fetch(
            new Request(
              request.url.replace("http://registry.test", right.url),
              request,
            ),
          ),
      },
      accounts[1].token,
    );
    const [row] = await asTwo.get(`genes?id=eq.${second.geneId}`);
    const artifact = `/storage/v1/object/public/gene-wasm/${row.wasm_path}`;
    const bytes = await asTwo.get(artifact);
    expect(
      (
        await asTwo.send("POST", artifact.replace("public/", ""), bytes, {
          "x-upsert": "true",
        })
      ).status,
    ).toBe(403);
    expect((await asTwo.send("POST", "genes", row)).status).toBe(403);
    await one.does("unpublish counter@1.1.0");
    expect((await two.cannot(`install ${second.geneId} --force`)).reason).toBe(
      "not-found",
    );
    expect((await asTwo.send("GET", artifact)).status).toBe(404);

    // One version, sent to both replicas at once.
    const racers = [left, right].map(({ url }, side) =>
      userAt(url, accounts[1].token, counter("racer", "1.0.0", `side ${side}`)),
    );
    const raced = await Promise.all(
      racers.map((racer) => racer.attempt("publish racer --skip-arena")),
    );
    expect(raced.map(({ value }) => value.error?.reason).sort()).toEqual([
      "already-exists",
      undefined,
    ]);
    await one.does("install racer");
    expect(sha256(readFileSync(join(one.root, "genes/racer/gene.wasm")))).toBe(
      raced.find(({ code }) => code === 0).value.wasmHash,
    );
    expect(await two.does("arena submit racer --cloud")).toMatchObject({
      standing: { waiting: 0, passed: 2 },
    });

    // The left replica alone takes a job, and cannot store its result before it is killed.
    const entries = () =>
      inside.service.db.selectFrom("entries").selectAll().execute();
    await expect
      .poll(
        async () => (await entries()).every(({ epoch }) => epoch > 0),
        PATIENTLY,
      )
      .toBe(true);
    for (const { child } of [left, right]) child.kill("SIGSTOP");
    const { hash } = await inside.get("/storage/v1/suites/test");
    const slowSuite = Buffer.from(JSON.stringify(suiteOf(1, 2, 2e6, 3e6)));
    await accounts[0].send(
      "PUT",
      `/storage/v1/suites/test?replaces=${hash}`,
      slowSuite,
    );
    await exclusively(inside.service, domainLock("test"), async () => {
      left.child.kill("SIGCONT");
      await expect
        .poll(
          async () => (await entries()).filter(({ lease }) => lease),
          PATIENTLY,
        )
        .toHaveLength(1);
      left.child.kill("SIGKILL");
      await left.ended;
    });
    expect(await entries()).toMatchObject([{ status: null }, { status: null }]);
    right.child.kill("SIGCONT");
    await two.does("arena submit racer --cloud");
    const { stdout } = await two.run(["arena", "list", "--cloud"], {
      env: two.env,
    });
    expect(stdout).toMatch(/@one\/counter +1\.0\.0 +4\/4/);
    expect(stdout).toMatch(/@two\/racer +1\.0\.0 +4\/4/);

    right.child.kill("SIGTERM");
    expect(await right.ended).toMatchObject({
      code: 0,
      stderr: expect.not.stringContaining("Error"),
    });
  },
);
