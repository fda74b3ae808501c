import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { temporaryFolder, writeFiles } from "../project.fixture.ts";
import { currentUser } from "../project/user.ts";
import { useRegistry } from "../publishing/publishing.fixture.ts";
import { testServer } from "../web-server.fixture.ts";
import { registryAddress } from "./address.ts";
import { RegistryClient } from "./client.ts";
import { parseReference } from "./resolve.ts";

afterEach(() => vi.unstubAllEnvs());

function clientOf(endpoint, more = {}, signal?) {
  const user = currentUser(temporaryFolder());
  useRegistry(user, endpoint, "token", more);
  return new RegistryClient({ user, signal });
}

const failureOf = (work) =>
  work.then(
    () => Promise.reject(new Error("it should have failed")),
    (error) => error.failure,
  );
const READ = { path: "/rest/v1/genes" };
const WRITE = { ...READ, json: {} };

test("the file beats the environment, and with neither the registry is embedded", () => {
  const user = currentUser(temporaryFolder());
  const endpoint = () => registryAddress(user).endpoint;
  vi.stubEnv("ROTIFER_CLOUD_ENDPOINT", "");
  vi.stubEnv("ROTIFER_CLOUD_ANON_KEY", "");
  expect(endpoint()).toBe("embedded");
  vi.stubEnv("ROTIFER_CLOUD_ANON_KEY", "key");
  expect(endpoint()).toBe("https://cloud.rotifer.dev");
  vi.stubEnv("ROTIFER_CLOUD_ENDPOINT", "https://One.test:443/genes//");
  expect(endpoint()).toBe("https://one.test/genes");
  const save = (text) => writeFiles(user.stateDir, { "cloud.json": text });
  save('\ufeff{\r\n// ours\r\n"endpoint": "https://two.test",\r\n}');
  expect(endpoint()).toBe("https://two.test");
  save('{"endpoint": "https://me:hidden@two.test"}');
  expect(endpoint).toThrow("hold no password");
  save("{");
  expect(endpoint).toThrow("not valid JSON");
});

test("a read is tried three times, and a write that may have happened only once", async () => {
  for (const answer of [
    (response) => response.writeHead(503).end(),
    (response) => response.destroy(),
  ]) {
    const { url, requests } = await testServer((_, response) =>
      answer(response),
    );
    const client = clientOf(url);
    expect((await failureOf(client.send(READ))).reason).toBe("request-failed");
    expect(requests.splice(0)).toHaveLength(3);
    expect((await failureOf(client.send(WRITE))).hint).toContain(
      "may have been done",
    );
    expect(requests).toHaveLength(1);
  }
});

test("a write that was turned away as too soon is sent again", async () => {
  const { url, requests } = await testServer((_, response) =>
    response.writeHead(requests.length === 1 ? 429 : 201).end(),
  );
  expect((await clientOf(url).send(WRITE)).status).toBe(201);
});

test("silence, a flood and a strange answer each end in a clear failure", async () => {
  const { url } = await testServer(({ url: path }, response) => {
    if (path === "/flood") response.end(Buffer.alloc(2 << 20));
    if (path === "/page") response.end("<html>");
    if (path === "/rows") response.end('[{"id": 1}]');
  });
  const client = clientOf(url);
  const rows = z.array(z.object({ id: z.string() }));
  const failures = await Promise.all(
    [
      clientOf(url, { timeoutMs: 20 }).send({ path: "/silence" }),
      client.send({ path: "/flood", mostMiB: 1 }),
      client.json({ path: "/page" }, rows),
      client.json({ path: "/rows" }, rows),
    ].map(failureOf),
  );
  expect(failures.map(({ message }) => message)).toEqual([
    expect.stringContaining("did not answer in time"),
    expect.stringContaining("more than the 1 MiB"),
    expect.stringContaining("is not JSON"),
    expect.stringContaining("[0].id: expected string"),
  ]);
});

test("a request's time limit outlives a garbage collection", async () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const { url } = await testServer((_request, response) => {
    collectGarbage();
    setTimeout(() => response.end("[]"), 1500).unref();
  });
  const client = clientOf(url, {}, new AbortController().signal);
  expect(
    await failureOf(client.send({ ...READ, withinMs: 500 })),
  ).toMatchObject({ reason: "request-timeout" });
});

test("a redirect is not followed", async () => {
  const elsewhere = await testServer();
  const { url, requests } = await testServer((_, response) =>
    response.writeHead(307, { location: elsewhere.url }).end(),
  );
  expect((await failureOf(clientOf(url).send(READ))).reason).toBe(
    "redirect-denied",
  );
  expect(requests[0].headers.authorization).toBe("Bearer token");
  expect(elsewhere.requests).toEqual([]);
});

test("another machine is reached through the proxy, and gets no token over plain http", async () => {
  const proxy = await testServer((_, response) => response.end("[]"));
  for (const name of ["http_proxy", "npm_config_http_proxy"])
    vi.stubEnv(name, proxy.url);
  for (const name of ["no_proxy", "NO_PROXY", "npm_config_no_proxy"])
    vi.stubEnv(name, "");
  const client = clientOf("http://registry.test");
  await client.send(READ);
  expect(
    (await failureOf(client.send({ ...WRITE, signIn: "required" }))).reason,
  ).toBe("plain-http");
  expect(proxy.requests).toMatchObject([
    { url: "http://registry.test/rest/v1/genes" },
  ]);
  expect(proxy.requests[0].headers.authorization).toBeUndefined();
});

test("all rows are read, page by page", async () => {
  const all = Array.from({ length: 450 }, (_, id) => id);
  const { url } = await testServer((request, response) => {
    const query = new URL(request.url, url).searchParams;
    const offset = Number(query.get("offset"));
    const page = all.slice(offset, offset + Number(query.get("limit")));
    response.end(JSON.stringify(page));
  });
  expect(await clientOf(url).allRows("genes", {}, z.number())).toEqual(all);
});

test("a reference is read as people type it, and a path is none", () => {
  expect(parseReference(" @Team/Slug@1.2.0 ")).toEqual({
    owner: "Team",
    name: "slug",
    version: "1.2.0",
  });
  expect(parseReference("slug@latest")).toEqual({ name: "slug" });
  expect(parseReference("AB".repeat(32))).toEqual({ hash: "ab".repeat(32) });
  for (const text of ["", "../x", "@a/../x", "a,b", "a&owner_id=eq.1"])
    expect(() => parseReference(text)).toThrow("does not name");
});
