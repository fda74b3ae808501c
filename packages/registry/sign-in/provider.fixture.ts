/** A GitHub and a GitLab on loopback, as their documentation describes them, and a browser. */
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const CLIENT_SECRET = "secret-of-the-test-application";

export const s256 = (verifier) =>
  createHash("sha256").update(verifier).digest("base64url");

/** Whoever is `provider.person` when a browser comes is signed in. With null, they decline. */
export async function startProvider() {
  const codes = new Map();
  const tokens = new Map();
  const random = () => randomBytes(16).toString("hex");

  function authorize(query) {
    const back = new URL(query.redirect_uri);
    back.searchParams.set("state", query.state);
    if (provider.person && query.code_challenge_method === "S256") {
      const code = random();
      codes.set(code, { ...query, person: provider.person });
      back.searchParams.set("code", code);
    } else back.searchParams.set("error", "access_denied");
    return back.href;
  }

  function exchange(form) {
    const asked = codes.get(form.code);
    codes.delete(form.code);
    if (form.client_secret !== CLIENT_SECRET)
      return { error: "incorrect_client_credentials" };
    if (
      asked?.code_challenge !== s256(form.code_verifier) ||
      asked.redirect_uri !== form.redirect_uri
    )
      return { error: "bad_verification_code" };
    const access_token = random();
    tokens.set(access_token, asked);
    return { access_token, token_type: "bearer" };
  }

  function about(path, { person, scope }) {
    const { id, login, groups = {} } = person;
    if (path === "/api/v3/user") return { id, login, avatar_url: null };
    if (path === "/oauth/userinfo" && scope.includes("openid"))
      return { sub: `${id}`, nickname: login, groups: Object.keys(groups) };
    const state = groups[path.replace("/api/v3/user/memberships/orgs/", "")];
    return state && scope === "read:org" ? { state } : undefined;
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, provider.url);
    if (pathname.endsWith("/oauth/authorize")) {
      const location = authorize(Object.fromEntries(searchParams));
      return response.writeHead(302, { location }).end();
    }
    const grant = tokens.get(request.headers.authorization?.slice(7));
    const answer =
      request.method === "POST"
        ? exchange(Object.fromEntries(new URLSearchParams(await text(request))))
        : grant && about(pathname, grant);
    response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer ?? {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const provider = {
    url,
    person: { id: 1, login: "First" },
    env: Object.fromEntries(
      ["GITHUB", "GITLAB"].flatMap((name) => [
        [`ROTIFER_${name}_CLIENT_ID`, "application"],
        [`ROTIFER_${name}_CLIENT_SECRET`, CLIENT_SECRET],
        [`ROTIFER_${name}_URL`, url],
      ]),
    ),
    close: () => void server.close().closeAllConnections(),
  };
  return provider;
}
