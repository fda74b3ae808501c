import type { Generated } from "kysely";
import type { Flag, Migration } from "../database/tables.ts";

/** A day is a date in UTC, such as 2026-03-01. */
export interface UsageTables {
  /** Nothing is kept of who downloaded. */
  daily_downloads: { gene_id: string; day: string; downloads: number };
  /** The runs that signed-in users chose to report. */
  daily_invocations: {
    gene_id: string;
    user_id: string;
    day: string;
    calls: number;
  };
  tool_calls: {
    id: Generated<number>;
    user_id: string;
    tool_name: string;
    /** As the tool was given it. */
    gene_id: string | null;
    success: Flag;
    latency_ms: number | null;
    created_at: string;
  };
}

export const USAGE_MIGRATIONS: Migration[] = [
  {
    name: "usage-1",
    async up({ schema }, dialect) {
      await schema
        .createTable("daily_downloads")
        .addColumn("gene_id", "text", (column) =>
          column.notNull().references("genes.id"),
        )
        .addColumn("day", "text", (column) => column.notNull())
        .addColumn("downloads", "integer", (column) => column.notNull())
        .addPrimaryKeyConstraint("daily_downloads_key", ["gene_id", "day"])
        .execute();
      await schema
        .createTable("daily_invocations")
        .addColumn("gene_id", "text", (column) =>
          column.notNull().references("genes.id"),
        )
        .addColumn("user_id", "text", (column) =>
          column.notNull().references("users.id"),
        )
        .addColumn("day", "text", (column) => column.notNull())
        .addColumn("calls", "integer", (column) => column.notNull())
        .addPrimaryKeyConstraint("daily_invocations_key", [
          "gene_id",
          "user_id",
          "day",
        ])
        .execute();
      await schema
        .createTable("tool_calls")
        .addColumn(
          "id",
          dialect === "postgres" ? "bigserial" : "integer",
          (column) => column.primaryKey(),
        )
        .addColumn("user_id", "text", (column) =>
          column.notNull().references("users.id"),
        )
        .addColumn("tool_name", "text", (column) => column.notNull())
        .addColumn("gene_id", "text")
        .addColumn("success", "integer", (column) => column.notNull())
        .addColumn("latency_ms", "double precision")
        .addColumn("created_at", "text", (column) => column.notNull())
        .execute();
      await schema
        .createIndex("tool_calls_by_user")
        .on("tool_calls")
        .columns(["user_id", "id"])
        .execute();
    },
  },
];
