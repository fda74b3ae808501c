import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { testRegistry } from "../../registry/registry.fixture.ts";
import { startProvider } from "../../registry/sign-in/provider.fixture.ts";
import { providersIn } from "../../registry/sign-in/settings.ts";
import { testProject, writeFiles } from "../project.fixture.ts";
import { testServer } from "../web-server.fixture.ts";
import { signInAt } from "./account.fixture.ts";

const TOKENS = ".rotifer/registry-tokens.json";
const CLOUD = ".rotifer/cloud.json";

afterEach(() => vi.unstubAllEnvs());

function person() {
  const project = testProject();
  return {
    ...project,
    read: (file) => JSON.parse(readFileSync(join(project.home, file), "utf8")),
    /** `browse` stands for the person at their browser. */
    join: (address, browse = (url) => fetch(url), options = {}) =>
      project.call(
        "account.join",
        { address, openBrowser: false },
        { onEvent: ({ url }) => void browse(url), ...options },
      ),
  };
}

async function team() {
  const provider = await startProvider();
  onTestFinished(provider.close);
  const providers = providersIn(provider.env);
  const registry = await testRegistry("sqlite", { providers });
  const admin = await registry.user("admin", { isAdmin: true });
  await admin.rpc("add_user", { username: "first", github: "first" });
  const sessions = () => admin.rpc("list_tokens", { username: "first" });
  return { provider, admin, sessions, url: await registry.listen() };
}

/** A registry that is not ours, and notes what it is sent. */
const foreignRegistry = () =>
  testServer(({ url }, response) => {
    const answer = {
      "/rest/v1/rpc/suggest_domain": [],
      "/auth/v1/user": { id: "1", email: "someone@example.test" },
    }[url];
    response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer));
  });

test("a colleague joins through a browser, goes back to the embedded registry, returns and signs out", async () => {
  const { url, sessions } = await team();
  const me = person();
  const theirs = '\ufeff{"access_token": "of-another-tool"}';
  writeFiles(me.home, { ".rotifer/credentials.json": theirs });
  const strayAnswers = [];
  const joined = await me.join(` ${url.slice(7)}/ `, async (page) => {
    const callback = new URL(new URL(page).searchParams.get("redirect_to"));
    for (const search of ["?code=x", "?code=x&state=wrong"])
      strayAnswers.push((await fetch(new URL(search, callback))).status);
    await fetch(page);
  });
  expect(strayAnswers).toEqual([400, 400]);
  expect(joined).toMatchObject({
    registry: url,
    signedIn: true,
    username: "first",
    provider: "github",
  });
  if (process.platform !== "win32")
    expect(statSync(join(me.home, TOKENS)).mode & 0o777).toBe(0o600);

  expect(await me.call("account.use", { address: "embedded" })).toMatchObject({
    registry: "embedded",
    username: "local",
    known: [url],
  });
  expect(me.read(CLOUD)).toEqual({});
  expect((await me.join(url)).username).toBe("first");
  expect(await sessions()).toHaveLength(1);

  expect(await me.call("account.logout")).toMatchObject({ revoked: true });
  expect(await sessions()).toEqual([]);
  expect(me.read(TOKENS)).toEqual({});
  expect(readFileSync(join(me.home, ".rotifer/credentials.json"), "utf8")).toBe(
    theirs,
  );
});

test("a sign-in that is refused or cancelled changes nothing", async () => {
  const { url, provider } = await team();
  const me = person();
  provider.person = { id: 5, login: "stranger" };
  await expect(me.join(url)).rejects.toThrow("stranger is not a member");
  const controller = new AbortController();
  await expect(
    me.join(url, () => controller.abort(), { signal: controller.signal }),
  ).rejects.toMatchObject({ failure: { kind: "cancelled" } });
  for (const token of ["rot_unknown", "two words", ""]) {
    const failure = await me.failureOf("account.join", { address: url, token });
    expect(failure.message).toMatch(/does not (accept this|hold a) token/);
  }
  expect(
    (await me.failureOf("account.use", { address: "rot_pasted here" })).message,
  ).toBe("that is a token, and not an address");
  const address = "http://registry.example.test";
  expect(
    await me.failureOf("account.join", { address, token: "rot_x" }),
  ).toMatchObject({ reason: "plain-http" });
  expect(await me.call("account.status")).toMatchObject({
    registry: "embedded",
    known: [],
  });
});

