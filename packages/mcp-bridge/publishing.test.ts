import { expect, test } from "vitest";
import {
  LOUD,
  loudGene,
  useRegistry,
} from "../engine/publishing/publishing.fixture.ts";
import { testServer } from "../engine/web-server.fixture.ts";
import { connect, eventually, testProject } from "./server.fixture.ts";

test("skipping the security gate needs an allowance of its own", async () => {
  const project = testProject(
    loudGene(`${LOUD}export const run = (code) => eval(code);`),
  );
  const skipping = { gene_name: "loud", skip_security: true };
  const strict = await connect(project, {
    args: ["--allow", "no-sandbox,trust-unsigned"],
  });
  expect(
    await strict.call("publish_gene", { gene_name: "loud", dry_run: true }),
  ).toMatchObject({
    success: false,
    genes: [{ obstacles: [expect.stringContaining("grade D")] }],
  });
  expect((await strict.refusal("publish_gene", skipping)).error.hint).toContain(
    "--allow skip-security",
  );
  const lenient = await connect(project, {
    args: ["--allow", "skip-security"],
  });
  expect(await lenient.call("publish_gene", skipping)).toMatchObject({
    success: true,
  });
});

test("usage is reported only once it is turned on, and names nothing of the user's", async () => {
  const { url, requests } = await testServer((_request, response) =>
    response.end('{"id": "user"}'),
  );
  const project = testProject(loudGene());
  useRegistry(project, url, "token");
  const serve = (ROTIFER_TELEMETRY) =>
    connect(project, { env: { ROTIFER_TELEMETRY, DO_NOT_TRACK: "" } });
  const [{ call }, stopped] = await Promise.all([serve(""), serve("0")]);
  await call("list_local_genes", {});
  await project.call("usage.set", { enabled: true });
  await stopped.call("list_local_agents", {});
  await call("compile_gene", { gene_name: "loud" });

  const reports = () => requests.filter(({ method }) => method === "POST");
  await eventually(reports).not.toEqual([]);
  expect(reports().map(({ body }) => JSON.parse(body))).toEqual([
    {
      p_tool_name: "compile_gene",
      p_gene_id: null,
      p_success: true,
      p_latency_ms: expect.any(Number),
      p_caller: "user",
    },
  ]);
});
