import { Hono } from "hono";
import { z } from "zod";
import {
  jsonBody,
  parse,
  refuse,
  signedIn,
  text,
  type Env,
} from "../http/requests.ts";
import { tableQuery } from "../http/table-query.ts";
import { artifactOf, storedVersion, upload } from "./artifacts.ts";
import { findVersions, GeneQuery } from "./lookup.ts";
import { GeneName, Reference, Version } from "./names.ts";
import { findProfile, ProfileQuery } from "./profiles.ts";
import { NewVersion, publish, setPublished } from "./publishing.ts";

const ARTIFACT = "gene-wasm/:owner/:name/:version/gene.ir.wasm";
const Target = z.object({ name: GeneName, version: Version });
const Change = z.object({
  p_gene_id: Reference,
  p_reason: text(1000).nullish(),
});

export const geneRoutes = new Hono<Env>();

geneRoutes.get("/rest/v1/genes", async (c) =>
  c.json(
    await findVersions(
      c.var.service.db,
      c.var.caller,
      tableQuery(c, GeneQuery),
    ),
  ),
);

geneRoutes.post("/rest/v1/genes", async (c) => {
  const owner = signedIn(c);
  const { service } = c.var;
  const { id } = await publish(service, owner, await jsonBody(c, NewVersion));
  return c.json(
    await findVersions(service.db, owner, GeneQuery.parse({ id: `eq.${id}` })),
    201,
  );
});

for (const [name, isPublished] of [
  ["unpublish_gene", false],
  ["republish_gene", true],
] as const) {
  geneRoutes.post(`/rest/v1/rpc/${name}`, async (c) => {
    const owner = signedIn(c);
    const { p_gene_id: id, p_reason: reason = null } = await jsonBody(
      c,
      Change,
    );
    return c.json([
      await setPublished(c.var.service, owner, { id, isPublished, reason }),
    ]);
  });
}

geneRoutes.get("/rest/v1/profiles", async (c) =>
  c.json(
    await findProfile(c.var.service, tableQuery(c, ProfileQuery).username),
  ),
);

// `x-upsert` is not heeded: an upload never replaces anything.
geneRoutes.post(`/storage/v1/object/${ARTIFACT}`, async (c) => {
  const owner = signedIn(c);
  if (c.req.param("owner") !== owner.id)
    refuse(403, `${owner.username} can upload only under ${owner.id}/`);
  const target = parse(Target, c.req.param());
  const path = await upload(
    c.var.service,
    owner,
    target,
    Buffer.from(await c.req.arrayBuffer()),
  );
  return c.json({ Key: `gene-wasm/${path}` });
});

geneRoutes.get(`/storage/v1/object/public/${ARTIFACT}`, async (c) => {
  const { db } = c.var.service;
  const { owner, ...target } = c.req.param();
  const gene = await storedVersion(db, owner, target);
  const isVisible =
    gene && (gene.published === 1 || owner === c.var.caller?.id);
  const bytes = isVisible && (await artifactOf(db, gene.id));
  if (!bytes) refuse(404, "there is no such artifact");
  return c.body(new Uint8Array(bytes), 200, {
    "Content-Type": "application/wasm",
  });
});
