import { readdirSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Workbench } from "../index.ts";
import { testProject, writeFiles } from "../project.fixture.ts";
import { testServer } from "../web-server.fixture.ts";
import { answer, bodyOf, documentOf } from "./openapi.fixture.ts";

const ONE = documentOf({ "/notes": { get: { operationId: "list" } } });
const referring = ($ref) =>
  documentOf({
    "/notes": { post: { operationId: "add", requestBody: bodyOf({ $ref }) } },
  });
const idsIn = async (project, ...documents) =>
  (await project.call("api.operations", { documents })).operations.map(
    ({ id }) => id,
  );
const refusalOf = (project, document) =>
  project.failureOf("api.operations", { documents: [document] });

test("YAML is read as people save it", async () => {
  const text = `\ufeff# Ours
---
openapi: 3.0
x-shared: &query { in: query, schema: { type: string, enum: [2024-01-01, no, 1] } }
paths:
  /notes:
    get:
      operationId: list
      description: |
        First line
        Second
      parameters:
        - <<: *query
          name: since
      responses:
        200: { description: Fine }
`;
  const project = testProject({ "api.yml": text.replaceAll("\n", "\r\n") });
  const { endpoints } = await project.call("api.schemas", {
    documents: ["api.yml"],
    operations: ["list"],
  });
  expect(endpoints.list.queryParameters.properties.since.enum).toEqual([
    "2024-01-01",
    "no",
    "1",
  ]);
});

test("what is no usable document is refused by name", async () => {
  const levels = Array.from(
    { length: 12 },
    (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`,
  );
  const cases = {
    "old.json": [{ swagger: "2.0" }, "is a Swagger 2 document"],
    "new.json": [{ openapi: "4.0.0" }, "is OpenAPI 4.0.0"],
    "page.yaml": ["<html></html>", "is not an OpenAPI document"],
    "broken.yaml": ["openapi: 3.0.0\na: b: c\n", "is not valid YAML"],
    "aliases.yaml": [
      `openapi: 3.0.0\na0: &a0 x\n${levels.join("\n")}`,
      "the aliases in",
    ],
    "itself.yaml": ["openapi: 3.0.0\na: &a [*a]", "nested deeper"],
    "huge.json": [" ".repeat(33 * 2 ** 20), "larger than the 32 MiB"],
  };
  const project = testProject();
  for (const [name, [contents, message]] of Object.entries(cases)) {
    project.write({ [name]: contents });
    expect((await refusalOf(project, name)).message).toContain(message);
  }
  expect((await refusalOf(project, "broken.yaml")).location.line).toBe(2);
});

test("a $ref reaches the project's other documents, and nothing else", async () => {
  const site = await testServer();
  const project = testProject({
    "apis/api.json": referring("../shared/note.yaml#/Note"),
    "shared/note.yaml":
      "Note: { properties: { text: { type: string }, reply: { $ref: '#/Note' } } }",
    ".hidden/note.json": {},
  });
  const fieldsNow = async () => {
    const { endpoints } = await project.call("api.schemas", {
      documents: ["apis/api.json"],
      operations: ["add"],
    });
    return Object.keys(endpoints.add.requestBody.properties);
  };
  expect(await fieldsNow()).toEqual(["text", "reply"]);
  project.write({ "shared/note.yaml": "Note: { properties: { title: {} } }" });
  expect(await fieldsNow()).toEqual(["title"]);

  writeFiles(project.home, { "private.json": {} });
  symlinkSync(
    join(project.home, "private.json"),
    join(project.root, "link.json"),
  );
  for (const target of [
    "../home/private.json",
    "link.json",
    ".hidden/note.json",
    `${site.url}/note.json`,
  ]) {
    project.write({ "api.json": referring(target) });
    expect((await refusalOf(project, "api.json")).reason, target).toBe(
      "not-allowed",
    );
  }
  expect(site.requests).toEqual([]);
});

test("a downloaded document refers and redirects only within its origin", async () => {
  const other = await testServer();
  const project = testProject({ "note.json": {} });
  const pages = {
    "/own.json": referring("note.json"),
    "/note.json": { type: "object" },
    "/other.json": referring(`${other.url}/note.json`),
    "/file.json": referring(`file://${project.root}/note.json`),
  };
  const site = await testServer(({ url }, response) =>
    url in pages
      ? answer(response, pages[url])
      : response
          .writeHead(302, {
            location: url === "/moved" ? "/own.json" : other.url,
          })
          .end(),
  );
  expect(await idsIn(project, `${site.url}/moved`)).toEqual(["add"]);
  expect((await refusalOf(project, `${site.url}/other.json`)).reason).toBe(
    "not-allowed",
  );
  expect((await refusalOf(project, `${site.url}/file.json`)).reason).toBe(
    "not-allowed",
  );
  expect((await refusalOf(project, `${site.url}/away`)).reason).toBe(
    "redirect-denied",
  );
  expect(other.requests).toEqual([]);
});

test("a download is kept for a day, and after that while its server gives no document", async () => {
  let page = ONE;
  const site = await testServer((_, response) => answer(response, page));
  const project = testProject();
  const list = (more?) =>
    project.call("api.operations", {
      documents: [`${site.url}/api?key=hush`],
      ...more,
    });
  await list();
  await list();
  expect(site.requests).toHaveLength(1);

  const folder = join(project.home, ".rotifer/api-cache");
  const past = new Date(Date.now() - 25 * 3600_000);
  utimesSync(join(folder, readdirSync(folder)[0]), past, past);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 25 * 3600_000 });
  onTestFinished(() => void vi.useRealTimers());
  page = "<html>Sign in to this network</html>";
  const stale = await list();
  expect(site.requests).toHaveLength(2);
  expect(stale).toMatchObject({
    operations: [{ id: "list" }],
    warnings: [expect.stringContaining("using the copy")],
  });
  expect(JSON.stringify(stale)).not.toContain("hush");

  page = referring("#/info");
  expect(await list({ refresh: true })).toMatchObject({
    operations: [{ id: "add" }],
    warnings: [],
  });
  site.server.close().closeAllConnections();
  expect((await list({ refresh: true })).operations).toMatchObject([
    { id: "add" },
  ]);
});

test("an assistant may use an address only while a person has added it", async () => {
  const site = await testServer((_, response) => answer(response, ONE));
  const project = testProject({}, { caller: "mcp" });
  const person = new Workbench({ caller: "cli", home: project.home });
  onTestFinished(() => person.close());
  const source = `${site.url}/api.json`;
  expect((await refusalOf(project, source)).reason).toBe("not-allowed");
  expect(site.requests).toEqual([]);
  await person.call("api.add", { source });
  expect(await idsIn(project, source)).toEqual(["list"]);
  await person.call("api.remove", { source });
  expect((await refusalOf(project, source)).reason).toBe("not-allowed");
});
