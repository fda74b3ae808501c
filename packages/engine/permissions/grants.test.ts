import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testProject } from "../project.fixture.ts";
import {
  FETCHER,
  grantedProject,
  networkOf,
  testServer,
} from "../web-server.fixture.ts";

const ENTRY = "genes/web/index.ts";
const edited = (n) => `${FETCHER}\nexport const edit = ${n};`;
const stateOf = async (project, gene = "web") =>
  (await project.call("grant.status", { gene })).state;

async function save(project, path, text) {
  const baseVersion = await project.call("file.read", { path }).then(
    ({ version }) => version,
    () => null,
  );
  await project.call("file.write", { path, text, baseVersion });
}

test("nothing is sent before a grant or after a revoke", async () => {
  const { url, host, requests } = await testServer();
  const project = testProject();
  project.addGene("web", FETCHER, networkOf([host]));

  const { error } = await project.run("web", { url });
  expect(error).toMatchObject({
    kind: "permission-denied",
    message: `web wants GET ${url}, but it has no grant`,
    hint: expect.stringContaining("rotifer grant web"),
  });
  expect(requests).toHaveLength(0);

  await project.grant("web");
  expect((await project.run("web", { url })).ok).toBe(true);
  await project.call("grant.revoke", { gene: "web" });
  expect((await project.run("web", { url })).error.reason).toBe("not-granted");
  expect(requests).toHaveLength(1);
});

test("a revoke stops a run that is under way", async () => {
  const { url, host, requests } = await testServer(
    async (_request, response) => {
      await project.call("grant.revoke", { gene: "web" });
      response.end();
    },
  );
  const project = await grantedProject(
    "export async function express({ url }) { for (;;) await fetch(url); }",
    networkOf([host]),
  );
  expect((await project.web({ url })).error.reason).toBe("not-granted");
  expect(requests).toHaveLength(1);
});

test("module-level code sends nothing while the gene is compiled, and runs with each call", async () => {
  const { url, host, requests } = await testServer();
  const project = await grantedProject(
    `const text = await (await fetch("${url}")).text(); export const express = () => text;`,
    networkOf([host]),
  );
  expect(requests).toHaveLength(0);
  expect((await project.web({})).output).toBe("hello");
});

test.each([
  ["another host", (host) => networkOf([host, "example.test"])],
  ["a higher rate", (host) => networkOf([host], { maxRequestsPerMin: 1001 })],
  ["a variable", (host) => ({ ...networkOf([host]), env: ["HOME"] })],
  [
    "a credential",
    (host) => ({
      ...networkOf([host]),
      externalDependencies: [{ credentials: ["KEY"] }],
    }),
  ],
  [
    "a folder",
    (host) => ({ ...networkOf([host]), fileSystem: { read: ["."] } }),
  ],
])(
  "a phenotype widened by %s asks again, even when edits are trusted",
  async (_name, widen) => {
    const { url, host, requests } = await testServer();
    const project = await grantedProject(FETCHER, networkOf([host]));
    await project.grant("web", { trustEdits: true });
    project.addGene("web", FETCHER, widen(host));
    expect((await project.web({ url })).error.message).toContain(
      "declares more than was granted",
    );
    expect(requests).toHaveLength(0);
  },
);

test("a narrower or reworded phenotype keeps its grant", async () => {
  const project = await grantedProject(
    FETCHER,
    networkOf(["a.test", "b.test"]),
  );
  project.addGene("web", FETCHER, {
    ...networkOf(["a.test"]),
    version: "2.0.0",
  });
  expect(await stateOf(project)).toBe("granted");
});

test("code changed outside the window asks again, unless the person trusts edits", async () => {
  const { url, host, requests } = await testServer();
  const project = await grantedProject(FETCHER, networkOf([host]));
  await save(project, ENTRY, edited(1));
  expect((await project.web({ url })).error.message).toContain(
    "its code has changed",
  );
  expect(requests).toHaveLength(0);

  await project.grant("web", { trustEdits: true });
  project.write({ [ENTRY]: edited(2) });
  expect((await project.web({ url })).ok).toBe(true);
});

