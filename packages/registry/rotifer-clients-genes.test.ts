import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { onEachDatabase, sha256 } from "./registry.fixture.ts";
import { NUMBER, published } from "./rotifer-clients.fixture.ts";

const WHOLE = "*, profiles(username)";

onEachDatabase((dialect) => {
  test("Rotifer's clients sign in, publish, find, install and unpublish", async () => {
    const { endpoint, anyone, user, old, gene } = await published(dialect);
    const {
      id,
      name,
      version,
      domain,
      fidelity,
      description,
      wasm_size,
      created_at,
      updated_at,
    } = gene;
    for (const p_sort of ["relevance", "newest", "downloads", "reputation"]) {
      const search = {
        p_query: "web search",
        p_domain: null,
        p_fidelity: null,
        p_sort,
        p_limit: 20,
        p_offset: 0,
      };
      expect(await anyone.rpc("search_genes", search)).toMatchObject([
        {
          id,
          name,
          version,
          domain,
          fidelity,
          description,
          wasm_size,
          created_at,
          updated_at,
          owner_username: "first",
          downloads: 0,
          rank: NUMBER,
          total_count: 1,
        },
      ]);
    }

    const newest = { order: "created_at.desc", limit: 1, select: WHOLE };
    const ownedBy = (owner) => ({
      ...newest,
      name: `eq.${name}`,
      "profiles.username": `eq.${owner}`,
      select: "*, profiles!inner(username)",
    });
    for (const [client, filter] of [
      [user, {}],
      [anyone, { published: "eq.true" }],
    ]) {
      for (const query of [
        { id: `eq.${id}`, select: WHOLE },
        { ...newest, name: `eq.${name}` },
        { ...newest, content_hash: `eq.${gene.content_hash}` },
        ownedBy("first"),
      ])
        expect(await client.table("genes", { ...query, ...filter })).toEqual([
          { ...gene, reputation_score: expect.toBeOneOf([null, NUMBER]) },
        ]);
      const select =
        "id,version,changelog,previous_version_id,created_at,published,owner_id,profiles(username)";
      expect(
        await client.table("genes", {
          name: `eq.${name}`,
          order: "created_at.asc",
          select,
          ...filter,
        }),
      ).toMatchObject([
        { id: old.id, changelog: null, previous_version_id: null },
        {
          id,
          version,
          changelog: "Faster",
          previous_version_id: old.id,
          published: true,
          owner_id: user.id,
          profiles: gene.profiles,
        },
      ]);
    }
    expect(await anyone.table("genes", ownedBy("second"))).toEqual([]);

    const artifact = await fetch(
      `${endpoint}/storage/v1/object/public/gene-wasm/${gene.wasm_path}`,
    );
    expect(sha256(Buffer.from(await artifact.arrayBuffer()))).toBe(
      gene.wasm_hash,
    );
    await anyone.rpc("track_download", { p_gene_id: name });
    await anyone.rpc("track_download", { p_gene_id: id, p_source: "cli" });
    expect(await anyone.rpc("get_gene_stats", { p_gene_id: id })).toEqual({
      total: 2,
      last_7d: 2,
      last_30d: 2,
      last_90d: 2,
    });
    expect(
      await anyone.rpc("get_gene_stats", { p_gene_id: randomUUID() }),
    ).toEqual({ error: expect.any(String) });

    const domains = [{ domain, description, gene_count: 1 }];
    expect(
      await anyone.rpc("suggest_domain", { p_description: "find a page" }),
    ).toEqual(domains);
    expect(
      await anyone.table("domain_registry", {
        select: "domain,description,gene_count",
        order: "gene_count.desc",
        limit: 500,
      }),
    ).toEqual(domains);

    for (const [change, isPublished] of [
      ["unpublish_gene", false],
      ["republish_gene", true],
    ]) {
      expect(
        await user.rpc(change, {
          p_gene_id: id,
          p_reason: isPublished ? null : "Broken",
        }),
      ).toEqual([{ id, name, version }]);
      expect(
        await user.table("genes", {
          owner_id: `eq.${user.id}`,
          name: `eq.${name}`,
          select: "id,name,version,published,created_at",
          order: "created_at.desc",
        }),
      ).toMatchObject([
        { id, name, version, published: isPublished, created_at },
        { id: old.id },
      ]);
    }
  });
});
