import { sql, type Generated } from "kysely";
import type { Migration } from "../database/tables.ts";

/** All of it follows from `genes`, and changes in the same transaction. */
export interface SearchTables {
  /** A row for each gene that has a published version. */
  listings: {
    id: Generated<number>;
    /** The version that stands for the gene. */
    gene_id: string;
    owner_id: string;
    name: string;
    domain: string;
    fidelity: string;
    /** Of all its versions. */
    downloads: number;
    created_at: string;
  };
  /** An index of our own, so that both databases find and rank alike. */
  terms: { term: string; listing_id: number; weight: number };
  /** Spares counting the listings. */
  listing_counts: { domain: string; fidelity: string; genes: number };
}

export const SEARCH_MIGRATIONS: Migration[] = [
  {
    name: "search-1",
    async up({ schema }, dialect) {
      const isPostgres = dialect === "postgres";
      // Prefixes are ranges, which need the order of bytes and not a language's.
      const bytewise = isPostgres ? sql`text collate "C"` : "text";
      await schema
        .createTable("listings")
        .addColumn("id", isPostgres ? "serial" : "integer", (column) =>
          column.primaryKey(),
        )
        .addColumn("gene_id", "text", (column) => column.notNull().unique())
        .addColumn("owner_id", "text", (column) => column.notNull())
        .addColumn("name", "text", (column) => column.notNull())
        .addColumn("domain", bytewise, (column) => column.notNull())
        .addColumn("fidelity", "text", (column) => column.notNull())
        .addColumn("downloads", "integer", (column) => column.notNull())
        .addColumn("created_at", bytewise, (column) => column.notNull())
        .addUniqueConstraint("listings_gene", ["owner_id", "name"])
        .execute();
      await schema
        .createTable("terms")
        .addColumn("term", bytewise, (column) => column.notNull())
        .addColumn("listing_id", "integer", (column) => column.notNull())
        .addColumn("weight", "integer", (column) => column.notNull())
        // With the weight in both indexes, a search reads nothing else.
        .addPrimaryKeyConstraint("terms_key", ["term", "listing_id", "weight"])
        .$call((table) =>
          isPostgres ? table : table.modifyEnd(sql`without rowid`),
        )
        .execute();
      await schema
        .createTable("listing_counts")
        .addColumn("domain", bytewise, (column) => column.notNull())
        .addColumn("fidelity", "text", (column) => column.notNull())
        .addColumn("genes", "integer", (column) => column.notNull())
        .addPrimaryKeyConstraint("listing_counts_key", ["domain", "fidelity"])
        .execute();
      for (const [name, table, columns] of [
        ["terms_by_listing", "terms", ["listing_id", "term", "weight"]],
        ["listings_by_time", "listings", ["created_at", "id"]],
        [
          "listings_by_downloads",
          "listings",
          ["downloads", "created_at", "id"],
        ],
        ["listings_by_domain", "listings", ["domain", "downloads", "id"]],
      ] as const)
        await schema
          .createIndex(name)
          .on(table)
          .columns([...columns])
          .execute();
      await schema
        .createIndex("genes_by_reputation")
        .on("genes")
        .expression(sql`(coalesce(reputation_score, 0)), created_at`)
        .execute();
    },
  },
];
