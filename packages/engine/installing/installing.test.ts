import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { testRegistry } from "../../registry/registry.fixture.ts";
import { temporaryFolder, testProject } from "../project.fixture.ts";
import {
  LOUD,
  loudGene,
  treeOf,
  twoProjects,
  useRegistry,
} from "../publishing/publishing.fixture.ts";
import { attachSource, SOURCE_SECTION } from "../registry/source-section.ts";
import { sha256 } from "../runtime/sha256.ts";
import { joinSections, splitSections } from "../runtime/wasm/sections.ts";
import { networkOf, testServer } from "../web-server.fixture.ts";

const SECOND =
  'export const express = (t) => t === "v" ? "2" : t.toUpperCase();';
const ID = "11111111-1111-4111-8111-111111111111";
const PHENOTYPE = loudGene()["genes/loud/phenotype.json"];

async function compiled(source = LOUD) {
  const { root, call } = testProject(loudGene(source));
  await call("gene.compile", { gene: "loud" });
  return readFileSync(join(root, "genes/loud/gene.ir.wasm"));
}

/** A registry that has one gene, and checks nothing. `offer` says which. */
async function carelessRegistry(project) {
  let offered;
  const server = await testServer(({ url }, response) =>
    response.end(
      url.startsWith("/storage")
        ? offered.sent
        : JSON.stringify(url.includes("/genes") ? [offered.row] : null),
    ),
  );
  useRegistry(project, server.url);
  const offer = (artifact, { sent = artifact, ...more } = {}) => {
    const row = {
      ...{ id: ID, owner_id: "o", name: "loud", domain: "test" },
      ...{ version: "1.0.0", fidelity: "Native", published: true },
      ...{ phenotype: PHENOTYPE, created_at: "", wasm_path: "a/b" },
      ...{ wasm_size: artifact.length, wasm_hash: sha256(artifact) },
      ...more,
    };
    offered = { row, sent };
  };
  return { ...server, offer };
}

function withSection(artifact, payload) {
  const sections = splitSections(artifact);
  sections.custom.set(SOURCE_SECTION, deflateRawSync(payload));
  return joinSections(sections);
}

function withFiles(artifact, ...paths) {
  const files = paths.map((path) => ({ path, encoding: "utf8", contents: "" }));
  const packed = { format: 1, dir: "genes/loud", files, packages: [] };
  return withSection(artifact, JSON.stringify(packed));
}

test("two users publish, install, upgrade and roll back through two replicas", async () => {
  const one = await testRegistry();
  const urls = [await one.listen(), await (await one.replica()).listen()];
  const [first, second] = [testProject(loudGene()), testProject(loudGene())];
  useRegistry(first, urls[0], (await one.user("first")).token);
  useRegistry(second, urls[1], (await one.user("second")).token);
  await first.call("publish.gene", { gene: "loud" });
  await second.call("publish.gene", { gene: "loud" });

  expect(
    await second.failureOf("install.gene", { reference: "loud@1.0.0" }),
  ).toMatchObject({
    reason: "ambiguous-gene",
    message: "loud@1.0.0 could be any of @first/loud, @second/loud",
  });
  const request = { reference: "@first/loud", name: "theirs" };
  expect(
    await second.failureOf("install.gene", { reference: "@first/loud" }),
  ).toMatchObject({ reason: "already-exists" });
  await second.call("install.gene", request);
  expect(
    await second.failureOf("publish.unpublish", { reference: "@first/loud" }),
  ).toMatchObject({ reason: "registry-refused" });
  expect(
    await second.failureOf("publish.gene", { gene: "theirs" }),
  ).toMatchObject({ reason: "not-publishable" });

  for (const version of ["1.10.0", "1.9.0", "2.0.0-beta"]) {
    first.write(loudGene(SECOND, { version }));
    await first.call("publish.gene", { gene: "loud", changelog: version });
  }
  expect((await second.call("install.updates")).genes).toMatchObject([
    { name: "theirs", state: "outdated", latest: { changelog: "1.10.0" } },
  ]);
  const before = treeOf(join(second.root, "genes/theirs"));
  expect(
    await second.call("install.gene", { ...request, force: true }),
  ).toMatchObject({ snapshot: { replacedVersion: "1.0.0" } });
  expect((await second.run("theirs", "v")).output).toBe("2");
  await second.call("gene.rollback", { gene: "theirs" });
  expect((await second.run("theirs", "v")).output).toBe("V");
  expect(treeOf(join(second.root, "genes/theirs"))).toEqual(before);

  await second.call("install.remove", { gene: "theirs" });
  expect((await second.call("install.list")).genes).toEqual([]);
  await second.call("gene.rollback", { gene: "theirs" });
  expect((await second.run("theirs", "v")).output).toBe("V");
  expect(
    await second.failureOf("install.remove", { gene: "loud" }),
  ).toMatchObject({ reason: "not-found" });
});

