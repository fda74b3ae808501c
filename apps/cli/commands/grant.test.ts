import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  FETCHER,
  networkOf,
  testServer,
} from "../../../packages/engine/web-server.fixture.ts";
import { commandLine, geneFiles } from "../command.fixture.ts";

const SECRET = "pl4nted/s3cret+value";
const canUseTerminal =
  process.platform === "linux" && !spawnSync("script", ["--version"]).error;

function webProject(host, more = {}) {
  return commandLine(
    geneFiles("web", FETCHER, { ...networkOf([host]), ...more }),
  );
}

const runOn = (url) => ["run", "web", "--input", JSON.stringify({ url })];

test("nothing is sent before a grant, which says what it allows, or after a revoke", async () => {
  const { host, url, requests } = await testServer();
  const cli = webProject(host, { env: ["PLANTED"] });
  const unasked = await cli.run(["grant", "web"], { stdin: "y\n" });
  expect(unasked.code).toBe(2);
  expect(unasked.stderr).toContain(`Send requests to ${host}`);
  expect(unasked.stderr).toContain("--yes");
  expect((await cli.run(runOn(url))).stderr).toContain("rotifer grant web");
  expect(requests).toEqual([]);

  expect((await cli.run(["grant", "web", "--yes"])).stdout).toContain(
    "PLANTED is not set",
  );
  expect((await cli.run(runOn(url))).stderr).toMatch(
    /live, 1 request, captured \d{4}-/,
  );
  expect((await cli.json(["revoke", "web"])).value.revoked).toBe(true);
  expect((await cli.json(runOn(url))).value.error.kind).toBe(
    "permission-denied",
  );
  expect(requests).toHaveLength(1);
});

test.skipIf(!canUseTerminal)(
  "on a terminal, a grant is asked for and a secret is not shown",
  async () => {
    const cli = webProject("api.example.com");
    async function answer(words, question, keys) {
      const { child, printed, ended } = cli.startOnTerminal(words);
      await printed("stdout", question);
      child.stdin.write(keys);
      return ended;
    }
    expect((await answer("grant web", /\[y\/N\]/, "\r")).code).toBe(1);
    expect((await answer("grant web", /\[y\/N\]/, "\x03")).code).toBe(1);
    expect((await answer("grant web", /\[y\/N\]/, "y\r")).stdout).toContain(
      "Granted.",
    );
    const typed = await answer(
      "secret set PLANTED",
      /hidden/,
      `${SECRET}\rmore\r`,
    );
    expect(typed.stdout).not.toContain(SECRET);
    expect(
      JSON.parse(readFileSync(join(cli.home, ".rotifer/secrets.json"), "utf8")),
    ).toEqual({ PLANTED: `${SECRET}\nmore` });
  },
);

test.each([
  [["KEY", SECRET]],
  [[`KEY=${SECRET}`]],
  [["KEY", `--value=${SECRET}`]],
])("secret set %j is refused, and not repeated", async (words) => {
  const { code, stdout, stderr } = await commandLine().run([
    "secret",
    "set",
    ...words,
  ]);
  expect(code).toBe(2);
  expect(stdout + stderr).not.toContain(SECRET);
});

test.each([
  `{"KEY": "${SECRET}" oops}`,
  `{"KEY": ["${SECRET}"]}`,
  `"${SECRET}"`,
])("a damaged store, %s, is not quoted", async (text) => {
  const cli = commandLine({ "../home/.rotifer/secrets.json": text });
  const { code, stderr } = await cli.run(["secret", "list"]);
  expect(code).toBe(1);
  expect(stderr).toContain("secrets.json");
  expect(stderr).not.toContain(SECRET);
});

