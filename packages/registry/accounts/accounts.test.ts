import { expect, test } from "vitest";
import {
  clientOf,
  newVersion,
  onEachDatabase,
  testRegistry,
} from "../registry.fixture.ts";

const statusOf = async (client, name, body = {}) =>
  (await client.send("POST", `rpc/${name}`, body)).status;

const works = async (registry, { token }) =>
  (await clientOf(registry, token).send("GET", "/auth/v1/user")).status === 200;

onEachDatabase((dialect) => {
  test("a token works until it is revoked, runs out or its user is disabled", async () => {
    let time = Date.now();
    const registry = await testRegistry(dialect, { now: () => new Date(time) });
    const other = await registry.replica();
    const admin = await registry.user("admin", { isAdmin: true });
    await admin.rpc("add_user", { username: "@CI" });
    const make = (name, days?) =>
      admin.rpc("create_token", { name, username: "ci", days });
    const tokens = [await make("a"), await make("b"), await make("c", null)];
    const working = () => Promise.all(tokens.map((one) => works(other, one)));
    expect(await working()).toEqual([true, true, true]);
    const listed = await admin.rpc("list_tokens", { username: "ci" });
    expect(listed.filter(({ usedAt }) => usedAt)).toHaveLength(3);
    expect(JSON.stringify(listed)).not.toContain("rot_");

    await admin.rpc("revoke_token", { id: tokens[0].id });
    expect(await working()).toEqual([false, true, true]);
    time += 91 * 86_400_000;
    expect(await working()).toEqual([false, false, true]);
    await admin.rpc("change_user", { username: "ci", isDisabled: true });
    await admin.rpc("change_user", { username: "ci", isDisabled: false });
    expect(await working()).toEqual([false, false, false]);
  });

  test("only an administrator administers, and cannot lock themselves out", async () => {
    const registry = await testRegistry(dialect);
    const admin = await registry.user("admin", { isAdmin: true });
    const user = await registry.user("user");
    for (const [name, body] of [
      ["add_user", { username: "new" }],
      ["add_first_admin", { username: "new" }],
      ["change_user", { username: "user", isAdmin: true }],
      ["list_users", {}],
      ["list_tokens", { username: "admin" }],
      ["create_token", { name: "x", username: "admin" }],
      ["create_token", { name: "outlives-its-maker" }],
      ["set_maintainer", { domain: "a", username: "user", maintains: true }],
    ]) {
      expect(await statusOf(registry, name, body), name).toBe(401);
      expect(await statusOf(user, name, body), name).toBe(403);
    }
    expect(await user.rpc("list_tokens")).toMatchObject([{ username: "user" }]);
    const [{ id }] = await admin.rpc("list_tokens", { username: "admin" });
    expect(await statusOf(user, "revoke_token", { id })).toBe(404);

    const self = { username: "admin", isAdmin: false };
    expect(await statusOf(admin, "change_user", self)).toBe(403);
    for (const username of ["USER", "local"])
      expect(await statusOf(admin, "add_user", { username })).toBe(409);
    expect(await statusOf(admin, "add_user", { username: "../x" })).toBe(400);
    expect(await statusOf(admin, "add_first_admin", { username: "b" })).toBe(
      409,
    );
  });

  test("a maintainer appoints others for that domain alone", async () => {
    const registry = await testRegistry(dialect);
    const admin = await registry.user("admin", { isAdmin: true });
    const first = await registry.user("first");
    await registry.user("second");
    const set = (by, domain, username, maintains = true) =>
      statusOf(by, "set_maintainer", { domain, username, maintains });
    expect(await set(admin, "text", "first")).toBe(200);
    expect(await set(first, "text.slug", "second")).toBe(403);
    expect(await set(first, "text", "second")).toBe(200);
    expect(await set(admin, "text", "first", false)).toBe(200);
    expect(await set(first, "text", "first")).toBe(403);
    expect(await first.rpc("list_maintainers")).toEqual([
      { domain: "text", username: "second" },
    ]);
  });

  test("a private registry shows nothing to a stranger, artifacts included", async () => {
    const registry = await testRegistry(dialect, { isPrivate: true });
    const user = await registry.user("user");
    const { wasm_path } = await user.publish();
    for (const request of [
      ["GET", "genes"],
      ["POST", "rpc/search_genes", {}],
      ["GET", `/storage/v1/object/public/gene-wasm/${wasm_path}`],
    ]) {
      expect((await registry.send(...request)).status).toBe(401);
      const { status, headers } = await user.send(...request);
      expect(status).toBe(200);
      expect(headers.get("cache-control")).not.toContain("public");
    }
    const row = newVersion(user, { name: "other", artifact: null });
    expect((await registry.send("POST", "genes", row)).status).toBe(401);
    expect(await registry.get("/health")).toEqual({ status: "ok" });
    expect((await registry.get("/auth/v1/settings")).workbench).toEqual({
      private: true,
    });
  });
});
