import { artifactPath, REGISTRY_LIMITS } from "@rotifer/engine/wire";
import { expect, test } from "vitest";
import {
  newVersion,
  onEachDatabase,
  sha256,
  testRegistry,
  tinyArtifact,
} from "../registry.fixture.ts";
import { WAITING } from "./artifacts.ts";

const upload = (user, path, bytes) =>
  user.send("POST", `/storage/v1/object/gene-wasm/${path}`, bytes, {
    "x-upsert": "true",
  });
const download = (user, path) =>
  user.send("GET", `/storage/v1/object/public/gene-wasm/${path}`);
const waiting = async ({ service }) =>
  (
    await service.db
      .selectFrom("artifacts")
      .select("path")
      .where("gene_id", "is", null)
      .orderBy("created_at")
      .execute()
  ).map(({ path }) => path.split("/")[2]);

async function withTwoUsers(dialect, settings = {}) {
  const registry = await testRegistry(dialect, settings);
  return {
    registry,
    first: await registry.user("first"),
    second: await registry.user("second"),
  };
}

onEachDatabase((dialect) => {
  test("half of a character, as a client that cuts text leaves it, is replaced", async () => {
    const user = await (await testRegistry(dialect)).user("first");
    const { changelog } = await user.publish({ changelog: "cut \ud83d" });
    expect(changelog).toBe("cut \ufffd");
  });

  test("each claim is checked against the token and the bytes", async () => {
    const { registry, first, second } = await withTwoUsers(dialect);
    const bytes = tinyArtifact("1.0.0");
    const honest = newVersion(first);
    const theirs = artifactPath(second.id, "slug", "1.0.0");
    await upload(first, honest.wasm_path, bytes);
    await upload(second, theirs, bytes);
    const deep = JSON.parse(`${'{"a":'.repeat(200)}1${"}".repeat(200)}`);
    for (const [change, status, message] of [
      [{ owner_id: second.id, wasm_path: theirs }, 403, "another user"],
      [{ wasm_path: theirs }, 400, "wasm_path must be"],
      [{ wasm_size: 1 }, 400, `has ${bytes.length} bytes`],
      [{ wasm_hash: sha256("other") }, 400, "no upload"],
      [{ wasm_hash: null }, 400, "needs its wasm_hash"],
      [{ wasm_path: null }, 400, "need a wasm_path"],
      [{ content_hash: sha256("other") }, 400, "content_hash"],
      [{ domain: "other" }, 400, "phenotype says"],
      [{ name: "../x" }, 400, "name"],
      [{ name: "con" }, 400, "reserved on Windows"],
      [{ version: "1.0" }, 400, "1.0.0"],
      [{ version: "01.0.0" }, 400, "leading zero"],
      [{ version: "1.0.0-rc.01" }, 400, "leading zero"],
      [{ version: "1.0.0-rc..1" }, 400, "empty part"],
      [{ description: "a\0b" }, 400, "NUL"],
      [{ changelog: "x".repeat(501) }, 400, "500 characters"],
      [{ phenotype: [] }, 400, "phenotype"],
      [{ phenotype: deep }, 400, "nested"],
      [{ readme: "x".repeat(REGISTRY_LIMITS.jsonBytes) }, 413, "1 MiB"],
      [
        newVersion(first, { fidelity: "Native", artifact: null }),
        400,
        "needs an artifact",
      ],
    ]) {
      expect(
        await first.send("POST", "genes", { ...honest, ...change }),
        message,
      ).toMatchObject({
        status,
        body: { message: expect.stringContaining(message) },
      });
    }
    expect((await registry.send("POST", "genes", honest)).status).toBe(401);
    expect(await first.get("genes")).toEqual([]);
    expect(await registry.rpc("search_genes")).toEqual([]);

    const boasts = {
      id: "mine",
      downloads: 9,
      reputation_score: 1,
      created_at: "2999",
      previous_version_id: "other",
    };
    const [row] = await first.post("genes", { ...honest, ...boasts });
    expect(row).toMatchObject({
      ...honest,
      downloads: 0,
      previous_version_id: null,
    });
    for (const [field, value] of Object.entries(boasts))
      expect(row[field]).not.toBe(value);
  });

  test("an upload must be WebAssembly, within the limit, under the user's own id", async () => {
    const { registry, first, second } = await withTwoUsers(dialect);
    const path = artifactPath(first.id, "slug", "1.0.0");
    const tooLarge = Buffer.concat(
      [tinyArtifact()],
      REGISTRY_LIMITS.artifactBytes + 1,
    );
    for (const [user, to, bytes, status] of [
      [registry, path, tinyArtifact(), 401],
      [registry, path, tooLarge, 401],
      [second, path, tinyArtifact(), 403],
      [first, path, Buffer.from("<html>"), 400],
      [first, path, tooLarge, 413],
      [first, artifactPath(first.id, "..%2Fx", "1.0.0"), tinyArtifact(), 400],
    ])
      expect((await upload(user, to, bytes)).status).toBe(status);
    expect(await waiting(registry)).toEqual([]);
    await upload(first, path, tinyArtifact());
    expect((await download(registry, path)).status).toBe(404);
  });

  test("a version and its bytes never change, even once unpublished", async () => {
    const { first } = await withTwoUsers(dialect);
    const { id, wasm_path } = await first.publish();
    const artifact = tinyArtifact("other");
    for (const advice of ["already published", "republish it"]) {
      expect((await upload(first, wasm_path, artifact)).status).toBe(409);
      expect(
        (await upload(first, wasm_path, tinyArtifact("1.0.0"))).status,
      ).toBe(200);
      const again = await first.send(
        "POST",
        "genes",
        newVersion(first, { artifact }),
        { prefer: "resolution=merge-duplicates" },
      );
      expect(again).toMatchObject({
        status: 409,
        body: { message: expect.stringContaining(advice) },
      });
      expect((await download(first, wasm_path)).body).toEqual(
        tinyArtifact("1.0.0"),
      );
      await first.rpc("unpublish_gene", { p_gene_id: id });
    }
  });

  test("of simultaneous publishes one wins, and its bytes are served", async () => {
    const { registry, first } = await withTwoUsers(dialect);
    // Two connections to one SQLite file need a process each, as in on-demand.test.ts.
    const other =
      dialect === "postgres" ? (await registry.replica()).as(first) : first;
    const rivals = [first, other, first, other].map((user, at) => ({
      user,
      artifact: tinyArtifact(`rival ${at}`),
    }));
    const path = artifactPath(first.id, "slug", "1.0.0");
    for (const { user, artifact } of rivals) await upload(user, path, artifact);
    const answers = await Promise.all(
      rivals.map(({ user, artifact }) =>
        user.send("POST", "genes", newVersion(first, { artifact })),
      ),
    );
    const statuses = answers.map(({ status }) => status);
    expect(statuses.toSorted()).toEqual([201, 409, 409, 409]);
    expect((await download(registry, path)).body).toEqual(
      rivals[statuses.indexOf(201)].artifact,
    );
    expect(await waiting(registry)).toEqual([]);
  });

  test("an unpublished version is its owner's alone", async () => {
    const { registry, first, second } = await withTwoUsers(dialect);
    const admin = await registry.user("third", { isAdmin: true });
    const gene = await first.publish();
    const change = async (user, name) =>
      (await user.send("POST", `rpc/${name}`, { p_gene_id: gene.id })).status;
    const seenBy = async (user) => [
      ...(await Promise.all(
        [
          "genes",
          `genes?id=eq.${gene.id}`,
          `genes?owner_id=eq.${first.id}&published=eq.false`,
          `genes?content_hash=eq.${gene.content_hash}`,
          `gene_contribution_metrics?gene_id=eq.${gene.id}`,
        ].map(async (path) => (await user.get(path)).length > 0),
      )),
      "total" in (await user.rpc("get_gene_stats", { p_gene_id: gene.id })),
      (await download(user, gene.wasm_path)).status === 200,
    ];
    expect(await change(registry, "unpublish_gene")).toBe(401);
    expect(await change(second, "unpublish_gene")).toBe(403);
    expect(await change(first, "unpublish_gene")).toBe(200);
    expect(await seenBy(first)).not.toContain(false);
    for (const stranger of [registry, second, admin])
      expect(await seenBy(stranger)).not.toContain(true);
    expect(await change(second, "republish_gene")).toBe(404);
    expect(await change(first, "republish_gene")).toBe(200);
    expect((await download(registry, gene.wasm_path)).status).toBe(200);
  });

  test("uploads that are never published are bounded, and expire", async () => {
    let time = 0;
    const { registry, first, second } = await withTwoUsers(dialect, {
      now: () => new Date(time++),
    });
    const kept = await first.publish();
    const abandon = (user, version) =>
      upload(user, artifactPath(user.id, "slug", version), tinyArtifact());
    await abandon(second, "3.0.0");
    const versions = Array.from(
      { length: WAITING.uploads + 2 },
      (_, at) => `2.0.${at}`,
    );
    for (const version of versions) await abandon(first, version);
    expect(await waiting(registry)).toEqual(["3.0.0", ...versions.slice(2)]);

    await registry.service.db
      .updateTable("artifacts")
      .set({ size: WAITING.bytes / 2 })
      .where("gene_id", "is", null)
      .execute();
    await abandon(first, "4.0.0");
    expect(await waiting(registry)).toEqual([
      "3.0.0",
      versions.at(-1),
      "4.0.0",
    ]);

    time += WAITING.ms + 1;
    await abandon(second, "5.0.0");
    expect(await waiting(registry)).toEqual(["5.0.0"]);
    expect((await download(registry, kept.wasm_path)).status).toBe(200);
  });

  test("versions keep their order when a replica's clock is behind", async () => {
    let time = Date.UTC(2026, 0, 1);
    const { first } = await withTwoUsers(dialect, {
      now: () => new Date((time -= 10)),
    });
    const [one, two] = [
      await first.publish(),
      await first.publish({ version: "1.1.0" }),
    ];
    expect(await first.get("genes?order=created_at.asc")).toMatchObject([
      { id: one.id },
      { id: two.id, previous_version_id: one.id },
    ]);
  });
});
