/**
 * The parts of a PostgREST query that Rotifer's clients use. A route lists the
 * filters that it knows in a `z.strictObject`, so that any other is refused
 * and never silently dropped.
 */
import { REGISTRY_LIMITS } from "@rotifer/engine/wire";
import type { Context } from "hono";
import { z } from "zod";
import { parse, refuse, type Env } from "./requests.ts";

function operand(operator: string): z.ZodType<string, string> {
  return z
    .string()
    .startsWith(`${operator}.`, `must look like ${operator}.VALUE`)
    .transform((filter) => filter.slice(operator.length + 1));
}

/** `eq.V` */
export const Equals = operand("eq");

/** `gte.V` */
export const AtLeast = operand("gte");

/** `eq.V` or `in.(V,W)` */
export const OneOf = z
  .string()
  .regex(/^(eq\..*|in\.\(.*\))$/s, "must look like eq.VALUE or in.(A,B)")
  .transform((filter) =>
    filter.startsWith("eq.")
      ? [filter.slice(3)]
      : filter.slice(4, -1).split(","),
  );

const Count = z
  .string()
  .regex(/^\d{1,9}$/, "must be a whole number")
  .transform(Number);

/** `limit`, `offset` and `select`. A longer page is cut, as PostgREST cuts it. */
export function page(most: number = REGISTRY_LIMITS.tablePage): {
  select: z.ZodType<string>;
  limit: z.ZodType<number>;
  offset: z.ZodType<number>;
} {
  return {
    select: z.string().default("*"),
    limit: Count.transform((limit) => Math.min(limit, most)).default(most),
    offset: Count.default(0),
  };
}

/** `order=<column>.asc|desc`, by one of `columns`. */
export function order<const Column extends string>(
  ...columns: Column[]
): z.ZodType<{ column: Column; direction: "asc" | "desc" } | undefined> {
  return z
    .string()
    .transform((value, context) => {
      const [, name, direction] = /^(\w+)(?:\.(asc|desc))?$/.exec(value) ?? [];
      const column = columns.find((known) => known === name);
      if (column)
        return {
          column,
          direction:
            direction === "desc" ? ("desc" as const) : ("asc" as const),
        };
      context.addIssue(
        `must be one of ${columns.join(", ")}, then .asc or .desc`,
      );
      return z.NEVER;
    })
    .optional();
}

export function tableQuery<T>(c: Context<Env>, schema: z.ZodType<T>): T {
  for (const [name, values] of Object.entries(c.req.queries()))
    if (values.length > 1) refuse(400, `${name} is given more than once`);
  return parse(schema, c.req.query());
}
