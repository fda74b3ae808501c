import { Hono } from "hono";
import { z } from "zod";
import { resolveVersion } from "../genes/lookup.ts";
import { Reference } from "../genes/names.ts";
import { jsonBody, signedIn, type Env } from "../http/requests.ts";
import { Equals, page, tableQuery } from "../http/table-query.ts";
import { geneWasUsed } from "../judging/reputation.ts";
import { countDownload, downloadStats } from "./downloads.ts";
import { contributionOf, countInvocation } from "./invocations.ts";
import {
  logToolCall,
  ToolCallQuery,
  ToolCallReport,
  toolCallsOf,
} from "./tool-calls.ts";

const OfGene = z.object({ p_gene_id: Reference });
const ContributionQuery = z.strictObject({ ...page(), gene_id: Equals });

export const usageRoutes = new Hono<Env>();

usageRoutes.post("/rest/v1/rpc/track_download", async (c) => {
  const { service } = c.var;
  const { p_gene_id } = await jsonBody(c, OfGene);
  const gene = await resolveVersion(service.db, undefined, p_gene_id);
  if (gene) {
    await countDownload(service, gene);
    await geneWasUsed(service, gene);
  }
  return c.body(null, 204);
});

usageRoutes.post("/rest/v1/rpc/get_gene_stats", async (c) => {
  const { service, caller } = c.var;
  const { p_gene_id } = await jsonBody(c, OfGene);
  const gene = await resolveVersion(service.db, caller, p_gene_id);
  return c.json(
    gene
      ? await downloadStats(service, gene)
      : { error: `there is no gene ${p_gene_id}` },
  );
});

// Calls feed reputation, so the token names the caller, whatever the body says.
usageRoutes.post("/rest/v1/rpc/log_gene_invocation", async (c) => {
  const { service, caller } = c.var;
  const { p_gene_id } = await jsonBody(c, OfGene);
  const gene = await resolveVersion(service.db, undefined, p_gene_id);
  if (gene && caller) {
    await countInvocation(service, gene.id, caller.id);
    await geneWasUsed(service, gene);
  }
  return c.body(null, 204);
});

usageRoutes.get("/rest/v1/gene_contribution_metrics", async (c) => {
  const { service, caller } = c.var;
  const gene = await resolveVersion(
    service.db,
    caller,
    tableQuery(c, ContributionQuery).gene_id,
  );
  return c.json(gene ? [await contributionOf(service, gene)] : []);
});

usageRoutes.post("/rest/v1/rpc/log_mcp_call", async (c) => {
  await logToolCall(
    c.var.service,
    c.var.caller,
    await jsonBody(c, ToolCallReport),
  );
  return c.body(null, 204);
});

usageRoutes.get("/rest/v1/mcp_call_log", async (c) =>
  c.json(
    await toolCallsOf(c.var.service, signedIn(c), tableQuery(c, ToolCallQuery)),
  ),
);
