import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  gene,
  GENES,
  graphOf,
  transform,
} from "../../engine/agents/agent.fixture.ts";
import {
  FETCHER,
  networkOf,
  testServer,
} from "../../engine/web-server.fixture.ts";
import { geneFiles, testProject } from "../server.fixture.ts";
import { connectTo, exportFrom, ownTests } from "./exported.fixture.ts";

function edit(out, path, change) {
  writeFileSync(
    join(out, path),
    change(readFileSync(join(out, path), "latin1")),
    "latin1",
  );
}

test("the exported tests fail on what is broken, and a kept file that no longer fits is never run", async () => {
  const web = await testServer();
  const agent = (step) =>
    graphOf({ a: gene("inc"), b: transform(`input.n + ${step}`) }, "input>a>b");
  const project = testProject({
    ...GENES,
    ...geneFiles("web", FETCHER, networkOf([web.host])),
    "genes/web/testsuite.json": {
      testCases: [
        { input: { url: web.url }, expectedSubset: { body: "hello" } },
      ],
    },
    "agents/add.json": agent(10),
  });
  await project.grant("web");
  await project.call("recording.make", { gene: "web" });
  const tools = ["agent:add", "gene:web", "gene:double"];
  const { out } = await exportFrom(project, tools);
  expect(await ownTests(out)).toMatchObject({
    status: 0,
    passed: expect.arrayContaining(["web: case 1"]),
  });

  edit(out, "agents/add.json", (text) => text.replace("+ 10", "+ 20"));
  edit(out, "tests/cases.json", (text) =>
    text.replace('"text": "hello"', '"text": "bye"'),
  );
  edit(out, "README.md", (text) => text.replaceAll(web.host, ""));
  edit(out, "server.json", (text) =>
    text.replace('"toolName": "double"', '"toolName": "twice"'),
  );
  edit(out, "runtime/assets/worker.js", (text) =>
    text.replaceAll("\n", "\r\n"),
  );
  const broken = await ownTests(out);
  expect(broken.status).toBe(1);
  expect(broken.failed.join("\n")).toMatch(
    /lists its tools[^]*the README lists[^]*web: case 1[^]*add gives the output/,
  );
  expect(broken.passed).toContain(
    "every artifact, agent and file of the runtime is from this export",
  );

  await exportFrom(project, tools, { out, mode: "overwrite" });
  edit(out, "agents/add.json", (text) => text.replace("+ 10", "+ 20"));
  const again = await exportFrom(project, [...tools, "gene:inc"], { out });
  expect(again.report).toMatchObject({
    conflicts: ["agents/add.json"],
    disagreeing: [],
  });
  expect(await (await connectTo(out)).call("add", { n: 1 })).toEqual({
    result: 22,
  });

  project.write({ "agents/add.json": agent(30) });
  edit(out, "genes/web/gene.wasm", (bytes) => `${bytes}\0\x02\x01x`);
  const { report } = await exportFrom(project, tools, { out });
  expect(report.disagreeing).toEqual([
    "agents/add.json",
    "genes/web/gene.wasm",
  ]);
  const server = await connectTo(out);
  expect((await server.refusal("add", { n: 1 })).error.message).toMatch(
    /^agents\/add.json is not the one/,
  );
  expect(
    (await server.refusal("web", { input: { url: web.url } })).error.reason,
  ).toBe("parts-disagree");
  expect(await server.call("double", { n: 2 })).toEqual({ n: 4 });
  expect((await ownTests(out)).failed).toContain(
    "every artifact, agent and file of the runtime is from this export",
  );
  expect(web.requests).toHaveLength(1);
});
