import { expect, test } from "vitest";
import { joined, pairs } from "./gene/styles.ts";
import {
  apiProject,
  bodyOf,
  documentOf,
  parameter,
  post,
  STRING,
} from "./openapi.fixture.ts";

const AWKWARD = "a\"b'c`${x}`*/\n\u2028\\";

test.each([
  ["path", "simple", false, "a,b", "x,1,y,2"],
  ["path", "simple", true, "a,b", "x=1,y=2"],
  ["path", "label", false, ".a,b", ".x,1,y,2"],
  ["path", "label", true, ".a.b", ".x=1.y=2"],
  ["path", "matrix", false, ";n=a,b", ";n=x,1,y,2"],
  ["path", "matrix", true, ";n=a;n=b", ";x=1;y=2"],
  ["query", "form", false, "n=a,b", "n=x,1,y,2"],
  ["query", "form", true, "n=a&n=b", "x=1&y=2"],
  ["query", "spaceDelimited", false, "n=a%20b", "n=x%201%20y%202"],
  ["query", "pipeDelimited", false, "n=a%7Cb", "n=x%7C1%7Cy%7C2"],
  [
    "query",
    "deepObject",
    true,
    "n%5B0%5D=a&n%5B1%5D=b",
    "n%5Bx%5D=1&n%5By%5D=2",
  ],
])("in a %s, %s with explode %s", (place, style, explode, list, object) => {
  const field = { name: "n", in: place, style, explode };
  const write = (value) =>
    place === "path" ? joined(field, value) : pairs(field, value).join("&");
  expect([write(["a", "b"]), write({ x: 1, y: 2 })]).toEqual([list, object]);
});

test("each value goes to its place as text, and none can change the route", async () => {
  const project = await apiProject(
    post("/notes/{id}/`${x}`", {
      summary: AWKWARD,
      parameters: [
        parameter("path", "id"),
        parameter("query", AWKWARD, { description: AWKWARD }),
        parameter("query", "tags", { explode: false }),
        { in: "query", name: "filter", content: { "application/json": {} } },
        parameter("header", "X-Note"),
        parameter("cookie", "theme"),
      ],
      requestBody: bodyOf({ properties: { id: STRING, [AWKWARD]: {} } }),
    }),
  );
  await project.importing(["go"]);
  expect(
    (await project.run("notes-go", { id: "1", x: "x" })).error.reason,
  ).toBe("not-granted");
  const run = await project.gene("go");
  const result = await run({
    id: "a/../b?c#d",
    x: 1,
    [AWKWARD]: AWKWARD,
    tags: ["a,b", "c"],
    filter: { a: 1 },
    "X-Note": '"`${x}`"',
    theme: "a; b=c",
    body_id: "inner",
    [`body_${AWKWARD}`]: null,
    extra: [1],
  });
  expect(result).toMatchObject({ ok: true });
  const { url, headers, body } = project.last();
  const { pathname, searchParams } = new URL(url, project.server.url);
  expect(pathname).toBe("/notes/a%2F..%2Fb%3Fc%23d/%60$1%60");
  expect([...searchParams]).toEqual([
    [AWKWARD, AWKWARD],
    ["tags", "a,b,c"],
    ["filter", '{"a":1}'],
  ]);
  expect(headers).toMatchObject({
    "x-note": '"`${x}`"',
    cookie: "theme=a%3B%20b%3Dc",
    "content-type": "application/json",
  });
  expect(JSON.parse(body)).toEqual({
    id: "inner",
    [AWKWARD]: null,
    extra: [1],
  });

  for (const bad of [
    { id: ".." },
    { id: "." },
    { id: "" },
    { "X-Note": "a\r\nB: c" },
    { "X-Note": "${env:KEY}" },
  ])
    expect((await run({ id: "1", x: 1, ...bad })).error.reason).toBe("refused");
  expect(project.server.requests).toHaveLength(1);
});

test("input is held to the document: nullable, recursive, without what only the server writes", async () => {
  const Note = {
    allOf: [
      { properties: { id: { type: "string", readOnly: true } } },
      {
        required: ["id", "text"],
        properties: {
          text: STRING,
          mood: { type: "string", enum: ["glad"], nullable: true },
          stars: { type: "number", minimum: 0, exclusiveMinimum: true },
          pair: {
            type: ["array", "null"],
            prefixItems: [STRING],
            items: false,
          },
          replies: {
            type: "array",
            items: { $ref: "#/components/schemas/Note" },
          },
        },
      },
    ],
  };
  const project = await apiProject(
    post(
      "/notes",
      { requestBody: bodyOf({ $ref: "#/components/schemas/Note" }) },
      { components: { schemas: { Note } } },
    ),
  );
  const run = await project.gene("go");
  const good = {
    text: "a",
    mood: null,
    stars: 1,
    pair: ["x"],
    replies: [{ text: "b" }],
  };
  expect(await run(good)).toMatchObject({ ok: true });
  for (const bad of [
    { text: undefined },
    { stars: 0 },
    { pair: ["x", 1] },
    { replies: [{ text: "b", replies: [{}] }] },
  ])
    expect((await run({ ...good, ...bad })).error.reason).toBe("invalid-input");
});

test("forms, multipart bodies, files and lists are sent as their documents say", async () => {
  const operation = (operationId, requestBody) => ({
    post: { operationId, requestBody },
  });
  const file = { type: "string", format: "binary" };
  const project = await apiProject(
    documentOf({
      "/form": operation(
        "form",
        bodyOf(
          { properties: { a: {}, meta: {} } },
          "application/x-www-form-urlencoded",
          {
            encoding: { meta: { style: "deepObject" } },
          },
        ),
      ),
      "/parts": operation(
        "parts",
        bodyOf({ properties: { file, note: STRING } }, "multipart/form-data"),
      ),
      "/raw": operation("raw", bodyOf(STRING, "text/markdown")),
      "/list": operation("list", bodyOf({ type: "array" })),
    }),
  );
  const sent = async (id, input) => {
    expect(await (await project.gene(id))(input)).toMatchObject({ ok: true });
    return [project.last().headers["content-type"], project.last().body];
  };
  expect(await sent("form", { a: "x&y", meta: { k: 1 } })).toEqual([
    "application/x-www-form-urlencoded",
    "a=x%26y&meta%5Bk%5D=1",
  ]);
  expect(await sent("raw", { body: "# é" })).toEqual(["text/markdown", "# é"]);
  expect(await sent("list", { body: [1] })).toEqual([
    "application/json",
    "[1]",
  ]);
  const [type, body] = await sent("parts", {
    note: "hi",
    file: { name: 'a"\n.txt', base64: btoa("bytes") },
  });
  const form = await new Response(body, {
    headers: { "content-type": type },
  }).formData();
  expect([
    form.get("note"),
    form.get("file").name,
    await form.get("file").text(),
  ]).toEqual(["hi", 'a"\n.txt', "bytes"]);
});

test("a body with choices takes the fields of one of them", async () => {
  const only = (name) => ({
    required: [name],
    additionalProperties: false,
    properties: { [name]: STRING, text: STRING },
  });
  const project = await apiProject(
    post("/join", {
      requestBody: bodyOf({ oneOf: [only("id"), only("name")] }),
    }),
  );
  const run = await project.gene("go");
  const fits = async (input) => (await run(input)).ok;
  expect([
    await fits({ name: "a", text: "b" }),
    await fits({ text: "b" }),
    await fits({ id: "a", name: "b" }),
  ]).toEqual([true, false, false]);
});
