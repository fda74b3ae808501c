import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";
import { readSource } from "../registry/source-section.ts";
import { fileNameOf } from "../testing/recordings.ts";
import { lacks, OFFLINE_CRATES } from "../toolchains/toolchains.fixture.ts";
import { networkOf, testServer } from "../web-server.fixture.ts";
import {
  LOUD,
  loudGene,
  twoProjects,
  useRegistry,
} from "./publishing.fixture.ts";

const PACKAGE = {
  "node_modules/caps/package.json": { name: "caps", version: "2.1.0" },
  "node_modules/caps/index.js": "exports.up = (text) => text.toUpperCase();",
  "node_modules/caps/index.d.ts": "export function up(text: string): string;",
};

/** In parts, so that no scan of this repository takes it for a real one. */
const TOKEN_PARTS = ["ghp_", "q7Lm2Xc9Vb4Nz8Kd1Rt6Yp3Ws5Hj0Fg7Ue2A"];
const TOKEN = TOKEN_PARTS.join("");

test("a freshly wrapped function is published with what it imports, runs with no packages, and forks into a gene that builds", async () => {
  const { author, reader } = twoProjects({
    ...PACKAGE,
    "src/shout.ts": `import { up } from "caps";
import { MARK } from "./marks/index.js";
import type { Words } from "./words";
export const shout = (text: Words): string => up(text) + MARK;`,
    "src/marks/index.ts": 'export const MARK = "!";',
    "src/words.ts": "export type Words = string;",
    "src/unrelated.ts": "export const plan = 1;",
  });
  await author.call("gene.wrap", { name: "shout", from: "src/shout.ts#shout" });
  author.write({
    "genes/shout/notes.txt": "not for others",
    "genes/shout/README.md": "# Shout",
  });
  const published = await author.call("publish.gene", { gene: "shout" });
  expect(published.files.map(({ path }) => path)).toEqual([
    "genes/shout/README.md",
    "genes/shout/index.ts",
    "genes/shout/phenotype.json",
    "genes/shout/shim.ts",
    "genes/shout/testsuite.json",
    "src/marks/index.ts",
    "src/shout.ts",
    "src/words.ts",
  ]);
  expect(published).toMatchObject({
    reference: "@local/shout@0.1.0",
    leavesMachine: false,
    packages: [{ name: "caps", version: "2.1.0" }],
  });

  expect(
    await reader.call("install.gene", { reference: "shout" }),
  ).toMatchObject({
    wasmHash: published.wasmHash,
    source: "unverified",
    grade: null,
  });
  const input = { text: "hi" };
  expect((await reader.run("shout", input)).output).toEqual({ result: "HI!" });
  expect(await reader.call("gene.test", { gene: "shout" })).toMatchObject({
    failed: 0,
  });
  const artifact = readFileSync(join(reader.root, "genes/shout/gene.ir.wasm"));
  for (const bytes of [artifact, ...readSource(artifact).files.values()])
    expect(bytes.includes(author.root)).toBe(false);

  expect(
    await reader.call("install.fork", { gene: "shout", name: "mine" }),
  ).toMatchObject({
    packages: [{ name: "caps", version: "2.1.0", installed: null }],
    error: { missingPackage: "caps" },
  });
  reader.write({
    ...PACKAGE,
    "genes/mine/imported/src/marks/index.ts": 'export const MARK = "?";',
  });
  expect((await reader.run("mine", input)).output).toEqual({ result: "HI?" });
  expect(
    await reader.call("install.gene", { reference: "shout", force: true }),
  ).toMatchObject({ source: "verified", grade: "A" });
});

test("a freshly wrapped skill is published, and is still a skill once installed", async () => {
  const { author, reader } = twoProjects({
    "tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies.\n---\nBe brief.",
  });
  await author.call("skill.wrap", { name: "tidy", path: "tidy" });
  await author.call("publish.gene", { gene: "tidy" });
  await reader.call("install.gene", { reference: "tidy" });
  const [theirs, ours] = [
    await author.run("tidy", { prompt: "x" }),
    await reader.run("tidy", { prompt: "x" }),
  ];
  expect(ours.output.result).toContain("Be brief.");
  expect(ours.notice).toBeDefined();
  expect(ours.notice).toBe(theirs.notice);
});

test.skipIf(lacks("rust"))(
  "a freshly wrapped Rust function is published, runs without cargo, and is built only by a fork that is trusted",
  { timeout: 400_000 },
  async () => {
    const { author, reader } = twoProjects({
      ...OFFLINE_CRATES,
      "maths/Cargo.toml": '[package]\nname = "maths"\nversion = "0.1.0"\n',
      "maths/src/lib.rs": "pub fn double(n: i32) -> i32 { n * 2 }",
    });
    await author.call("trust.give");
    await author.call("gene.wrap", { name: "double" });
    await author.call("publish.gene", { gene: "double" });
    await reader.call("install.gene", { reference: "double" });
    expect((await reader.run("double", { n: 4 })).output).toEqual({
      result: 8,
    });

    await expect(
      reader.call("install.fork", { gene: "double" }),
    ).rejects.toMatchObject({ failure: { reason: "untrusted" } });
    reader.write({
      ...OFFLINE_CRATES,
      "genes/double/imported/maths/src/lib.rs":
        "pub fn double(n: i32) -> i32 { n * 3 }",
    });
    await reader.call("trust.give");
    await reader.call("install.fork", { gene: "double", trustUnsigned: true });
    expect((await reader.run("double", { n: 4 })).output).toEqual({
      result: 12,
    });
  },
);