test("recordings serve tests, the Arena and --recorded, and a planted secret is only in its store", async () => {
  const { host, url, requests } = await testServer(({ headers }, response) =>
    response.end(`you are ${headers["x-key"]}`),
  );
  const input = { url, headers: { "x-key": "${env:PLANTED}" } };
  const expectedOutput = { status: 200, body: "you are REDACTED_PLANTED" };
  const cli = webProject(host, {
    externalDependencies: [{ credentials: ["PLANTED"] }],
  });
  cli.write({ "arena/test.json": { testCases: [{ input, expectedOutput }] } });
  let printed = "";
  async function say(args, options?) {
    const { stdout, stderr } = await cli.run(args, options);
    printed += stdout + stderr;
    return stdout + stderr;
  }
  const run = ["run", "web", "--input", JSON.stringify(input)];

  await say(["secret", "set", "PLANTED"], { stdin: `\ufeff${SECRET}\r\n` });
  expect(await say(["secret", "list"])).toBe("PLANTED\n");
  expect(await say(["arena", "run"])).toContain("`rotifer record web`");
  await say(["grant", "web", "--yes"]);
  expect(await say(["record", "web"])).toContain("--share");
  expect(requests.map(({ headers }) => headers["x-key"])).toEqual([SECRET]);
  for (const args of [
    ["test", "web"],
    ["arena", "run"],
    [...run, "--recorded"],
  ])
    expect(await say(args)).toMatch(/recorded, 1 request, captured \d{4}-/);
  expect(await say(["record", "web", "--share"])).toContain(
    "genes/web/recordings/",
  );
  expect(await say(["record", "web", "--list"])).toContain(`GET ${url}`);
  expect(requests).toHaveLength(1);
  expect(printed).not.toContain(SECRET);

  const outside = await cli.run([...run, "--no-sandbox"]);
  expect(outside.stderr).toMatch(
    /live, 1 request[^]*notice: web was run outside the sandbox/,
  );
  expect(requests[1].headers["x-key"]).toBe(SECRET);

  const folder = join(cli.root, "..");
  const holders = () =>
    readdirSync(folder, { recursive: true })
      .map((path) => join(folder, path))
      .filter(
        (path) =>
          statSync(path).isFile() && readFileSync(path).includes(SECRET),
      );
  expect(holders()).toEqual([join(cli.home, ".rotifer/secrets.json")]);
  await say(["secret", "remove", "PLANTED"]);
  expect(holders()).toEqual([]);
}, 120_000);

test.skipIf(spawnSync("openssl", ["version"]).error)(
  "https works with a certificate that is trusted and for that name, and with no other",
  async () => {
    const cli = commandLine({});
    const [key, cert] = ["key.pem", "cert.pem"].map((name) =>
      join(cli.home, name),
    );
    const request =
      "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=DNS:localhost";
    execFileSync(
      "openssl",
      [...request.split(" "), "-keyout", key, "-out", cert],
      { stdio: "ignore" },
    );
    const server = createServer(
      { key: readFileSync(key), cert: readFileSync(cert) },
      (_request, response) => response.end("safe"),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const hosts = ["localhost", "127.0.0.1"].map(
      (name) => `${name}:${server.address().port}`,
    );
    cli.write(geneFiles("web", FETCHER, networkOf(hosts)));
    await cli.run(["grant", "web", "--yes"]);

    const trusting = { env: { NODE_EXTRA_CA_CERTS: cert } };
    const fetchFrom = async (host, options?) =>
      (await cli.json(runOn(`https://${host}`), options)).value;
    expect((await fetchFrom(hosts[0], trusting)).output.body).toBe("safe");
    expect((await fetchFrom(hosts[0])).error.message).toMatch(/self.signed/);
    expect((await fetchFrom(hosts[1], trusting)).error.message).toContain(
      "does not match",
    );
  },
);

test.skipIf(process.platform === "win32")(
  "Ctrl-C during a request hangs up, and the run is cancelled",
  async () => {
    let hasHungUp = false;
    const { host, url, requests } = await testServer((_request, response) =>
      response.on("close", () => (hasHungUp = true)),
    );
    const cli = webProject(host);
    await cli.run(["grant", "web", "--yes"]);
    const { child, ended } = cli.start([...runOn(url), "--json"]);
    await expect.poll(() => requests).toHaveLength(1);
    child.kill("SIGINT");
    const { code, stdout } = await ended;
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      error: { kind: "cancelled" },
      source: "live",
      sent: 1,
    });
    await expect.poll(() => hasHungUp).toBe(true);
  },
);

test("secrets that are set at the same moment are all kept", async () => {
  const cli = commandLine({});
  const names = [..."ABCDEFGH"];
  await Promise.all(
    names.map((name) => cli.run(["secret", "set", name], { stdin: "value" })),
  );
  expect((await cli.json(["secret", "list"])).value).toEqual({ names });
});
