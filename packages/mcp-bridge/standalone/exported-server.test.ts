import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  cond,
  fields,
  gene,
  GENES,
  graphOf,
  merge,
  transform,
} from "../../engine/agents/agent.fixture.ts";
import { directModule } from "../../engine/runtime/sandbox/foreign/direct.fixture.ts";
import { skillFiles } from "../../engine/skills/skill.fixture.ts";
import {
  FETCHER,
  networkOf,
  testServer,
} from "../../engine/web-server.fixture.ts";
import {
  eventually,
  geneFiles,
  testProject,
  writeFiles,
} from "../server.fixture.ts";
import { connectTo, exportFrom, ownTests } from "./exported.fixture.ts";

const replyWith = (text) => () => ({ content: { type: "text", text } });
const inputSchema = fields({ n: "number" });

test("every kind of node and of gene gives what it gives in the workbench", async () => {
  const rival = (name, body) =>
    geneFiles(name, `export const express = ({ n }) => ({ n: ${body} });`, {
      domain: "square",
      inputSchema,
      outputSchema: inputSchema,
    });
  const project = testProject({
    ...GENES,
    ...rival("right", "n * n"),
    ...rival("wrong", "n + n"),
    ...skillFiles("tidy"),
    "genes/foreign/phenotype.json": {
      domain: "foreign",
      version: "1.0.0",
      inputSchema: {},
      outputSchema: {},
    },
    "genes/foreign/gene.wasm": await directModule(
      "(call $number (i64.const 42))",
    ),
    "rotifer.json": { limits: { fuel: 1e8 } },
    "arena/square.json": {
      testCases: [2, 3].map((n) => ({
        input: { n },
        expectedOutput: { n: n * n },
      })),
    },
    "agents/inner.json": graphOf(
      { a: gene("inc"), b: gene("double") },
      "input>a>b",
    ),
    "agents/all.json": graphOf(
      {
        best: { kind: "champion", domain: "square" },
        pool: { kind: "pool", genes: ["boom", "inc"] },
        big: cond("input.n > 5"),
        nested: { kind: "agent", agent: "inner" },
        each: {
          kind: "for-each",
          items: "[params, { n: 0 }]",
          run: { kind: "agent", agent: "inner" },
        },
        risky: gene("boom"),
        rescue: transform("errors.risky.kind + new URL('http://a/b').pathname"),
        module: gene("foreign"),
        join: merge("concat"),
        end: { kind: "output", map: { all: "input" } },
      },
      "input>best>pool>big:true>nested>join>end input>each>join input>risky:failure>rescue>join input>module>join",
    ),
  });
  const { out } = await exportFrom(project, [
    "agent:all",
    "champion:square",
    "gene:tidy",
    "gene:spin",
  ]);
  const { output } = await project.call("agent.run", {
    name: "all",
    input: { n: 3 },
  });
  expect(output).toEqual({
    all: [{ n: 22 }, [{ n: 8 }, { n: 2 }], "threw/b", 42],
  });
  // The champion is fixed by now.
  project.write(rival("right", "0"));

  const server = await connectTo(out, { sample: replyWith("Tidied") });
  expect(await server.names()).toEqual(["all", "spin", "square", "tidy"]);
  const progress = [];
  const onprogress = ({ message }) => progress.push(message);
  expect(await server.call("all", { n: 3 }, { onprogress })).toEqual(output);
  expect(progress).toContain("Running best");
  expect(await server.call("square", { n: 4 })).toEqual({ n: 16 });
  expect(await server.call("tidy", { prompt: "a,b" })).toMatchObject({
    result: "Tidied",
  });
  expect((await server.refusal("all", { n: "3" })).error.kind).toBe(
    "invalid-input",
  );
  const spun = await server.refusal("spin", { n: 1 });
  expect(spun.error.kind).toBe("out-of-fuel");
  expect(JSON.stringify(spun)).not.toMatch(/rotifer|--fuel/);
  await expect(server.send("run_gene", {})).rejects.toThrow(/no tool named/);
  expect(await (await connectTo(out)).call("tidy")).toMatchObject({
    result: "Line the columns up.",
  });

  const tests = await ownTests(out);
  expect(tests).toMatchObject({ status: 0, failed: [] });
  expect(tests.passed.join("\n")).toMatch(
    /right: case 2[^]*all gives the output/,
  );
});

