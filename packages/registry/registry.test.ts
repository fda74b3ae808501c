import { REGISTRY_LIMITS } from "@rotifer/engine/wire";
import { sql } from "kysely";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  freshDatabase,
  onEachDatabase,
  replicaOn,
  testRegistry,
  tinyArtifact,
} from "./registry.fixture.ts";
import { openRegistry } from "./registry.ts";

onEachDatabase((dialect) => {
  test("what one replica took, another serves", async () => {
    const registry = await testRegistry(dialect);
    const artifact = Buffer.concat(
      [tinyArtifact()],
      3 * REGISTRY_LIMITS.jsonBytes,
    );
    const gene = await (await registry.user("first")).publish({ artifact });
    const url = await (await registry.replica()).listen();
    const response = await fetch(
      `${url}/storage/v1/object/public/gene-wasm/${gene.wasm_path}`,
    );
    expect(artifact.equals(Buffer.from(await response.arrayBuffer()))).toBe(
      true,
    );
  });

  test("a bad request is told what is wrong with it", async () => {
    const registry = await testRegistry(dialect);
    for (const [request, status, message] of [
      [["GET", "tokens"], 404, "no GET /rest/v1/tokens"],
      [["DELETE", "genes?name=eq.slug"], 404, "no DELETE"],
      [["GET", "genes?readme=eq.x"], 400, "readme"],
      [["GET", "genes?name=like.a*"], 400, "eq.VALUE"],
      [["GET", "genes?name=eq.a&name=eq.b"], 400, "more than once"],
      [["GET", "genes?order=readme.asc"], 400, "created_at"],
      [["GET", "genes?limit=-1"], 400, "whole number"],
      [["GET", "genes?name=eq.%00"], 400, "NUL"],
      [["GET", "profiles"], 400, "username"],
      [
        ["GET", "genes", undefined, { authorization: "Bearer other" }],
        401,
        "token",
      ],
      [["POST", "rpc/search_genes", Buffer.from("{")], 400, "not JSON"],
      [["POST", "rpc/search_genes", { p_sort: "best" }], 400, "relevance"],
      [
        ["POST", "rpc/search_genes", { p_query: "x".repeat(501) }],
        400,
        "500 characters",
      ],
    ]) {
      expect(await registry.send(...request), request[1]).toMatchObject({
        status,
        body: { message: expect.stringContaining(message) },
      });
    }
  });

  test("a fault is logged, tells the client nothing, and leaves no half of a publish", async () => {
    const onError = vi.fn();
    const registry = await testRegistry(dialect, { onError });
    await registry.service.db.schema.dropTable("terms").execute();
    await expect((await registry.user("first")).publish()).rejects.toThrow(
      /^the registry failed: expected 500/,
    );
    expect(String(onError.mock.calls[0])).toContain("terms");
    expect(await registry.get("genes")).toEqual([]);
  });

  test("tables of a newer version are refused", async () => {
    const registry = await testRegistry(dialect);
    await sql`insert into registry_migrations values ('genes-99')`.execute(
      registry.service.db,
    );
    await expect(registry.replica()).rejects.toThrow("newer version");
  });

  if (dialect !== "postgres") return;

  test("replicas that start together migrate once", async () => {
    const database = await freshDatabase(dialect);
    const replicas = await Promise.all(
      [1, 2, 3, 4].map(() => replicaOn(database)),
    );
    for (const replica of replicas)
      expect(await replica.get("genes")).toEqual([]);
  });

  test("a replica outlives the loss of its connection", async () => {
    const registry = await testRegistry(dialect, { onError: () => undefined });
    const hangUp = sql`select pg_terminate_backend(pg_backend_pid())`;
    await expect(
      registry.service.db.transaction().execute((trx) => hangUp.execute(trx)),
    ).rejects.toThrow();
    await expect
      .poll(async () => (await registry.send("GET", "genes")).status, {
        timeout: 60_000,
      })
      .toBe(200);
  });
});

test("an oversized body is refused, whether or not it states its length", async () => {
  const url = await (await testRegistry()).listen();
  const bytes = Buffer.alloc(REGISTRY_LIMITS.jsonBytes + 1);
  for (const body of [bytes, new Blob([bytes]).stream()]) {
    const response = await fetch(`${url}/rest/v1/rpc/search_genes`, {
      method: "POST",
      body,
      duplex: "half",
    });
    expect([response.status, await response.json()]).toEqual([
      413,
      { message: "the request is larger than 1 MiB" },
    ]);
  }
});

test("a database that cannot be opened is explained without its password", async () => {
  const server = createServer((socket) => socket.resume().end()).listen(
    0,
    "127.0.0.1",
  );
  onTestFinished(() => void server.close());
  await once(server, "listening");
  for (const [scheme, message] of [
    ["postgres", "cannot open the PostgreSQL database"],
    ["mysql", "mysql://"],
  ]) {
    const { failure } = await openRegistry(
      `${scheme}://user:hidden@127.0.0.1:${server.address().port}/db`,
    ).catch((error) => error);
    expect(failure.message).toContain(message);
    expect(JSON.stringify(failure)).not.toContain("hidden");
  }
});

test("a body that comes over the network in chunks is read, and bounded", async () => {
  const url = await (await testRegistry()).listen();
  const statusOf = async (text) => {
    const body = new Blob([text]).stream();
    const search = `${url}/rest/v1/rpc/search_genes`;
    return (await fetch(search, { method: "POST", body, duplex: "half" }))
      .status;
  };
  expect(await statusOf("{}")).toBe(200);
  expect(await statusOf(" ".repeat(2 ** 20 + 1))).toBe(413);
});
