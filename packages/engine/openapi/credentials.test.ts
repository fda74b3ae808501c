import { expect, test } from "vitest";
import { apiProject, documentOf, post } from "./openapi.fixture.ts";

test("security schemes become secrets, for headers only where they can be, and stay out of the history", async () => {
  const securitySchemes = {
    bearer: { type: "http", scheme: "Bearer" },
    key: { type: "apiKey", in: "header", name: "X-API-Key" },
    crumb: { type: "apiKey", in: "cookie", name: "sid" },
    basic: { type: "http", scheme: "basic" },
    inQuery: { type: "apiKey", in: "query", name: "appid" },
  };
  const get = (operationId, security) => ({ get: { operationId, security } });
  const project = await apiProject(
    documentOf(
      {
        "/a": get("hidden"),
        "/b": get("read", [{ basic: [], inQuery: [] }]),
        "/c": get("open", []),
      },
      {
        components: { securitySchemes },
        security: [{ inQuery: [] }, { bearer: [], key: [], crumb: [] }],
      },
    ),
  );
  const kinds = async (id) =>
    (await project.importing([id])).variables.map(
      ({ name, kind }) => `${name} ${kind}`,
    );
  expect(await kinds("hidden")).toEqual([
    "NOTES_TOKEN header",
    "NOTES_API_KEY header",
    "NOTES_SID header",
  ]);
  expect(await kinds("open")).toEqual([]);
  const [hidden, read] = [
    await project.gene("hidden"),
    await project.gene("read"),
  ];
  expect((await hidden()).error.reason).toBe("missing-secret");
  expect((await read()).error.message).toContain("NOTES_USER is not set");
  for (const name of ["TOKEN", "API_KEY", "SID", "USER", "PASSWORD", "APPID"])
    await project.secret(`NOTES_${name}`, `hush-${name}`);

  const runs = [await hidden(), await read()];
  expect(project.server.requests).toMatchObject([
    {
      headers: {
        authorization: "Bearer hush-TOKEN",
        "x-api-key": "hush-API_KEY",
        cookie: "sid=hush-SID",
      },
    },
    {
      url: "/b?appid=hush-APPID",
      headers: { authorization: `Basic ${btoa("hush-USER:hush-PASSWORD")}` },
    },
  ]);
  for (const { runId } of runs)
    expect(
      JSON.stringify(await project.call("activity.get", { runId })),
    ).not.toMatch(/hush|aHVza/);
});

test("an import says when credentials go to an operation's own server", async () => {
  const { importing } = await apiProject(
    post("/up", { servers: [{ url: "https://up.example" }] }),
  );
  expect((await importing(["go"], { auth: "bearer" })).warnings).toEqual([
    expect.stringContaining("NOTES_TOKEN to a server of its own, up.example"),
  ]);
});
