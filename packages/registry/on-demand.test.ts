import { LOCAL_USER } from "@rotifer/engine/wire";
import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../engine/project.fixture.ts";
import { embeddedFile, embeddedRegistry } from "./on-demand.ts";
import { clientOf, newVersion, publishAs } from "./registry.fixture.ts";

function newUser() {
  const home = temporaryFolder();
  return { home, stateDir: join(home, ".rotifer") };
}

function open(user) {
  const registry = embeddedRegistry(user);
  onTestFinished(() => registry.close());
  return clientOf(registry);
}

test("reading creates nothing, and sees what another then publishes", async () => {
  const user = newUser();
  const reader = open(user);
  expect(await reader.get("genes?name=eq.slug")).toEqual([]);
  expect(await reader.rpc("search_genes", { p_query: "slug" })).toEqual([]);
  expect(await reader.get("profiles?username=eq.local")).toMatchObject([
    LOCAL_USER,
  ]);
  await reader.rpc("track_download", { p_gene_id: "slug" });
  expect(readdirSync(user.home)).toEqual([]);

  await publishAs(open(user), LOCAL_USER);
  expect(await reader.rpc("search_genes", { p_query: "slug" })).toMatchObject([
    { owner_username: "local" },
  ]);
  if (process.platform !== "win32")
    expect(statSync(embeddedFile(user)).mode & 0o777).toBe(0o600);
});

test("processes that start together share one file, and each version has one winner", async () => {
  const user = newUser();
  const versions = Array.from({ length: 20 }, (_, at) =>
    newVersion(LOCAL_USER, { version: `1.0.${at}`, artifact: null }),
  );
  const children = [1, 2].map(() =>
    fork(join(import.meta.dirname, "publisher.fixture.ts"), {
      execArgv: ["--import", "tsx"],
    }),
  );
  onTestFinished(() => children.forEach((child) => child.kill()));
  const heard = () =>
    Promise.all(
      children.map(async (child) => (await once(child, "message"))[0]),
    );
  await heard();
  for (const child of children) child.send({ user, versions });
  const [one, other] = await heard();
  expect(versions.map((_, at) => [one[at], other[at]].sort())).toEqual(
    versions.map(() => [201, 409]),
  );
  expect(await open(user).rpc("search_genes")).toMatchObject([
    { version: "1.0.19", total_count: 1 },
  ]);
});