test("a caller who cannot wait is given the page, and finds the sign-in done later", async () => {
  const { url } = await team();
  const me = person();
  await me.call("account.use", { address: url });
  const login = () =>
    me.call("account.login", { openBrowser: false, waitSeconds: 0 });
  const waiting = await login();
  expect(waiting.signedIn).toBe(false);
  expect((await login()).url).toBe(waiting.url);
  expect(await (await fetch(waiting.url)).text()).toContain(
    "You are signed in",
  );
  expect(await login()).toMatchObject({ username: "first", url: null });
});

test("a token goes to no registry but its own", async () => {
  const { url, admin } = await team();
  const other = await foreignRegistry();
  const me = person();
  writeFiles(me.home, {
    ".rotifer/credentials.json": { access_token: "x", expires_at: 9e15 },
  });
  await me.call("account.join", { address: url, token: `${admin.token}\r\n` });
  vi.stubEnv("ROTIFER_CLOUD_ENDPOINT", url);
  vi.stubEnv("ROTIFER_CLOUD_TOKEN", admin.token);
  expect(await me.call("account.confirm")).toMatchObject({
    fromEnvironment: true,
    isAdmin: true,
  });

  await me.call("account.use", { address: other.url, anonKey: "public" });
  expect((await me.failureOf("members.tokens")).reason).toBe("signed-out");
  await me.call("account.logout");
  expect(JSON.stringify(other.requests)).not.toContain("authorization");

  await me.call("account.use", { address: "embedded" });
  expect((await me.call("account.status")).registry).toBe("embedded");
  expect(
    await me.call("account.join", { address: other.url, token: "theirs" }),
  ).toMatchObject({ username: "someone", known: [url, other.url] });
  expect(me.read(CLOUD)).toEqual({ endpoint: other.url, anonKey: "public" });
});

test("callers that find the token run out refresh it once, and a revoked one signs them out", async () => {
  const { url, admin, sessions } = await team();
  const me = person();
  await me.join(url);
  const before = me.read(TOKENS)[url];
  signInAt(me.home, url, before.accessToken, { ...before, expiresAt: 1 });
  const lists = await Promise.all(
    [1, 2, 3, 4].map(() => me.call("members.tokens")),
  );
  expect(lists.map(({ tokens }) => tokens.length)).toEqual([1, 1, 1, 1]);
  expect(me.read(TOKENS)[url].refreshToken).not.toBe(before.refreshToken);

  await admin.rpc("revoke_token", { id: (await sessions())[0].id });
  expect(await me.call("account.confirm")).toMatchObject({ signedIn: false });
  expect(me.read(TOKENS)).toEqual({});
});

test("a registry that is down keeps the sign-in, and signing out says that it was not told", async () => {
  const down = await testServer((_request, response) =>
    response.writeHead(500).end(),
  );
  const me = person();
  signInAt(me.home, down.url, "old", { refreshToken: "kept", expiresAt: 1 });
  expect(await me.call("account.confirm")).toMatchObject({
    signedIn: true,
    problem: expect.stringContaining("500"),
  });
  expect(me.read(TOKENS)[down.url].refreshToken).toBe("kept");
  expect(await me.call("account.logout")).toMatchObject({
    revoked: false,
    problem: expect.stringContaining("not revoked"),
  });
  expect(me.read(TOKENS)).toEqual({});
});

test("a damaged file of tokens is named, and not quoted", async () => {
  const me = person();
  writeFiles(me.home, { [TOKENS]: '{"a": {"accessToken": rot_secret' });
  const failure = await me.failureOf("account.status");
  expect(failure.message).toContain("registry-tokens.json is damaged");
  expect(JSON.stringify(failure)).not.toContain("rot_secret");
});