test("whatever is wrong with what arrives, the project stays as it was", async () => {
  const artifact = await compiled();
  const project = testProject(loudGene());
  const { offer } = await carelessRegistry(project);
  const flipped = Buffer.from(artifact);
  flipped[5000] ^= 1;
  const lying = attachSource(artifact, {
    dir: "g",
    packages: [],
    files: new Map([
      [
        "g/phenotype.json",
        Buffer.from(JSON.stringify({ ...PHENOTYPE, env: ["KEY"] })),
      ],
    ]),
  });
  const before = treeOf(project.root);
  for (const [bytes, more, message] of [
    [artifact, { sent: flipped }, "another hash"],
    [artifact, { sent: artifact.subarray(1) }, "bytes, not the"],
    [artifact, { wasm_hash: null }, "has no hash"],
    [artifact, { wasm_size: 2 ** 30 }, "larger than the 64 MiB"],
    [artifact, { wasm_path: null }, "published with no code"],
    [artifact, { wasm_path: "../../../x" }, "bad path"],
    [artifact, { name: "../x" }, 'name "../x"'],
    [artifact, { phenotype: {} }, "inputSchema"],
    [
      artifact,
      { phenotype: { ...PHENOTYPE, inputSchema: { type: 1 } } },
      "inputSchema",
    ],
    [Buffer.from("no module at all"), {}, "WebAssembly"],
    [lying, {}, "not the one that is listed"],
    [withFiles(artifact, "genes/loud/../../../x"), {}, "not safe"],
    [withFiles(artifact, "/x"), {}, "not safe"],
    [withFiles(artifact, "genes/loud/.git/config"), {}, "not safe"],
    [withFiles(artifact, "a.ts", "A.ts"), {}, "clashes"],
    [withFiles(artifact, "genes/loud/gene.wasm/x"), {}, "clashes"],
    [withSection(artifact, Buffer.alloc(33 << 20)), {}, "32 MiB"],
  ]) {
    offer(bytes, more);
    const request = { reference: ID, force: true };
    expect(
      (await project.failureOf("install.gene", request)).message,
    ).toContain(message);
    expect(treeOf(project.root)).toEqual(before);
  }
});

test("an install that died between its two renames is undone, and one that died after them is finished", async () => {
  const project = testProject(loudGene());
  const at = (path) => join(project.root, path);
  const before = treeOf(project.root);
  const dieHalfway = () => {
    const note = { name: "loud", replacedBy: "x", replacedVersion: "1.0.0" };
    project.write({ ".rotifer/swap/note.json": note });
    mkdirSync(at(".rotifer/swap/new"));
    renameSync(at("genes/loud"), at(".rotifer/swap/old"));
  };
  dieHalfway();
  await project.call("gene.list");
  expect(treeOf(project.root)).toEqual(before);

  dieHalfway();
  project.write(loudGene(SECOND));
  await project.call("gene.rollback", { gene: "loud" });
  expect((await project.run("loud", "v")).output).toBe("V");
});

test("a teammate's clone runs the published artifact, whatever Git ignores or converts", async () => {
  const { author, reader } = twoProjects({
    ...loudGene('export { express } from "../../dist/[loud].js";\n'),
    "dist/[loud].js": LOUD,
  });
  const { wasmHash } = await author.call("publish.gene", { gene: "loud" });
  reader.write({ ".gitignore": ".*\n*.wasm\ndist/\n*.js\n" });
  await reader.call("install.gene", { reference: "loud" });
  const clone = temporaryFolder();
  for (const args of [
    ["init"],
    ["add", "."],
    ["-c", "core.autocrlf=true", "checkout-index", "-a", `--prefix=${clone}/`],
  ])
    expect(spawnSync("git", args, { cwd: reader.root }).status).toBe(0);
  expect(Object.keys(treeOf(clone))).not.toContain("genes/loud/gene.ir.wasm");

  const inClone = (name, input) =>
    testProject().call(name, { gene: "loud", ...input }, { project: clone });
  expect((await inClone("gene.compile")).sha256).toBe(wasmHash);
  expect((await inClone("gene.run", { input: "a" })).output).toBe("A");
});

