/** One page of a list that has the project's part, then the registry's, then the shipped genes'. */
import { z } from "zod";
import { REGISTRY_LIMITS } from "../wire.ts";
import { askRegistry, Asked, type Browser, type Origin } from "./places.ts";
import type { RegistryClient } from "../client.ts";

export const PageRequest = z.strictObject({
  page: z.int().min(1).max(1_000_000).default(1),
  per_page: z.int().min(1).max(REGISTRY_LIMITS.searchPage).default(20),
});
type PageRequest = z.infer<typeof PageRequest>;

export const Page = Asked.extend({
  total: z.int(),
  page: z.int(),
  per_page: z.int(),
  has_more: z.boolean(),
});

export interface Slice<Item> {
  items: Item[];
  total: number;
}

export interface Parts<Item> {
  project: Item[];
  registry(
    client: RegistryClient,
    offset: number,
    limit: number,
  ): Promise<Slice<Item>>;
  shipped: Item[];
}

export async function pageAcross<Item>(
  browser: Browser,
  { page, per_page, origin }: PageRequest & { origin?: Origin },
  parts: Parts<Item>,
): Promise<z.infer<typeof Page> & { items: Item[] }> {
  const start = (page - 1) * per_page;
  const items = parts.project.slice(start, start + per_page);
  const offset = Math.max(0, start - parts.project.length);
  const { found, ...asked } = await askRegistry(
    browser,
    origin,
    async (client) => {
      const slice = await parts.registry(
        client,
        offset,
        Math.max(1, per_page - items.length),
      );
      if (slice.items.length > 0 || offset === 0) return slice;
      // Past its end, a registry does not say how many it has.
      return { items: [], total: (await parts.registry(client, 0, 1)).total };
    },
  );
  const published = found?.total ?? 0;
  const rest = [
    ...(found?.items ?? []),
    // A registry may give shorter pages than were asked for.
    ...(offset + (found?.items.length ?? 0) < published
      ? []
      : parts.shipped.slice(Math.max(0, offset - published))),
  ];
  const total = parts.project.length + published + parts.shipped.length;
  return {
    items: [...items, ...rest].slice(0, per_page),
    total,
    page,
    per_page,
    has_more: start + per_page < total,
    ...asked,
  };
}
