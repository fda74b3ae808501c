/** Real registries, on each database that is at hand, for tests. */
import { contentHash } from "@rotifer/engine";
import { artifactPath } from "@rotifer/engine/wire";
import { createHash, randomUUID } from "node:crypto";
import { join } from "node:path";
import { Client } from "pg";
import { describe, expect, onTestFinished } from "vitest";
import { temporaryFolder } from "../engine/project.fixture.ts";
import { issueToken } from "./accounts/tokens.ts";
import { createUser } from "./accounts/users.ts";
import { listen } from "./http/listen.ts";
import { openRegistry } from "./registry.ts";

const POSTGRES = process.env.ROTIFER_TEST_POSTGRES;

/** Declares a suite for SQLite, and for PostgreSQL if ROTIFER_TEST_POSTGRES names one. */
export function onEachDatabase(suite) {
  describe("on SQLite", () => suite("sqlite"));
  describe.skipIf(!POSTGRES)("on PostgreSQL", () => suite("postgres"));
}

async function onPostgres(statement) {
  const client = new Client(POSTGRES);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** The file or URL of an empty database, until the test ends. */
export async function freshDatabase(dialect = "sqlite") {
  if (dialect === "sqlite") return join(temporaryFolder(), "registry.db");
  const schema = `test_${randomUUID().replaceAll("-", "")}`;
  await onPostgres(`create schema ${schema}`);
  onTestFinished(() => onPostgres(`drop schema ${schema} cascade`));
  const url = new URL(POSTGRES);
  url.searchParams.set("options", `-c search_path=${schema}`);
  return url.href;
}

export function sha256(bytes) {
  return createHash("sha256").update(bytes).digest("hex");
}

/** An empty module, made different from others by a short `mark`. */
export function tinyArtifact(mark = "") {
  const name = Buffer.from(mark);
  return Buffer.from([
    0,
    97,
    115,
    109,
    1,
    0,
    0,
    0,
    0,
    name.length + 1,
    name.length,
    ...name,
  ]);
}

/** The body that publishes a version. With `artifact: null`, it has none. */
export function newVersion(
  owner,
  {
    name = "slug",
    version = "1.0.0",
    domain = "text.slug",
    fidelity = "Wrapped",
    description = "",
    artifact = tinyArtifact(version),
    phenotype: more = {},
    ...rest
  } = {},
) {
  const phenotype = {
    domain,
    version,
    fidelity,
    description,
    inputSchema: {},
    outputSchema: {},
    ...more,
  };
  return {
    owner_id: owner.id,
    name,
    domain,
    version,
    fidelity,
    description,
    phenotype,
    wasm_path: artifact && artifactPath(owner.id, name, version),
    wasm_size: artifact?.length ?? 0,
    wasm_hash: artifact && sha256(artifact),
    content_hash: contentHash(phenotype),
    published: true,
    ...rest,
  };
}

/** Requests as one caller. A path is under /rest/v1 unless it starts with a slash. */
export function clientOf(registry, token?) {
  async function send(method, path, body?, headers = {}) {
    const url = new URL(path, "http://registry.test/rest/v1/");
    const response = await registry.fetch(
      new Request(url, {
        method,
        headers: {
          ...(token && { authorization: `Bearer ${token}` }),
          ...headers,
        },
        body: body instanceof Uint8Array ? body : JSON.stringify(body),
      }),
    );
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      body: isJson
        ? await response.json()
        : Buffer.from(await response.arrayBuffer()),
    };
  }
  async function bodyOf(sent) {
    const { status, body } = await sent;
    expect(status, body?.message).toBeLessThan(300);
    return body;
  }
  return {
    /** Gives `{status, headers, body}`. The others give the body, and must succeed. */
    send,
    get: (path) => bodyOf(send("GET", path)),
    post: (path, body) => bodyOf(send("POST", path, body)),
    rpc: (name, body = {}) => bodyOf(send("POST", `rpc/${name}`, body)),
  };
}

/** Uploads and publishes as `owner`, and gives the new row. */
export async function publishAs(client, owner, gene = {}) {
  const { artifact = tinyArtifact(gene.version ?? "1.0.0") } = gene;
  const body = newVersion(owner, { ...gene, artifact });
  if (artifact)
    await client.post(
      `/storage/v1/object/gene-wasm/${body.wasm_path}`,
      artifact,
    );
  return (await client.post("genes", body))[0];
}

/** One more replica on a database, until the test ends. Its own requests are anonymous. */
export async function replicaOn(database, settings = {}) {
  const registry = await openRegistry(database, {
    onError: console.error,
    ...settings,
  });
  onTestFinished(() => registry.close());
  /** The user, with requests that carry their token to this replica. */
  const as = ({ id, username, isAdmin, token }) => {
    const client = clientOf(registry, token);
    return {
      id,
      username,
      isAdmin,
      token,
      ...client,
      publish: (gene?) => publishAs(client, { id }, gene),
    };
  };
  return {
    ...registry,
    ...clientOf(registry),
    database,
    as,
    async user(username, { isAdmin = false } = {}) {
      const user = await createUser(registry.service, { username, isAdmin });
      return as({
        ...user,
        token: await issueToken(registry.service, user.id),
      });
    },
    replica: () => replicaOn(database, settings),
    /** Serves it on loopback, and gives its address. */
    async listen() {
      const listener = await listen(registry);
      onTestFinished(() => listener.close());
      return listener.url;
    },
  };
}

export async function testRegistry(dialect = "sqlite", settings = {}) {
  return replicaOn(await freshDatabase(dialect), settings);
}
