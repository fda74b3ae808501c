import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  FETCHER,
  networkOf,
  testServer,
} from "../engine/web-server.fixture.ts";
import {
  connect,
  ECHO,
  geneFiles,
  objectOf,
  temporaryFolder,
  testProject,
  writeFiles,
} from "./server.fixture.ts";

const TEXT = objectOf({ text: { type: "string" } });
const SHOUT = { domain: "text.shout", inputSchema: TEXT, outputSchema: TEXT };
const shouting = (expression) =>
  `export const express = ({ text }) => ({ text: ${expression} });`;
const ALLOW = { action: "accept", content: { allow: true } };

function chain(...steps) {
  const nodes = [
    { id: "input", kind: "input" },
    ...steps.map((step, place) => ({ id: `n${place}`, ...step })),
  ];
  return {
    nodes,
    wires: nodes
      .slice(1)
      .map(({ id }, place) => ({ from: nodes[place].id, to: id })),
  };
}

const calling = (gene) => ({ kind: "gene", gene });

test.each(["a given", "the default"])(
  "Rotifer's example works after one grant, in %s project",
  async (which) => {
    const { root, home } = testProject();
    const isGiven = which === "a given";
    const questions = [];
    const { call, refusal } = await connect(
      { root: isGiven ? root : undefined, home },
      {
        args: ["--tools", "evolve"],
        answer: ({ message }) => questions.push(message) && ALLOW,
      },
    );
    const genome = ["security-scanner", "genesis-code-format"];
    expect(
      await call("create_agent", {
        agent_name: "audit",
        gene_ids: genome,
        composition: "Seq",
      }),
    ).toMatchObject({
      success: true,
      state: "Active",
      genome,
      composition: { type: "Seq" },
    });
    const args = { agent_name: "audit", input: '{"path":"./src"}' };
    // A folder that is not there must not pass for a clean one.
    expect((await refusal("agent_run", args)).error.message).toContain("src");
    const { projectRoot } = await call("list_local_agents");
    writeFiles(projectRoot, { "src/app.js": "\neval(request.body);\n" });
    const { output, steps } = await call("agent_run", args);
    expect(output.formatted).toContain("src/app.js");
    expect(steps.flatMap(({ gene }) => gene ?? [])).toEqual(genome);
    expect(questions).toEqual([expect.stringContaining("security-scanner")]);
  },
);

test("a better rival takes over an agent, and its tool, with no restart", async () => {
  const { call } = await connect(
    testProject({
      ...geneFiles("loud", shouting("text.toUpperCase()"), SHOUT),
      "arena/text.shout.json": {
        testCases: ["a", " a "].map((text) => ({
          input: { text },
          expectedOutput: { text: "A" },
        })),
      },
      "rotifer.json": { tools: { agents: ["crier"] } },
    }),
  );
  await call("create_agent", { agent_name: "crier", champion: "text.shout" });
  expect(await call("agent_crier", { text: " hi " })).toEqual({ text: " HI " });
  await call("write_gene", {
    gene_name: "tidy",
    source: shouting("text.trim().toUpperCase()"),
    phenotype: { domain: "text.shout" },
  });
  expect(await call("agent_crier", { text: " hi " })).toEqual({ text: "HI" });
  const { runs } = await call("list_runs", { agent_name: "crier" });
  const { part } = await call("list_runs", {
    run_id: runs[0].runId,
    part: "steps",
  });
  expect(JSON.parse(part.text).at(-1)).toMatchObject({
    gene: "tidy",
    output: { text: "HI" },
  });
});

