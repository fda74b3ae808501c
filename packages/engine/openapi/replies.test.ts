import { expect, test } from "vitest";
import {
  answer,
  apiProject,
  bodyOf,
  parameter,
  post,
} from "./openapi.fixture.ts";

test("a 2xx reply succeeds whatever the document says of it, and any other says its status and message", async () => {
  let reply;
  const schema = {
    type: "object",
    required: ["id"],
    additionalProperties: false,
    properties: { id: { type: "integer" } },
  };
  const project = await apiProject(
    post("/notes", { responses: { 200: bodyOf(schema) } }),
    (_, response) => reply(response),
  );
  const run = await project.gene("go");
  const outputs = [
    [(r) => answer(r, { id: "x", more: null }), { id: "x", more: null }],
    [(r) => answer(r, [1], 201), [1]],
    [(r) => answer(r, "{broken"), "{broken"],
    [
      (r) =>
        answer(r, '{"id":12345678901234567891,"t":"\\":12345678901234567891"}'),
      { id: "12345678901234567891", t: '":12345678901234567891' },
    ],
    [(r) => r.writeHead(204).end(), { status: 204 }],
    [
      (r) =>
        r.writeHead(200, { "content-type": "image/png" }).end(Buffer.of(255)),
      { contentType: "image/png", base64: "/w==" },
    ],
  ];
  for (const [send, output] of outputs) {
    reply = send;
    expect(await run()).toMatchObject({ ok: true, output });
  }
  reply = (r) => answer(r, { error: { message: "No such room" } }, 404);
  expect((await run()).error).toMatchObject({
    message: expect.stringContaining("POST /notes answered 404: No such room"),
    details: { status: 404 },
  });
});

test("an operation that writes is recorded only on cases that someone gave it", async () => {
  const project = await apiProject(post("/notes", {}));
  await project.gene("go");
  const gene = "notes-go";
  expect(
    (await project.failureOf("recording.make", { gene })).message,
  ).toContain("made-up input is not sent to POST /notes");
  expect(project.server.requests).toEqual([]);
  project.write({
    [`genes/${gene}/testsuite.json`]: {
      testCases: [{ input: {}, expectedOutput: {} }],
    },
  });
  await project.call("recording.make", { gene });
  expect(await project.call("gene.test", { gene })).toMatchObject({
    failed: 0,
  });
  expect(project.server.requests).toHaveLength(1);
});

test("an id beyond 2^53 goes back as it came, and one that was rounded is refused", async () => {
  const id = "1234567890123456789";
  const project = await apiProject(
    post("/notes/{id}", {
      parameters: [parameter("path", "id", { schema: { type: "integer" } })],
      requestBody: bodyOf({
        properties: { parent: { type: "integer", format: "int64" } },
      }),
    }),
    (_, response) => answer(response, id),
  );
  const run = await project.gene("go");
  expect((await run({ id, parent: id })).output).toBe(id);
  expect(project.last()).toMatchObject({
    url: `/notes/${id}`,
    body: `{"parent":${id}}`,
  });
  for (const input of [{ id: Number(id) }, { id: 1, parent: Number(id) }])
    expect((await run(input)).error.message).toContain("may have been rounded");
  expect(project.server.requests).toHaveLength(1);
});
