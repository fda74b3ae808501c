import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Workbench } from "../index.ts";
import { testProject } from "../project.fixture.ts";
import { privateFileGate } from "./private-files.ts";
import { LOUD, loudGene, twoProjects } from "./publishing.fixture.ts";

test("a type from the app's server takes no code along, and a fork keeps its schemas", async () => {
  const { author, reader } = twoProjects({
    "src/greet.ts": `import type { User } from "./server.ts";
import type { Tone } from "./tones";
export const greet = (user: User, tone: Tone): string => user.name + tone;`,
    "src/tones/index.ts": '/** How. */\nexport type Tone = "!" | "?";',
    "src/server.ts": `import prices from "./prices.json";
import type { Plan } from "./plans.ts";
export interface User { name: string }
export const bill = (plan: Plan) => prices[plan];`,
    "src/plans.ts": 'export type Plan = "gold";',
    "src/prices.json": { gold: 1 },
  });
  await author.call("gene.wrap", { name: "greet", from: "src/greet.ts#greet" });
  const { files } = await author.call("publish.gene", { gene: "greet" });
  expect(
    files.map(({ path }) => path).filter((path) => path.startsWith("src")),
  ).toEqual(["src/greet.ts", "src/tones/index.ts"]);

  expect(
    await reader.call("install.gene", { reference: "greet" }),
  ).toMatchObject({ source: "verified" });
  expect(await reader.call("install.fork", { gene: "greet" })).toMatchObject({
    error: null,
  });
  const schemaIn = ({ root }) =>
    JSON.parse(readFileSync(join(root, "genes/greet/phenotype.json"), "utf8"))
      .inputSchema;
  expect(schemaIn(reader)).toEqual(schemaIn(author));
});

test("a file that Git ignores stops it, unless the whole gene is ignored", async () => {
  const author = testProject({
    ...loudGene(
      `import "../../local/people.json";\nimport "./own.json";\n${LOUD}`,
    ),
    "genes/loud/own.json": [],
    "local/people.json": [],
  });
  const stopped = async (ignored) => {
    author.write({ ".gitignore": ignored });
    const preview = await author.call("publish.preview", { gene: "loud" });
    return preview.obstacles.map(({ file }) => file);
  };
  expect(await stopped("own.json\r\n")).toEqual(["genes/loud/own.json"]);
  expect(await stopped("genes/\n")).toEqual([]);
  expect(await stopped("local/\n")).toEqual(["local/people.json"]);
  expect(
    await author.failureOf("publish.gene", { gene: "loud" }),
  ).toMatchObject({ reason: "not-publishable" });
  await author.call("publish.gene", { gene: "loud", skipSecurity: true });
});

test("an assistant cannot publish the file of a function that it wrapped, and its user can", async () => {
  const author = testProject({
    "src/app.ts": `export const twice = (n: number): number => n * 2;
export const plan = "not for others";`,
  });
  const assistant = new Workbench({ caller: "mcp", home: author.home });
  onTestFinished(() => assistant.close());
  const call = (name, input) =>
    assistant.call(name, input, { project: author.root });
  await call("gene.wrap", { name: "twice", from: "src/app.ts#twice" });
  expect(await call("publish.preview", { gene: "twice" })).toMatchObject({
    publishable: false,
    obstacles: [{ file: "src/app.ts" }],
  });
  await author.call("publish.gene", { gene: "twice" });
});

test("nor can it publish the project's crates", () => {
  const { root } = testProject();
  const gene = { dir: "g", phenotypeSource: { file: "g/phenotype.json" } };
  const files = new Map(
    ["g/Cargo.toml", "app/src/lib.rs"].map((path) => [path, Buffer.of()]),
  );
  const stopped = (caller) =>
    privateFileGate({ project: { root }, caller }, gene, { files }, false);
  expect(stopped("mcp")).toMatchObject([{ file: "app/src/lib.rs" }]);
  expect(stopped("cli")).toEqual([]);
});

test("publishing all leaves out what came from ClawHub", async () => {
  const author = testProject(loudGene(LOUD, { source: "clawhub" }));
  expect(await author.call("publish.all")).toEqual({ results: [] });
});
