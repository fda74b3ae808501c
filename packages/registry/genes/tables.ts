import type { Generated, Selectable } from "kysely";
import type { Flag, Migration } from "../database/tables.ts";

export interface GeneTables {
  /** A row for each version. Its owner and name together name the gene. */
  genes: {
    id: string;
    owner_id: string;
    name: string;
    domain: string;
    version: string;
    fidelity: string;
    description: string;
    wasm_path: string | null;
    wasm_size: number;
    wasm_hash: string | null;
    content_hash: string;
    downloads: Generated<number>;
    reputation_score: number | null;
    previous_version_id: string | null;
    changelog: string | null;
    published: Flag;
    /** Why it was last unpublished or republished. */
    reason: string | null;
    created_at: string;
    updated_at: string;
    phenotype: string;
    readme: string | null;
  };
  /** Keyed by hash too, so that no upload replaces the bytes of another. */
  artifacts: {
    path: string;
    hash: string;
    owner_id: string;
    /** Null until a version is published with it. */
    gene_id: string | null;
    size: number;
    created_at: string;
    bytes: Buffer;
  };
}

export type StoredGene = Selectable<GeneTables["genes"]>;

export const GENE_MIGRATIONS: Migration[] = [
  {
    name: "genes-1",
    async up({ schema }, dialect) {
      await schema
        .createTable("genes")
        .addColumn("id", "text", (column) => column.primaryKey())
        .addColumn("owner_id", "text", (column) =>
          column.notNull().references("users.id"),
        )
        .addColumn("name", "text", (column) => column.notNull())
        .addColumn("domain", "text", (column) => column.notNull())
        .addColumn("version", "text", (column) => column.notNull())
        .addColumn("fidelity", "text", (column) => column.notNull())
        .addColumn("description", "text", (column) => column.notNull())
        .addColumn("wasm_path", "text")
        .addColumn("wasm_size", "integer", (column) => column.notNull())
        .addColumn("wasm_hash", "text")
        .addColumn("content_hash", "text", (column) => column.notNull())
        .addColumn("downloads", "integer", (column) =>
          column.notNull().defaultTo(0),
        )
        .addColumn("reputation_score", "double precision")
        .addColumn("previous_version_id", "text")
        .addColumn("changelog", "text")
        .addColumn("published", "integer", (column) => column.notNull())
        .addColumn("reason", "text")
        .addColumn("created_at", "text", (column) => column.notNull())
        .addColumn("updated_at", "text", (column) => column.notNull())
        .addColumn("phenotype", "text", (column) => column.notNull())
        .addColumn("readme", "text")
        .addUniqueConstraint("genes_version", ["owner_id", "name", "version"])
        .execute();
      for (const column of ["name", "domain", "content_hash"])
        await schema
          .createIndex(`genes_by_${column}`)
          .on("genes")
          .column(column)
          .execute();
      await schema
        .createTable("artifacts")
        .addColumn("path", "text", (column) => column.notNull())
        .addColumn("hash", "text", (column) => column.notNull())
        .addColumn("owner_id", "text", (column) =>
          column.notNull().references("users.id"),
        )
        .addColumn("gene_id", "text", (column) => column.references("genes.id"))
        .addColumn("size", "integer", (column) => column.notNull())
        .addColumn("created_at", "text", (column) => column.notNull())
        .addColumn(
          "bytes",
          dialect === "postgres" ? "bytea" : "blob",
          (column) => column.notNull(),
        )
        .addPrimaryKeyConstraint("artifacts_key", ["path", "hash"])
        .execute();
      await schema
        .createIndex("artifacts_by_gene")
        .on("artifacts")
        .column("gene_id")
        .execute();
    },
  },
];
