import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testRegistry } from "../../../registry/registry.fixture.ts";
import { doubling, RIGHT, source, SUITE } from "../../arena/arena.fixture.ts";
import { testProject } from "../../project.fixture.ts";
import {
  twoProjects,
  useRegistry,
} from "../../publishing/publishing.fixture.ts";
import { testServer } from "../../web-server.fixture.ts";
import { doubler, UP_TO_TWO } from "./browse.fixture.ts";

const references = ({ genes }) => genes.map(({ reference }) => reference);

test("a fresh profile finds a shipped gene with no project, and installs it into one", async () => {
  const { call, failureOf, root, home } = testProject();
  const found = await call(
    "gene.search",
    { query: "web search" },
    { project: undefined },
  );
  expect(found.genes[0]).toMatchObject({
    name: "genesis-web-search",
    origin: "shipped",
  });
  expect(existsSync(join(home, ".rotifer/registry.db"))).toBe(false);
  expect(
    (await call("gene.rankings", { domain: "search" })).rankings,
  ).toMatchObject([
    { origin: "shipped", rank: null, fitness: null, verified: false },
    { origin: "shipped" },
  ]);

  expect(
    await call("install.gene", { reference: "genesis-web-search" }),
  ).toMatchObject({ needsGrant: true });
  expect(existsSync(join(root, "arena/search.json"))).toBe(true);
  const after = references(await call("gene.search", { query: "web search" }));
  expect(after[0]).toBe("genesis-web-search");
  expect(after).not.toContain(found.genes[0].id);
  const again = { reference: found.genes[0].id };
  expect((await failureOf("install.gene", again)).reason).toBe(
    "already-exists",
  );
  expect(
    (await call("install.gene", { ...again, force: true })).snapshot,
  ).not.toBeNull();
  expect(
    (await failureOf("gene.detail", { gene: "shipped:../arena" })).reason,
  ).toBe("not-found");
});

test("pages of any size add up to the project's, the registry's and the shipped genes, once each", async () => {
  const registry = await testRegistry();
  const owner = await registry.user("team");
  for (const name of ["slug-a", "slug-b", "slug-c"])
    await owner.publish({ name });
  const project = testProject({
    ...doubler("slug-one", RIGHT),
    ...doubler("slug-ascii", RIGHT),
  });
  useRegistry(project, await registry.listen());
  const search = (paging) =>
    project.call("gene.search", { query: "slug", ...paging });
  const whole = await search({});
  expect(whole.genes.map(({ origin }) => origin).join(" ")).toBe(
    "project project registry registry registry shipped shipped",
  );
  for (const per_page of [1, 2, 3, 4]) {
    const seen = [];
    for (let page = 1, more = true; more; page++) {
      const found = await search({ page, per_page });
      expect(found.total).toBe(7);
      seen.push(...references(found));
      more = found.has_more;
    }
    expect(seen).toEqual(references(whole));
  }
  expect(await search({ page: 9 })).toMatchObject({
    genes: [],
    total: 7,
    has_more: false,
  });
  expect((await search({ origin: "shipped" })).total).toBe(3);
});

test("a registry that is down, or badly named, hides nothing that is at hand", async () => {
  const down = await testServer((_request, response) =>
    response.writeHead(500).end(),
  );
  const project = testProject(doubler("slug-one", RIGHT));
  useRegistry(project, down.url);
  const found = await project.call("gene.search", { query: "slug" });
  expect(references(found)).toEqual(
    expect.arrayContaining(["slug-one", "shipped:slug-ascii"]),
  );
  expect(found.registryError.message).toContain("500");
  expect(await project.call("gene.rankings", { domain: "test" })).toMatchObject(
    { total: 1, registryError: {} },
  );
  expect(
    (await project.call("domain.suggest", { description: "doubles" }))
      .suggestions,
  ).toMatchObject([{ domain: "test", origins: ["project"] }]);
  expect(
    (await project.failureOf("gene.search", { origin: "registry" })).reason,
  ).toBe("request-failed");
  // The registry may have a gene of that name, so the shipped one is not installed in its place.
  expect(
    (await project.failureOf("install.gene", { reference: "slug-ascii" })).hint,
  ).toContain("shipped:slug-ascii");

  expect(
    (await project.call("gene.detail", { gene: "slug-ascii" })).origin,
  ).toBe("shipped");

  const asked = down.requests.length;
  await project.call("gene.detail", { gene: "slug-one" });
  await project.call("install.gene", { reference: "shipped:slug-ascii" });
  await project.call("gene.search", { origin: "project" });
  expect(down.requests).toHaveLength(asked);

  useRegistry(project, "ftp://nowhere");
  expect(await project.call("gene.search", { query: "doubles" })).toMatchObject(
    {
      total: 1,
      registryError: { reason: "bad-file" },
    },
  );
});

