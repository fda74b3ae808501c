/** Plays the requests of Rotifer's own command and MCP server, as they send them, over HTTP. */
import { createHash, randomBytes } from "node:crypto";
import { expect, onTestFinished } from "vitest";
import { sha256, testRegistry, tinyArtifact } from "./registry.fixture.ts";
import { s256, startProvider } from "./sign-in/provider.fixture.ts";
import { providersIn } from "./sign-in/settings.ts";

const CALLBACK = "http://localhost:9876/callback";
const UUID = expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
export const TIME = expect.stringMatching(/^\d{4}-\d\d-\d\dT/);
export const NUMBER = expect.any(Number);

/** Both clients send the content type on a GET too, and an empty key. */
function rotiferClient(endpoint, token?) {
  async function send(method, path, body?, headers = {}) {
    const response = await fetch(endpoint + path, {
      method,
      body: body instanceof Uint8Array ? body : JSON.stringify(body),
      headers: {
        "Content-Type": "application/json",
        apikey: "",
        ...(token && { Authorization: `Bearer ${token}` }),
        ...headers,
      },
    });
    if (!response.ok)
      throw new Error(`${response.status} ${(await response.json()).message}`);
    return response;
  }
  const json = async (...request) =>
    JSON.parse((await (await send(...request)).text()) || "null");
  return {
    send,
    json,
    table: (name, query) =>
      json("GET", `/rest/v1/${name}?${new URLSearchParams(query)}`),
    insert: (name, body, Prefer) =>
      json("POST", `/rest/v1/${name}`, body, { Prefer }),
    rpc: (name, body) => json("POST", `/rest/v1/rpc/${name}`, body),
  };
}

/** They send no state. The last redirect is read, not followed. */
async function logIn(endpoint) {
  const code_verifier = randomBytes(32).toString("base64url");
  let address = `${endpoint}/auth/v1/authorize?provider=github&redirect_to=${CALLBACK}&code_challenge=${s256(code_verifier)}&code_challenge_method=S256`;
  while (!address.startsWith(CALLBACK))
    address = (await fetch(address, { redirect: "manual" })).headers.get(
      "location",
    );
  const auth_code = new URL(address).searchParams.get("code");
  const anyone = rotiferClient(endpoint);
  const { refresh_token } = await anyone.json(
    "POST",
    "/auth/v1/token?grant_type=pkce",
    { auth_code, code_verifier },
  );
  const { access_token } = await anyone.json(
    "POST",
    "/auth/v1/token?grant_type=refresh_token",
    { refresh_token },
  );
  const client = rotiferClient(endpoint, access_token);
  return { ...client, ...(await client.json("GET", "/auth/v1/user")) };
}

async function publish(user, version, artifact) {
  const own = { owner_id: `eq.${user.id}`, name: "eq.web-search" };
  expect(
    await user.table("genes", {
      ...own,
      version: `eq.${version}`,
      select: "id,published",
    }),
  ).toEqual([]);
  const wasm_path = artifact && `${user.id}/web-search/${version}/gene.ir.wasm`;
  if (artifact) {
    await user.send(
      "POST",
      `/storage/v1/object/gene-wasm/${wasm_path}`,
      artifact,
      {
        "Content-Type": "application/wasm",
        "x-upsert": "true",
      },
    );
  }
  const [previous] = await user.table("genes", {
    ...own,
    select: "id",
    order: "created_at.desc",
    limit: 1,
  });
  const sorted = `{"domain":"search.web","fidelity":"Wrapped","inputSchema":{"required":["q","a"],"type":"object"},"sourceLanguage":"typescript","synthesisMethod":"MANUAL","version":"${version}"}`;
  const sent = {
    owner_id: user.id,
    name: "web-search",
    domain: "search.web",
    version,
    fidelity: "Wrapped",
    description: "Finds pages",
    phenotype: Object.fromEntries(Object.entries(JSON.parse(sorted)).reverse()),
    wasm_path,
    wasm_size: artifact?.length ?? 0,
    wasm_hash: artifact && sha256(artifact),
    content_hash: createHash("sha256").update(sorted).digest("hex"),
    published: true,
    ...(previous && {
      readme: "# Search",
      changelog: "Faster",
      previous_version_id: previous.id,
    }),
  };
  const rows = await user.insert("genes", sent, "return=representation");
  expect(rows).toMatchObject([
    {
      ...sent,
      id: UUID,
      downloads: 0,
      created_at: TIME,
      updated_at: TIME,
      profiles: { username: "first" },
    },
  ]);
  return rows[0];
}

/** Signed in, with a version that has no artifact and a later one that has. */
export async function published(dialect) {
  const provider = await startProvider();
  onTestFinished(provider.close);
  const registry = await testRegistry(dialect, {
    providers: providersIn({ ...provider.env, ROTIFER_GITHUB_ALLOW: "*" }),
  });
  const endpoint = await registry.listen();
  const user = await logIn(endpoint);
  expect(user).toMatchObject({
    id: UUID,
    user_metadata: { user_name: "first" },
  });
  const old = await publish(user, "0.1.0", null);
  const gene = await publish(user, "0.2.0", tinyArtifact());
  return { endpoint, anyone: rotiferClient(endpoint), user, old, gene };
}
