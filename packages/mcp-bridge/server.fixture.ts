/** The built server, spawned as an IDE would, with the SDK's client. */
import { Validator } from "@cfworker/json-schema";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import {
  CreateMessageRequestSchema,
  ElicitRequestSchema,
  ListRootsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";

export {
  geneFiles,
  temporaryFolder,
  testProject,
  writeFiles,
} from "../engine/project.fixture.ts";

export const SERVER = fileURLToPath(
  new URL("../../dist/cli/rotifer-mcp.js", import.meta.url),
);
export const ECHO = "export const express = (input) => input;";
export const LOOP = "export function express() { for (;;); }";

/** Limits under which a loop ends only when it is stopped. */
export const PATIENT = {
  "rotifer.json": { limits: { fuel: 5e11, timeoutMs: 600_000 } },
};

export function objectOf(properties) {
  return { type: "object", properties, required: Object.keys(properties) };
}

/** Without `root`, the server is given no project. */
export async function connect(
  { root, home },
  {
    args = [],
    env = {},
    roots,
    answer,
    sample,
    name = "test-ide",
    script = SERVER,
  } = {},
) {
  const capabilities = {
    ...(roots && { roots: { listChanged: true } }),
    ...(answer && { elicitation: {} }),
    ...(sample && { sampling: {} }),
  };
  const client = new Client({ name, version: "1.2.3" }, { capabilities });
  if (roots) {
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots.map((folder) => ({ uri: pathToFileURL(folder).href })),
    }));
  }
  if (answer)
    client.setRequestHandler(ElicitRequestSchema, ({ params }) =>
      answer(params),
    );
  if (sample)
    client.setRequestHandler(CreateMessageRequestSchema, ({ params }) => ({
      model: "mock",
      role: "assistant",
      ...sample(params),
    }));
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [script, ...(root ? ["--project", root] : []), ...args],
    cwd: "/",
    env: { HOME: home, USERPROFILE: home, PATH: "", ...env },
  });
  await client.connect(transport);
  onTestFinished(() => client.close());

  const list = async () => (await client.listTools()).tools;
  const tools = await list();
  const send = (name, args, options) =>
    client.callTool({ name, arguments: args }, undefined, {
      timeout: 170_000,
      ...options,
    });
  return {
    client,
    pid: transport.pid,
    tools,
    send,
    names: async () => (await list()).map(({ name }) => name),
    /** A result that must be a success. A validator other than the server's and the client's checks it. */
    async call(name, args = {}, options?) {
      const { isError, content, structuredContent } = await send(
        name,
        args,
        options,
      );
      expect(isError, content[0].text).toBeUndefined();
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      const isIt = (tool) => tool.name === name;
      const { outputSchema } = tools.find(isIt) ?? (await list()).find(isIt);
      expect(
        new Validator(outputSchema, "2020-12").validate(structuredContent)
          .errors,
      ).toEqual([]);
      return structuredContent;
    },
    /** A result that must be a failure. */
    async refusal(name, args = {}) {
      const { isError, content } = await send(name, args);
      expect(isError, content[0].text).toBe(true);
      return JSON.parse(content[0].text);
    },
  };
}

export function eventually(read) {
  return expect.poll(read, { timeout: 120_000, interval: 50 });
}