test("replacing an agent takes a flag and keeps the old file, and a bad graph replaces nothing", async () => {
  const text = `// mine\n${JSON.stringify(chain(calling("echo")))}`;
  const project = testProject({
    ...geneFiles("echo", ECHO),
    "agents/mine.json": text,
  });
  const read = (path) => readFileSync(join(project.root, path), "utf8");
  const { call, refusal } = await connect(project);
  const graph = chain({ kind: "transform", expression: "input.n + 1" });
  for (const [args, reason] of [
    [{ graph }, "already-exists"],
    [{ graph: chain({ kind: "nope" }), replace: true }, "bad-argument"],
    [{ graph, gene_ids: ["echo"], replace: true }, "bad-argument"],
    [{ replace: true }, "bad-argument"],
    [{ gene_ids: ["absent"], replace: true }, "not-found"],
  ])
    expect(
      (await refusal("create_agent", { agent_name: "mine", ...args })).error
        .reason,
    ).toBe(reason);
  expect(read("agents/mine.json")).toBe(text);

  const { replaced } = await call("create_agent", {
    agent_name: "mine",
    graph,
    replace: true,
  });
  expect(read(replaced)).toBe(text);
  expect(
    (await call("list_local_agents", { graphs: true })).agents[0].graph,
  ).toEqual(graph);
  const args = { agent_name: "mine", input: '{"n":1}' };
  expect((await call("agent_run", args)).output).toBe(2);
  expect(
    (await refusal("agent_run", { ...args, no_sandbox: true })).error.reason,
  ).toBe("not-allowed");
});

test("compositions and templates are made and listed by their names", async () => {
  const project = testProject({
    ...geneFiles("one", ECHO),
    ...geneFiles("two", ECHO),
  });
  const { call } = await connect(project, { args: ["--allow", "no-sandbox"] });
  for (const type of ["Seq", "Par", "Cond", "Try", "TryPool"]) {
    const args = {
      agent_name: type.toLowerCase(),
      gene_ids: ["one", "two"],
      composition: type,
      par_merge: "concat",
    };
    expect((await call("create_agent", args)).composition.type).toBe(type);
  }
  expect(
    await call("agent_run", {
      agent_name: "par",
      input: '{"a":1}',
      no_sandbox: true,
    }),
  ).toMatchObject({
    output: [{ a: 1 }, { a: 1 }],
    notice: expect.stringContaining("outside the sandbox"),
  });
  await call("create_agent", {
    agent_name: "prose",
    template: "content-analysis",
  });
  const [{ inputSchema }] = (
    await call("list_local_agents", { agent_name: "prose" })
  ).agents;
  expect(inputSchema.required).toEqual(["text"]);
});

async function fetchingProject(...more) {
  const server = await testServer();
  const web = (name) => geneFiles(name, FETCHER, networkOf([server.host]));
  const fetching = (gene) => ({
    ...calling(gene),
    map: { url: JSON.stringify(server.url) },
  });
  const project = testProject({
    ...web("first"),
    ...web("second"),
    "agents/inner.json": chain(fetching("second")),
    "agents/both.json": chain(fetching("first"), ...more, {
      kind: "agent",
      agent: "inner",
    }),
  });
  return { project, requests: server.requests };
}

const BOTH = { agent_name: "both" };

test("every grant is asked for before any step acts, and a no stops it", async () => {
  const { project, requests } = await fetchingProject();
  await (await connect(project)).refusal("agent_run", BOTH);
  const { requests: waiting } = await project.call("grant.waiting");
  expect(waiting.map(({ geneName }) => geneName).sort()).toEqual([
    "first",
    "second",
  ]);

  const answers = [ALLOW, { action: "decline" }, ALLOW];
  const { call, refusal } = await connect(project, {
    answer: () => answers.shift(),
  });
  expect((await refusal("agent_run", BOTH)).next).toContain(
    "declined to grant second",
  );
  expect(requests).toEqual([]);
  expect((await call("agent_run", BOTH)).output.body).toBe("hello");
  expect([answers.length, requests.length]).toEqual([0, 2]);
});

test.each([
  { kind: "ask-user", message: "Sure?" },
  { kind: "ask-model", prompt: "Well?" },
])("with nobody to answer $kind, nothing runs", async (question) => {
  const { project, requests } = await fetchingProject(question);
  for (const gene of ["first", "second"]) await project.grant(gene);
  const { error } = await (await connect(project)).refusal("agent_run", BOTH);
  expect([error.reason, requests]).toEqual(["nobody-to-ask", []]);
});