test("a draft is posted only once approved, to the address in .env and to no other", async () => {
  const usual = await testServer();
  const chat = await testServer(
    ({ url, headers }, response) =>
      url !== "/never" && response.end(`saw ${headers.key}`),
  );
  const api = {
    ...networkOf([usual.host]),
    externalDependencies: [{ credentials: ["CHAT_KEY"] }],
    env: [{ name: "CHAT_URL", secret: false }],
    api: { addressVariable: "CHAT_URL", address: usual.url },
  };
  const project = testProject({
    ...geneFiles("web", FETCHER, {
      ...api,
      inputSchema: fields({ url: "string" }),
    }),
    ...geneFiles(
      "post",
      `export async function express({ text }) {
        const init = { method: "POST", body: text, headers: { key: process.env.CHAT_KEY } };
        return { reply: await (await fetch(process.env.CHAT_URL || "${usual.url}", init)).text() };
      }`,
      { ...api, outputSchema: fields({ reply: "string" }) },
    ),
    "agents/announce.json": graphOf(
      {
        draft: { kind: "ask-model", prompt: "Announce it" },
        approve: { kind: "ask-user", message: "Post {{input.text}}?" },
        post: gene("post"),
      },
      "input>draft>approve>post",
      { inputSchema: { type: "object" } },
    ),
  });
  const { out, report } = await exportFrom(project, [
    "agent:announce",
    "gene:web",
  ]);
  expect(report).toMatchObject({ usesSampling: true, usesElicitation: true });
  expect(readFileSync(join(out, "README.md"), "utf8")).toContain(
    "| Host, from a variable | `CHAT_URL` |",
  );
  writeFiles(out, {
    ".env": `\ufeffCHAT_URL=${chat.url}/\r\nCHAT_KEY="the key"\r\n`,
  });

  const mute = await connectTo(out, { sample: replyWith("News") });
  expect((await mute.refusal("announce")).error.hint).toContain("elicitation");
  const questions = [];
  const answers = [
    { action: "decline" },
    { action: "accept", content: { allow: false } },
    { action: "accept", content: { allow: true } },
  ];
  const server = await connectTo(out, {
    sample: replyWith("News"),
    answer: ({ message }) => answers[questions.push(message) - 1],
  });
  expect((await server.refusal("announce")).error.reason).toBe("declined");
  expect((await server.refusal("announce")).error.reason).toBe("declined");
  expect(chat.requests).toEqual([]);
  expect(await server.call("announce")).toEqual({
    reply: "saw REDACTED_CHAT_KEY",
  });
  expect(questions[2]).toContain("Post News?");
  expect(chat.requests).toMatchObject([
    { body: "News", headers: { key: "the key" } },
  ]);
  expect((await server.refusal("web", { url: usual.url })).error.reason).toBe(
    "not-declared",
  );

  let isClosed = false;
  chat.server.once("request", ({ socket }) =>
    socket.once("close", () => (isClosed = true)),
  );
  const controller = new AbortController();
  const waiting = server.send(
    "web",
    { url: `${chat.url}/never` },
    { signal: controller.signal },
  );
  await eventually(() => chat.requests.length).toBe(2);
  controller.abort();
  await expect(waiting).rejects.toThrow();
  await eventually(() => isClosed).toBe(true);

  const tests = await ownTests(out);
  expect(tests.failed).toEqual([]);
  expect(tests.passed.join("\n")).toMatch(
    /announce gets as far as it can offline \(not-recorded\)[^]*stops when the user declines/,
  );
  expect([chat.requests.length, usual.requests.length]).toEqual([2, 0]);
});

test("a report is the result of a run that was declined, and the text of one that failed", async () => {
  const nodes = {
    ask: { kind: "ask-user", message: "Go?" },
    go: gene("boom"),
    end: { kind: "output", report: true },
  };
  const project = testProject({
    ...GENES,
    "agents/flow.json": graphOf(nodes, "input>ask>go>end", { inputSchema }),
  });
  const { out } = await exportFrom(project, ["agent:flow"]);
  const actions = ["decline", "accept"];
  const server = await connectTo(out, {
    answer: () => ({ action: actions.shift(), content: { allow: true } }),
  });
  expect(await server.call("flow", { n: 1 })).toMatchObject({
    status: "aborted",
  });
  expect(await server.refusal("flow", { n: 1 })).toMatchObject({
    status: "error",
    completedSteps: ["ask"],
  });
});