test("saving in the window carries a grant, through a typo, a new file and a rename", async () => {
  const project = await grantedProject(FETCHER, networkOf(["a.test"]), {
    caller: "window",
  });
  await save(project, ENTRY, "export const = ;");
  await save(project, "genes/web/more.ts", "export const more = 1;");
  await save(project, ENTRY, `${FETCHER}\nexport * from "./more.ts";`);
  expect(await stateOf(project)).toBe("granted");

  await project.call("gene.rename", { gene: "web", name: "moved" });
  expect(await stateOf(project, "moved")).toBe("granted");
  project.write({ "genes/moved/more.ts": "export const more = 2;" });
  expect(await stateOf(project, "moved")).toBe("code-changed");
});

test.each([
  ["the same file", ENTRY],
  ["a file that it imports", "lib/shared.ts"],
])(
  "a save in the window does not cover an outside change to %s",
  async (_name, path) => {
    const source = (n) => `${edited(n)}\nexport * from "../../lib/shared.ts";`;
    const project = testProject(
      { "lib/shared.ts": "export const shared = 1;" },
      { caller: "window" },
    );
    project.addGene("web", source(0), networkOf(["a.test"]));
    await project.grant("web");
    project.write({
      [path]: path === ENTRY ? source(1) : "export const shared = 2;",
    });
    await save(project, ENTRY, source(2));
    expect(await stateOf(project)).toBe("code-changed");
  },
);

test("a copy of a project, a rival and a new gene of the same name have no grant", async () => {
  const project = await grantedProject(FETCHER, networkOf(["a.test"]));
  await project.grant("web", { trustEdits: true });
  const clone = join(project.home, "clone");
  cpSync(project.root, clone, { recursive: true });
  cpSync(join(project.home, ".rotifer"), join(clone, ".rotifer"), {
    recursive: true,
  });
  expect(
    (await project.call("grant.status", { gene: "web" }, { project: clone }))
      .state,
  ).toBe("not-granted");

  await project.call("gene.createRival", { gene: "web", name: "rival" });
  expect(await stateOf(project, "rival")).toBe("not-granted");

  await project.call("gene.delete", { gene: "web" });
  project.addGene("web", FETCHER, networkOf(["a.test"]));
  expect(await stateOf(project)).toBe("not-granted");
});

test("a grant is only for what the person was shown", async () => {
  const project = testProject();
  project.addGene("web", FETCHER, networkOf(["a.test"]));
  const { fingerprint } = await project.call("grant.status", { gene: "web" });
  project.addGene("web", FETCHER, networkOf(["b.test"]));
  expect(
    (await project.failureOf("grant.give", { gene: "web", fingerprint }))
      .reason,
  ).toBe("changed-on-disk");
  expect(await stateOf(project)).toBe("not-granted");
});

test("the list has only genes that declare access, and a broken one keeps its grant in view", async () => {
  const project = await grantedProject(FETCHER, networkOf(["example.com"]));
  project.addGene("pure", "export const express = () => 1;");
  project.addGene(
    "web",
    "export function express( {",
    networkOf(["example.com"]),
  );
  project.addGene("other", FETCHER, networkOf(["example.org"]));

  const { grants } = await project.call("grant.list", {});
  expect(grants).toMatchObject([
    { geneName: "other", hasGrant: false, status: { state: "not-granted" } },
    { geneName: "web", hasGrant: true, error: { kind: "compile" } },
  ]);
});

test("a delete that fails leaves the gene its grant", async () => {
  const project = await grantedProject(FETCHER, networkOf(["example.com"]));
  project.write({ "rotifer.json": { tools: "not a list" } });
  await project.failureOf("gene.delete", { gene: "web" });
  project.write({ "rotifer.json": {} });
  expect(await stateOf(project)).toBe("granted");
});

test("a gene whose grant is damaged can be deleted", async () => {
  const project = await grantedProject(FETCHER, networkOf(["example.com"]));
  const grants = join(project.home, ".rotifer/grants");
  const folder = join(grants, readdirSync(grants)[0]);
  writeFileSync(join(folder, "web.json"), "{");
  await project.call("gene.delete", { gene: "web" });
  expect(readdirSync(folder)).toEqual([]);
});
