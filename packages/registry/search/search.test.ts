import { expect, test } from "vitest";
import { onEachDatabase, testRegistry } from "../registry.fixture.ts";

const GENES = [
  ["web-search", "search.web", "Finds pages by their words."],
  ["genesis-web-search-lite", "search.web", "A smaller finder."],
  ["page_reader", "web.read", "Reads a page that a search has found."],
  ["csv.parser", "data.csv", "Turns rows into objects, with quoted queries."],
  ["slug", "text.slug", "Makes the address of a café's menu."],
  ["segmenter", "textile", "中文分词工具", "Hybrid"],
];

async function stocked(dialect) {
  let time = Date.UTC(2026, 0, 1);
  const registry = await testRegistry(dialect, {
    now: () => new Date((time += 1000)),
  });
  const owner = await registry.user("first");
  const rows = {};
  for (const [name, domain, description, fidelity] of GENES)
    rows[name] = await owner.publish({ name, domain, description, fidelity });
  const search = (p_query, more = {}) =>
    registry.rpc("search_genes", { p_query, ...more });
  const names = async (query, more?) =>
    (await search(query, more)).map(({ name }) => name);
  return { registry, owner, rows, search, names };
}

onEachDatabase((dialect) => {
  test("a word is found in any form, and by its start", async () => {
    const { names } = await stocked(dialect);
    for (const [query, name] of [
      ["reader", "page_reader"],
      ["parsing", "csv.parser"],
      ["QUERY", "csv.parser"],
      ["pars", "csv.parser"],
      ["slugs", "slug"],
      ["slugify", "slug"],
      ["cafe", "slug"],
      ["ＣＡＦÉ", "slug"],
      ["分词", "segmenter"],
      ["具", "segmenter"],
      ["@first/slug", "slug"],
    ])
      expect(await names(query), query).toEqual([name]);
    for (const query of [
      "zebra",
      "%",
      "_",
      "' or 1=1 --",
      '"*"',
      "😀",
      "\ud800",
    ])
      expect(await names(query), query).toEqual([]);
  });

  test("a name outranks a description, and a short name a long one", async () => {
    const { names, search } = await stocked(dialect);
    expect(await names("search the web")).toEqual([
      "web-search",
      "genesis-web-search-lite",
      "page_reader",
    ]);
    // The same figures on both databases.
    expect((await search("web search")).map(({ rank }) => rank)).toEqual([
      14.5, 13.34, 2.03,
    ]);
  });

  test("genes with some of the words are shown only when none has all", async () => {
    const { names } = await stocked(dialect);
    expect(await names("web lite")).toEqual(["genesis-web-search-lite"]);
    expect(await names("web lite", { p_offset: 1 })).toEqual([]);
    expect(await names("slug quoted zebra")).toEqual(["slug", "csv.parser"]);
    expect(await names("slug quoted", { p_offset: 1 })).toEqual(["csv.parser"]);
  });

  test("filters, orders and pages work with a query and without", async () => {
    const { registry, rows, names, search } = await stocked(dialect);
    await registry.rpc("track_download", { p_gene_id: rows.page_reader.id });
    await registry.service.db
      .updateTable("genes")
      .set({ reputation_score: 0.5 })
      .where("name", "=", "web-search")
      .execute();
    for (const query of [null, " ", "first"]) {
      expect(await names(query, { p_domain: "text" })).toEqual(["slug"]);
      expect(await search(query, { p_fidelity: "Hybrid" })).toMatchObject([
        { name: "segmenter", total_count: 1 },
      ]);
      expect(await names(query, { p_fidelity: "Unknown" })).toEqual([]);
      for (const [p_sort, best] of [
        ["newest", "segmenter"],
        ["downloads", "page_reader"],
        ["reputation", "web-search"],
      ]) {
        const all = await search(query, { p_sort });
        expect(all[0], p_sort).toMatchObject({ name: best, total_count: 6 });
        expect(
          await search(query, { p_sort, p_limit: 2, p_offset: 3 }),
        ).toEqual(all.slice(3, 5));
      }
    }
  });

  test("a gene is one row: its highest published release, with all downloads", async () => {
    const { registry, owner, rows, search, names } = await stocked(dialect);
    await registry.rpc("track_download", { p_gene_id: rows.slug.id });
    const ten = await owner.publish({
      version: "10.0.0",
      domain: "text.url",
      description: "Permalinks",
    });
    const nine = await owner.publish({ version: "9.0.0" });
    const early = await owner.publish({ version: "11.0.0-rc.1" });
    expect(await search("slug")).toMatchObject([
      { id: ten.id, downloads: 1, total_count: 1 },
    ]);
    expect(await names("menu")).toEqual([]);
    for (const [hidden, shown] of [
      [ten, nine],
      [nine, rows.slug],
      [rows.slug, early],
      [early],
    ]) {
      await owner.rpc("unpublish_gene", { p_gene_id: hidden.id });
      expect((await search("slug"))[0]?.id).toBe(shown?.id);
    }
    expect((await search(null))[0].total_count).toBe(5);
    await owner.rpc("republish_gene", { p_gene_id: ten.id });
    expect(await search("permalink")).toMatchObject([
      { id: ten.id, downloads: 1 },
    ]);
    await (await registry.user("second")).publish();
    expect(
      (await search("slug")).map((row) => row.owner_username).sort(),
    ).toEqual(["first", "second"]);
  });

  test("domains are counted and suggested from published genes", async () => {
    const { registry, owner, rows } = await stocked(dialect);
    await registry.rpc("track_download", { p_gene_id: "web-search" });
    await owner.rpc("unpublish_gene", { p_gene_id: rows.slug.id });
    const web = {
      domain: "search.web",
      description: "Finds pages by their words.",
      gene_count: 2,
    };
    const domains = await registry.get("domain_registry?order=gene_count.desc");
    expect(domains[0]).toEqual(web);
    expect(domains.map(({ domain }) => domain)).toEqual([
      "search.web",
      "data.csv",
      "textile",
      "web.read",
    ]);
    const suggest = (p_description) =>
      registry.rpc("suggest_domain", { p_description });
    expect(await suggest("It searches the internet for recipes")).toMatchObject(
      [web, { domain: "web.read" }],
    );
    expect(await suggest("slug")).toEqual([]);
    expect(await suggest("")).toEqual([]);
  });

  test("the longest description and query are taken", async () => {
    const { owner, names } = await stocked(dialect);
    const letters = Array.from({ length: 4000 }, (_, at) =>
      String.fromCodePoint(0x5000 + at),
    ).join("");
    await owner.publish({ name: "pairs", description: letters });
    await owner.publish({ name: "long", description: "x".repeat(4000) });
    // One character that unfolds into eighteen.
    await owner.publish({ name: "folded", description: "ﷺ".repeat(4000) });
    expect(await names(letters.slice(-500))).toEqual(["pairs"]);
    expect(await names("x".repeat(500))).toEqual(["long"]);
  });
});