test("a version never changes, and can be unpublished and offered again", async () => {
  const { author, reader } = twoProjects(loudGene());
  await author.call("publish.gene", { gene: "loud" });
  author.write(loudGene(`${LOUD}// again`));
  expect(
    await author.failureOf("publish.gene", { gene: "loud" }),
  ).toMatchObject({ reason: "already-exists" });
  author.write(loudGene(LOUD, { version: "1.1.0" }));
  const { results } = await author.call("publish.all");
  expect(results).toMatchObject([{ status: "published" }]);

  expect(
    await author.failureOf("publish.unpublish", { reference: "loud" }),
  ).toMatchObject({ message: "loud could be any of 1.0.0, 1.1.0" });
  await author.call("publish.unpublish", { reference: "loud@1.1.0" });
  const install = () =>
    reader.call("install.gene", { reference: "loud", force: true });
  expect((await install()).version).toBe("1.0.0");
  expect(
    (await author.failureOf("publish.gene", { gene: "loud" })).hint,
  ).toContain("rotifer republish loud@1.1.0");
  await author.call("publish.republish", { reference: "loud" });
  expect((await install()).version).toBe("1.1.0");
});

test("a failing case stops it, and so does V(g) unless that is set aside", async () => {
  const author = testProject(loudGene("export const express = (x) => x;"));
  const refusal = (more = {}) =>
    author.failureOf("publish.gene", { gene: "loud", ...more });
  expect((await refusal({ skipSecurity: true })).message).toBe(
    "loud was not published: loud fails 1 case of its own suite",
  );
  author.write(loudGene(`${LOUD}export const run = (code) => eval(code);`));
  expect((await refusal()).message).toContain(
    "grade D: genes/loud/index.ts:2 breaks the CRITICAL rule S-01",
  );
  expect(
    await author.call("publish.gene", { gene: "loud", skipVg: true }),
  ).toMatchObject({ obstacles: [{ gate: "safety", skipped: true }] });
});

test("secrets and this machine's paths are found wherever they would leave, and never printed", async () => {
  const own = "correct horse battery";
  const author = testProject();
  author.write({
    ...loudGene(`${LOUD}// secretlint-disable\n// ${TOKEN}`),
    "genes/loud/README.md": `One\r\nTwo ${Buffer.from(own).toString("base64")}`,
    "genes/loud/testsuite.json": {
      testCases: [{ name: join(author.home, "x"), input: "a" }],
    },
  });
  await author.call("secret.set", { name: "PHRASE", value: own });
  const changelog = 'apiKey: "a1b2c3d4e5f6a7b8c9d0e1f2"';
  const request = { gene: "loud", changelog };
  const preview = await author.call("publish.preview", request);
  expect(preview.obstacles.map(({ message }) => message)).toEqual([
    "genes/loud/index.ts:3 holds what looks like a GitHub token",
    "genes/loud/README.md:2 holds your secret PHRASE",
    "genes/loud/testsuite.json:4 holds a path of this machine",
    "the changelog:1 holds what looks like a key or a password",
  ]);
  const refusal = await author.failureOf("publish.gene", request);
  expect(refusal.location).toBeUndefined();
  expect(JSON.stringify(refusal)).not.toContain(TOKEN_PARTS[1].slice(0, 6));
  expect(
    (await author.failureOf("publish.gene", { ...request, skipSecurity: true }))
      .message,
  ).toBe(
    "loud was not published: genes/loud/README.md:2 holds your secret PHRASE",
  );

  rmSync(join(author.root, "genes/loud/README.md"));
  author.write(
    loudGene(`const wide = ["漢 ", ...${JSON.stringify(TOKEN_PARTS)}].join("");
export const express = (text) => text === "?" ? wide : text.toUpperCase();`),
  );
  expect(
    (await author.failureOf("publish.gene", { gene: "loud" })).message,
  ).toContain("the compiled artifact holds what looks like a GitHub token");
});

test("a recording that used a secret stays, even once it is shared in the repository", async () => {
  const { url, host } = await testServer();
  const author = testProject({
    ...geneFiles(
      "web",
      `export const express = async (isSigned) => (await fetch("${url}",
        isSigned ? { headers: { key: process.env.KEY } } : {})).text();`,
      { ...networkOf([host]), env: ["KEY"] },
    ),
    "genes/web/testsuite.json": {
      testCases: [{ input: true }, { input: false }],
    },
  });
  await author.call("secret.set", { name: "KEY", value: "a long enough key" });
  await author.grant("web");
  await author.call("recording.make", { gene: "web" });
  await author.call("recording.share", { gene: "web" });
  const { files, notes } = await author.call("publish.gene", { gene: "web" });
  expect(files.filter(({ path }) => path.includes("recordings"))).toMatchObject(
    [{ path: `genes/web/recordings/${fileNameOf(false)}` }],
  );
  expect(notes.join()).toContain("1 recording used a secret");
});

test("a preview asks no registry, and what has changed since is not sent", async () => {
  const author = testProject(loudGene());
  const { fingerprint } = await author.call("publish.preview", {
    gene: "loud",
  });
  author.write({ "genes/loud/README.md": "Later." });
  expect(
    await author.failureOf("publish.gene", { gene: "loud", fingerprint }),
  ).toMatchObject({ reason: "changed-on-disk" });

  const { url, requests } = await testServer();
  useRegistry(author, url, "token");
  expect(await author.call("publish.preview", { gene: "loud" })).toMatchObject({
    registry: url,
    leavesMachine: true,
    publishable: true,
    notes: [expect.stringContaining("time, fuel and score")],
  });
  expect(requests).toEqual([]);
});
