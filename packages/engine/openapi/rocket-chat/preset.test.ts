import { expect, onTestFinished, test, vi } from "vitest";
import { testProject } from "../../project.fixture.ts";
import { testServer } from "../../web-server.fixture.ts";
import { answer, apiProject, documentOf } from "../openapi.fixture.ts";
import { rocketChat } from "./preset.ts";

const DOCUMENT = documentOf(
  {
    "/api/v1/channels.list": {
      get: {
        operationId: "get-api-v1-channels.list",
        parameters: [
          ...["X-Auth-Token", "X-User-Id"].map((name) => ({
            in: "header",
            name,
            required: true,
          })),
          { in: "query", name: "sort" },
        ],
      },
    },
  },
  { servers: [{ url: "https://demo.rocket.chat" }] },
);
const LIST = "get-api-v1-channels_list";

test("with no document named, its own are used, as far as they can be had", async () => {
  const site = await testServer(({ url }, response) =>
    answer(response, DOCUMENT, url === "/rooms.yaml" ? 200 : 404),
  );
  vi.stubEnv("ROCKETCHAT_OPENAPI_URL", site.url);
  onTestFinished(() => void vi.unstubAllEnvs());
  const project = testProject({}, { caller: "mcp" });
  const { genes, addresses, warnings } = await project.call("api.import", {
    operations: [LIST],
  });
  expect(site.requests).toHaveLength(12);
  expect(warnings).toHaveLength(11);
  expect(genes).toMatchObject([{ gene: "rocketchat-get-channels-list" }]);
  expect(addresses).toEqual([
    { variable: "ROCKETCHAT_URL", address: "http://localhost:3000" },
  ]);
});

test("a password logs in once, again when the session has ended, and a token comes first", async () => {
  let logins = 0;
  let valid;
  const project = await apiProject(
    DOCUMENT,
    ({ url, headers, body }, response) => {
      if (url !== "/api/v1/login") {
        const token = headers["x-auth-token"];
        return answer(
          response,
          { token, me: headers["x-user-id"] },
          token === valid ? 200 : 401,
        );
      }
      if (JSON.parse(body).password !== "hush-word")
        return answer(response, { message: "Unauthorized" }, 401);
      valid = `hush-session-${++logins}`;
      answer(response, { data: { authToken: valid, userId: "user-1" } });
    },
  );
  const run = await project.gene(LIST);
  expect((await run()).error.message).toContain(
    "set ROCKETCHAT_AUTH_TOKEN and",
  );
  await project.secret("ROCKETCHAT_USER", "bot");
  await project.secret("ROCKETCHAT_PASSWORD", "wrong-word");
  expect((await run()).error.message).toContain(
    "logging in as bot answered 401: Unauthorized",
  );

  await project.secret("ROCKETCHAT_PASSWORD", "hush-word");
  const runs = await Promise.all([run(), run(), run()]);
  expect(logins).toBe(1);
  valid = undefined;
  runs.push(await run({ sort: { name: 1 }, fields: { a: 0 } }));
  expect(logins).toBe(2);
  expect(decodeURIComponent(project.last().url)).toBe(
    '/api/v1/channels.list?sort={"name":1}&fields={"a":0}',
  );
  for (const { runId, output } of runs) {
    expect(output).toEqual({ token: "REDACTED_ROTIFER_SESSION", me: "user-1" });
    expect(
      JSON.stringify(await project.call("activity.get", { runId })),
    ).not.toContain("hush");
  }
  expect(
    project.server.requests.some(({ headers }) => "rotifer-session" in headers),
  ).toBe(false);

  await project.secret("ROCKETCHAT_USER_ID", "user-2");
  await project.secret("ROCKETCHAT_AUTH_TOKEN", (valid = "hush-personal"));
  expect((await run()).output).toEqual({
    token: "REDACTED_ROCKETCHAT_AUTH_TOKEN",
    me: "user-2",
  });
  expect(logins).toBe(2);
});

test("a room's type picks its operation, and operations name their permissions", () => {
  const adjust = (operationId, type) =>
    rocketChat.adjustCall({ operationId, mapping: { type, name: "a" } });
  expect(adjust("post-api-v1-channels_create", "private")).toMatchObject({
    operationId: "post-api-v1-groups_create",
  });
  expect(adjust("get-api-v1-groups_info", "c").mapping).toEqual({ name: "a" });
  expect(adjust("post-api-v1-channels_setType", "p")).toBeUndefined();
  expect(rocketChat.permissionsFor(["post-api-v1-groups_kick"])).toEqual([
    "create-personal-access-tokens",
    "remove-user",
    "view-joined-room",
    "view-outside-room",
    "view-p-room",
  ]);
});