test("an edit of installed code is refused until the gene is forked, and is then kept", async () => {
  const { author, reader } = twoProjects(loudGene());
  await author.call("publish.gene", { gene: "loud" });
  await reader.call("install.gene", { reference: "loud" });
  await expect(
    reader.call("gene.write", { name: "loud", source: SECOND }),
  ).rejects.toThrow("runs the code that was published");
  await reader.call("gene.write", { name: "loud", phenotype: { domain: "a" } });
  expect((await reader.run("loud", "v")).output).toBe("V");

  reader.write({ "genes/loud/index.ts": SECOND });
  await expect(reader.run("loud", "v")).rejects.toMatchObject({
    failure: { reason: "installed-edited" },
  });
  await reader.call("install.fork", { gene: "loud" });
  expect((await reader.run("loud", "v")).output).toBe("2");
  expect((await reader.call("install.list")).genes).toEqual([]);

  await reader.call("gene.rollback", { gene: "loud" });
  reader.write({ "genes/loud/index.ts": LOUD });
  rmSync(join(reader.root, "genes/loud/gene.ir.wasm"));
  reader.write({ "genes/loud/gene.wasm": await compiled(SECOND) });
  await expect(reader.run("loud", "v")).rejects.toThrow(
    "not the artifact that was installed",
  );
});

test("a failure points into the installed folder, and never at the user's own file of that path", async () => {
  const { author, reader } = twoProjects({
    ...loudGene('export { express } from "../../src/loud.ts";'),
    "src/loud.ts": `export const express = (text) => {
  if (text === "?") throw new Error("no");
  return text.toUpperCase();
};`,
  });
  await author.call("publish.gene", { gene: "loud" });
  await reader.call("install.gene", { reference: "loud", name: "other" });
  expect((await reader.run("other", "?")).error.location).toMatchObject({
    file: "genes/other/imported/src/loud.ts",
    line: 2,
  });
});

test("V(g) does not vouch for an artifact that its source does not give, nor for one without source", async () => {
  const project = testProject();
  const { offer } = await carelessRegistry(project);
  const artifact = await compiled(SECOND);
  const files = new Map([
    ["genes/loud/index.ts", Buffer.from(LOUD)],
    ["genes/loud/phenotype.json", Buffer.from(JSON.stringify(PHENOTYPE))],
    ["genes/loud/run-me.test.ts", Buffer.from("")],
  ]);
  const install = () =>
    project.call("install.gene", { reference: ID, force: true });

  offer(attachSource(artifact, { dir: "genes/loud", files, packages: [] }));
  expect(await install()).toMatchObject({ source: "unverified", grade: null });
  expect(Object.keys(treeOf(project.root)).join()).not.toContain("run-me");
  expect((await project.run("loud", "v")).output).toBe("2");
  expect(await project.call("safety.scanGene", { gene: "loud" })).toMatchObject(
    { importsOnly: true },
  );

  offer(artifact, { readme: "From the row." });
  expect(await install()).toMatchObject({ source: "none", grade: null });
  expect((await project.run("loud", "v")).output).toBe("2");
  expect(
    await project.failureOf("install.fork", { gene: "loud" }),
  ).toMatchObject({ reason: "no-source" });
});

test("an installed gene is granted nothing, not even by a grant that trusted edits", async () => {
  const { author } = twoProjects(loudGene(LOUD, networkOf(["example.com"])));
  await author.grant("loud", { trustEdits: true });
  await author.call("publish.gene", { gene: "loud" });
  expect(
    await author.call("install.gene", { reference: "loud", force: true }),
  ).toMatchObject({ needsGrant: true });
  expect(await author.call("grant.status", { gene: "loud" })).toMatchObject({
    state: "not-granted",
  });
});

test("an install is counted without a token, and not at all when a variable says so", async () => {
  const project = testProject();
  const { offer, requests, url } = await carelessRegistry(project);
  useRegistry(project, url, "token");
  offer(await compiled());
  const counted = async (ROTIFER_TELEMETRY, DO_NOT_TRACK) => {
    vi.stubEnv("ROTIFER_TELEMETRY", ROTIFER_TELEMETRY);
    vi.stubEnv("DO_NOT_TRACK", DO_NOT_TRACK);
    await project.call("install.gene", { reference: ID, force: true });
    vi.unstubAllEnvs();
    return requests.splice(0).filter(({ method }) => method === "POST");
  };
  const [count, ...others] = await counted("", "");
  expect(count.url).toBe("/rest/v1/rpc/track_download");
  expect([count.headers.authorization, others]).toEqual([undefined, []]);
  expect(await counted("Off", "")).toEqual([]);
  expect(await counted("", "1")).toEqual([]);
});