test("a name that two owners have needs its owner, and a reported score says that it is unverified", async () => {
  const registry = await testRegistry();
  const [one, other] = [
    await registry.user("one"),
    await registry.user("other"),
  ];
  const { id } = await one.publish();
  await other.publish();
  await one.post("arena_entries", {
    gene_id: id,
    domain: "text.slug",
    fitness_value: 0.99,
    safety_score: 1,
  });
  const project = testProject();
  useRegistry(project, await registry.listen());
  for (const name of [
    "gene.detail",
    "gene.try",
    "registry.downloads",
    "registry.reputation",
    "registry.versions",
  ])
    expect((await project.failureOf(name, { gene: "slug" })).message).toContain(
      "@one/slug, @other/slug",
    );

  expect(
    (await project.call("gene.detail", { gene: "@one/slug" })).placing,
  ).toMatchObject({
    fitness: 0.99,
    rank: null,
    verified: false,
    reason: expect.stringContaining("unverified"),
  });
  const { recommendation } = await project.call("gene.compare", {
    genes: ["@one/slug", "@other/slug"],
  });
  expect(recommendation).toContain("no verdict");
  expect((await project.failureOf("registry.ownReputation")).reason).toBe(
    "signed-out",
  );
  expect(
    (await project.failureOf("registry.profile", { username: "nobody" }))
      .reason,
  ).toBe("not-found");
  expect(
    (await project.call("registry.versions", { gene: "@nobody/slug" })).count,
  ).toBe(0);
});

test("what is published is described, counted and ranked apart from the project's own", async () => {
  const { author, reader } = twoProjects({
    ...doubler("right", RIGHT),
    ...doubler("partly", UP_TO_TWO),
    "genes/right/README.md": "# Doubling",
    [SUITE]: { testCases: doubling(4) },
  });
  await author.call("publish.all");
  author.write(doubler("right", RIGHT, { version: "1.1.0" }));
  await author.call("publish.gene", { gene: "right", changelog: "Tidier." });
  await author.call("suite.push", { domain: "test" });
  await reader.call("install.gene", { reference: "right", name: "mine" });
  reader.write({ [SUITE]: { testCases: doubling(2) } });
  await reader.call("arena.run");

  expect(
    (await reader.call("gene.rankings", { domain: "test" })).rankings,
  ).toMatchObject([
    {
      origin: "project",
      reference: "mine",
      rank: 1,
      total: 2,
      basis: "shared",
    },
    {
      origin: "registry",
      reference: "@local/right",
      rank: 1,
      total: 4,
      verified: true,
    },
    { origin: "registry", reference: "@local/partly", rank: 2, passed: 2 },
  ]);
  expect(await reader.call("gene.detail", { gene: "right" })).toMatchObject({
    origin: "registry",
    version: "1.1.0",
    readme: "# Doubling",
    placing: { rank: 1 },
  });
  expect(
    (await reader.call("gene.source", { gene: "right" })).files[0],
  ).toMatchObject({ path: "index.ts", text: source(RIGHT) });
  const verdict = async (...genes) =>
    (await reader.call("gene.compare", { genes })).recommendation;
  expect(await verdict("partly", "right")).toMatch(/^Use @local\/right/);
  expect(await verdict("partly", "mine")).toContain("no verdict");

  expect(
    (await reader.call("registry.versions", { gene: "right" })).versions,
  ).toMatchObject([
    { version: "1.0.0", latest: false },
    { version: "1.1.0", latest: true, changelog: "Tidier." },
  ]);
  // Reading its source is no download.
  expect(
    await reader.call("registry.downloads", { gene: "right" }),
  ).toMatchObject({ total: 1, last7d: 1 });
  expect(
    (await reader.call("registry.reputation", { gene: "right" })).arenaScore,
  ).toBeGreaterThan(0.9);
  await author.call("publish.unpublish", { reference: "partly" });
  expect(
    await reader.call("registry.profile", { withGenes: true }),
  ).toMatchObject({
    username: "local",
    reputation: { genesPublished: 1, arenaWins: 1 },
    genes: [
      { name: "right", version: "1.1.0", downloads: 1 },
      { name: "partly", published: false },
    ],
  });
});

test("sorting by fitness keeps each domain's scores apart", async () => {
  const { call } = testProject({
    ...doubler("a-weak", UP_TO_TWO, { domain: "a" }),
    ...doubler("a-strong", RIGHT, { domain: "a" }),
    ...doubler("b-strong", RIGHT, { domain: "b" }),
    "arena/a.json": { testCases: doubling(4) },
  });
  await call("arena.run");
  expect(
    references(
      await call("gene.search", { sort: "fitness", origin: "project" }),
    ),
  ).toEqual(["a-strong", "a-weak", "b-strong"]);
});
