/** How a registry's search grows with the registry, on each database. */
import { sql } from "kysely";
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "pg";
import { z } from "zod";
import { SearchRow } from "../packages/engine/registry/wire.ts";
import { openRegistry, type Registry } from "../packages/registry/index.ts";
import { fillRegistry, MATCHES } from "./registry-stock.ts";
import { ms, sideBySide, time, type Figure } from "./timing.ts";

const SMALL = 10_000;
const LARGE = 100_000;
const TURNS = { warmUps: 5, rounds: 41 };

/** Each finds the same number of genes in both registries. "text" is in a tenth of either. */
const SEARCHES = [
  { p_query: "zebra" },
  { p_query: "zebras quartz" },
  { p_query: "zeb" },
  { p_query: "text zebra" },
  { p_query: "zebra", p_sort: "reputation" },
];

async function search(registry: Registry, body: object): Promise<number> {
  const response = await registry.fetch(
    new Request("http://registry.test/rest/v1/rpc/search_genes", {
      method: "POST",
      body: JSON.stringify(body),
    }),
  );
  const rows = z
    .array(SearchRow)
    .length(20)
    .parse(await response.json());
  return rows[0]?.total_count ?? 0;
}

async function compare(
  database: string,
  small: Registry,
  large: Registry,
): Promise<Figure[]> {
  const both = (body: object): Promise<Record<"small" | "large", number>> =>
    sideBySide(
      {
        small: () => time(() => search(small, body)),
        large: () => time(() => search(large, body)),
      },
      TURNS,
    );
  const timed = [];
  for (const body of SEARCHES) {
    for (const registry of [small, large])
      assert.equal(await search(registry, body), MATCHES);
    timed.push({ ...body, ...(await both(body)) });
  }
  const detail = timed
    .map(
      ({ p_query, p_sort, small, large }) =>
        `"${p_query}"${p_sort ? ` by ${p_sort}` : ""} ${ms(small)} and ${ms(large)}`,
    )
    .join(", ");
  const figures: Figure[] = [
    {
      name: `Searching 100,000 genes against 10,000, on ${database}`,
      detail: `the worst of ${SEARCHES.length} queries with ${MATCHES} matches each: ${detail}`,
      value: Math.max(...timed.map(({ small, large }) => large / small)),
      unit: "×",
      target: { atMost: 3 },
    },
    {
      name: `Searching 100,000 genes on ${database}`,
      detail: `the median of ${TURNS.rounds} requests, for the slowest of those queries`,
      value: Math.max(...timed.map(({ large }) => large)),
      unit: "ms",
      target: { atMost: 50 },
    },
  ];
  for (const [name, body] of [
    ["for a common word", { p_query: "text" }],
    ["for the newest", {}],
    ["for the best reputed", { p_sort: "reputation" }],
    [
      "for a domain's most downloaded",
      { p_domain: "text", p_sort: "downloads" },
    ],
  ] as const) {
    const times = await both(body);
    const matches = (await search(large, body)).toLocaleString("en-US");
    figures.push({
      name: `Searching them ${name}, on ${database}`,
      detail: `${matches} matches; ${ms(times.small)} in the small registry, which has fewer`,
      value: times.large,
      unit: "ms",
    });
  }
  return figures;
}

async function measure(
  database: string,
  locations: [string, string],
): Promise<Figure[]> {
  const [small, large] = await Promise.all([
    openRegistry(locations[0]),
    openRegistry(locations[1]),
  ]);
  try {
    for (const [{ service }, genes] of [
      [small, SMALL],
      [large, LARGE],
    ] as const) {
      await fillRegistry(service, genes);
      // What autovacuum does for a registry that grew over time.
      if (service.dialect === "postgres")
        await sql`vacuum analyze users, genes, listings, terms, listing_counts`.execute(
          service.db,
        );
    }
    return await compare(database, small, large);
  } finally {
    await Promise.all([small.close(), large.close()]);
  }
}

async function onSqlite(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), "rotifer-bench-"));
  try {
    return await measure("SQLite", [
      join(folder, "small.db"),
      join(folder, "large.db"),
    ]);
  } finally {
    rmSync(folder, { recursive: true, maxRetries: 5 });
  }
}

async function onPostgres(address: string): Promise<Figure[]> {
  const client = new Client(address);
  await client.connect();
  const name = `bench_${randomUUID().replaceAll("-", "")}`;
  const create = async (schema: string): Promise<string> => {
    await client.query(`create schema ${schema}`);
    const url = new URL(address);
    url.searchParams.set("options", `-c search_path=${schema}`);
    return url.href;
  };
  try {
    return await measure("PostgreSQL", [
      await create(`${name}_small`),
      await create(`${name}_large`),
    ]);
  } finally {
    await client.query(
      `drop schema if exists ${name}_small, ${name}_large cascade`,
    );
    await client.end();
  }
}

export async function registrySearch(): Promise<Figure[]> {
  const address = process.env.ROTIFER_TEST_POSTGRES;
  if (!address)
    console.log(
      "Set ROTIFER_TEST_POSTGRES to measure search on PostgreSQL too.",
    );
  return [...(await onSqlite()), ...(address ? await onPostgres(address) : [])];
}
