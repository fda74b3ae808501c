import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { signInAt } from "../../../packages/engine/account/account.fixture.ts";
import {
  freshDatabase,
  newVersion,
  onEachDatabase,
  replicaOn,
} from "../../../packages/registry/registry.fixture.ts";
import {
  CLIENT_SECRET,
  startProvider,
} from "../../../packages/registry/sign-in/provider.fixture.ts";
import { commandLine } from "../command.fixture.ts";

async function serve(cli, args = [], env = {}) {
  const server = cli.start(["registry", "serve", ...args], { env });
  const [url] = await server.printed("stdout", /^\S+(?=\n)/);
  return { ...server, url };
}

const statusFor = (url, host) =>
  new Promise((resolve) =>
    get(`${url}/health`, { headers: { host }, agent: false }, (response) =>
      resolve(response.resume().statusCode),
    ),
  );

onEachDatabase((dialect) => {
  test("an administrator sets up a registry, and a colleague signs in and out", async () => {
    const database = await freshDatabase(dialect);
    const [admin, colleague] = [commandLine(), commandLine()];
    const provider = await startProvider();
    onTestFinished(provider.close);
    const env = { ...provider.env, ROTIFER_REGISTRY_DATABASE: database };
    const made = await admin.run(["registry", "init", "admin"], { env });
    const server = await serve(admin, ["--private"], env);
    const { url } = server;
    expect((await fetch(`${url}/rest/v1/genes`)).status).toBe(401);

    const joined = await admin.run(["login", url, "--with-token"], {
      stdin: `\ufeff${made.stdout.trim()}\r\n`,
    });
    expect(joined.stdout).toBe(
      `${url}: signed in as admin (administrator) with a token.\n`,
    );
    await admin.run(["registry", "user", "add", "first", "--gitlab", "first"]);
    const login = colleague.start(["login", url, "--provider", "gitlab"]);
    await fetch((await login.printed("stderr", /^http\S+(?=\n)/m))[0]);
    expect((await login.ended).stdout).toContain("as first through GitLab");

    // A refresh token works once, so all of these succeed only if one of them spends it.
    const file = join(colleague.home, ".rotifer/registry-tokens.json");
    const held = JSON.parse(readFileSync(file, "utf8"))[url];
    signInAt(colleague.home, url, held.accessToken, { ...held, expiresAt: 1 });
    const all = await Promise.all(
      [1, 2, 3].map(() => colleague.json(["whoami"])),
    );
    for (const { value } of all)
      expect(value).toMatchObject({ username: "first", problem: null });
    expect((await colleague.json(["logout"])).value.revoked).toBe(true);
    const listed = await admin.json(["registry", "token", "list"], { env });
    expect(listed.value.tokens).toMatchObject([{ username: "admin" }]);

    server.child.kill("SIGTERM");
    const { code, stdout, stderr } = await server.ended;
    expect({ code, stdout }).toEqual({ code: 0, stdout: `${url}\n` });
    expect(stderr).not.toMatch(new RegExp(`rot_|${CLIENT_SECRET}`));
  });
});

test("the embedded file is served on loopback, to known hosts, and to nobody as the local user", async () => {
  const cli = commandLine();
  const file = join(cli.home, ".rotifer/registry.db");
  const embedded = await replicaOn(file, { isEmbedded: true });
  const local = await embedded.get("/auth/v1/user");
  await embedded.post("genes", newVersion(local, { artifact: null }));
  const { url } = await serve(cli, ["--url", "https://genes.example.test"]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const genes = `${url}/rest/v1/genes`;
  expect(await (await fetch(genes)).json()).toHaveLength(1);
  const body = JSON.stringify(newVersion(local, { name: "b", artifact: null }));
  expect((await fetch(genes, { method: "POST", body })).status).toBe(401);
  expect((await fetch(`${url}/auth/v1/user`)).status).toBe(401);
  expect(await statusFor(url, "genes.example.test")).toBe(200);
  expect(await statusFor(url, "other.example.test")).toBe(403);

  const again = await cli.run([
    "registry",
    "serve",
    "--port",
    new URL(url).port,
  ]);
  expect(again.stderr).toContain("is already in use");
});

test("a token given as an argument is refused, and not repeated", async () => {
  const { code, stderr } = await commandLine().run([
    "login",
    "--token=rot_secret",
  ]);
  expect(code).toBe(2);
  expect(stderr).toContain("--with-token");
  expect(stderr).not.toContain("rot_secret");
});
