import { REGISTRY_LIMITS } from "@rotifer/engine/wire";
import { Hono } from "hono";
import { z } from "zod";
import { jsonBody, text, type Env } from "../http/requests.ts";
import { tableQuery } from "../http/table-query.ts";
import { DomainQuery, listDomains, suggestDomains } from "./domains.ts";
import { Search, searchGenes } from "./search.ts";

const Suggestion = z.object({
  p_description: text(REGISTRY_LIMITS.description),
});

export const searchRoutes = new Hono<Env>();

searchRoutes.post("/rest/v1/rpc/search_genes", async (c) =>
  c.json(await searchGenes(c.var.service.db, await jsonBody(c, Search))),
);

searchRoutes.post("/rest/v1/rpc/suggest_domain", async (c) => {
  const { p_description } = await jsonBody(c, Suggestion);
  return c.json(await suggestDomains(c.var.service.db, p_description));
});

searchRoutes.get("/rest/v1/domain_registry", async (c) =>
  c.json(await listDomains(c.var.service.db, tableQuery(c, DomainQuery))),
);