test("the user is asked through the client, and declining stops the run", async () => {
  const schema = objectOf({
    size: { type: "integer" },
    tags: { type: "array", items: { type: "string" } },
  });
  const project = testProject({
    "agents/both.json": chain(
      { kind: "ask-user", message: "Send {{input.n}}?" },
      { kind: "ask-user", message: "Which?", schema },
    ),
  });
  const asked = [];
  const answers = [
    { action: "decline" },
    { action: "accept", content: { allow: false } },
    { action: "accept", content: { allow: "no" } },
    ALLOW,
    { action: "accept", content: { size: 2, tags: '["a"]' } },
  ];
  const { call, refusal } = await connect(project, {
    answer: (question) => asked.push(question) && answers.shift(),
  });
  const args = { ...BOTH, input: { n: 3 } };
  for (const count of [1, 2, 3]) {
    expect((await refusal("agent_run", args)).error.reason).toBe("declined");
    expect(asked).toHaveLength(count);
  }
  expect((await call("agent_run", args)).output).toEqual({
    size: 2,
    tags: ["a"],
  });
  expect(asked[0].message).toBe("An agent asks: Send 3?");
  expect(asked[4].requestedSchema).toMatchObject(
    objectOf({ size: { type: "integer" }, tags: { type: "string" } }),
  );
});

test("the client's model is asked if it has one, and otherwise the endpoint", async () => {
  const server = await testServer((_request, response) =>
    response.end(
      JSON.stringify({
        choices: [{ message: { content: "from the endpoint" } }],
      }),
    ),
  );
  const project = testProject({
    "agents/both.json": chain({
      kind: "ask-model",
      prompt: "Name {{input.n}}",
    }),
  });
  await project.call("model.set", {
    endpoint: { url: server.url, model: "small" },
  });
  const args = { ...BOTH, input: { n: 3 } };
  let stopReason = "endTurn";
  const { call, refusal } = await connect(project, {
    sample: ({ messages }) => ({ content: messages[0].content, stopReason }),
  });
  expect((await call("agent_run", args)).output).toEqual({ text: "Name 3" });
  stopReason = "maxTokens";
  expect((await refusal("agent_run", args)).error.message).toContain("cut off");
  expect(server.requests).toEqual([]);
  expect(
    (await (await connect(project)).call("agent_run", args)).output,
  ).toEqual({ text: "from the endpoint" });
});

test("an output that does not fit an agent's tool is a failure that still holds it", async () => {
  // The gene is never reached, so nothing has checked the input that the agent gives back.
  const graph = chain({ kind: "cond", condition: "false" });
  graph.nodes.push(
    { id: "loud", ...calling("loud") },
    { id: "end", kind: "output" },
  );
  graph.wires.push(
    { from: "n0", port: "true", to: "loud" },
    { from: "input", to: "end" },
  );
  const { refusal } = await connect(
    testProject({
      ...geneFiles("loud", ECHO, SHOUT),
      "agents/pass.json": graph,
      "rotifer.json": { tools: { agents: ["pass"] } },
    }),
  );
  expect(await refusal("agent_pass", { text: 1 })).toMatchObject({
    error: { kind: "invalid-output" },
    output: { text: 1 },
  });
});

test("a folder that is open but is no project is what vg_scan scans, and an agent says that it did not", async () => {
  const open = temporaryFolder();
  writeFiles(open, { "app.js": "eval(request.body);" });
  const { call } = await connect(
    { home: temporaryFolder() },
    { roots: [open], answer: () => ALLOW },
  );
  expect((await call("vg_scan")).findings).toMatchObject([
    { file: expect.stringContaining("app.js") },
  ]);
  await call("create_agent", { agent_name: "scan", template: "code-security" });
  expect(
    (await call("agent_run", { agent_name: "scan", input: { path: "." } }))
      .notice,
  ).toContain(`cannot see ${open}`);
});
