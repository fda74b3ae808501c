import { expect, test } from "vitest";
import { bodyOf, documentOf } from "../engine/openapi/openapi.fixture.ts";
import { writeFiles } from "../engine/project.fixture.ts";
import { connect, testProject } from "./server.fixture.ts";

test("an assistant finds every operation and its schemas, within the server's folders", async () => {
  const deep = Array.from({ length: 8 }).reduce(
    (inner) => ({ type: "object", properties: { inner } }),
    {},
  );
  const paths = Object.fromEntries(
    Array.from({ length: 1500 }, (_, n) => [
      `/notes/${n}`,
      {
        post: {
          operationId: `add.note${n}`,
          summary: "Add one more note",
          tags: ["Notes"],
          requestBody: bodyOf(deep),
        },
      },
    ]),
  );
  const project = testProject({ "api.json": documentOf(paths) });
  writeFiles(project.home, { "api.json": documentOf({}) });
  const { call, refusal } = await connect(project);
  const openapi = "api.json";

  const first = await call("get_capability_guide", { openapi });
  const rest = await call("get_capability_guide", {
    openapi,
    offset: first.next_offset,
  });
  expect(rest).toMatchObject({
    guide: expect.stringMatching(/^## Notes\nAdd one more note → /),
    next_offset: null,
  });
  expect(
    new Set(`${first.guide} ${rest.guide}`.match(/add_note\d+/g)).size,
  ).toBe(1500);

  const schemas = await call("get_endpoint_schemas", {
    openapi,
    operationIds: ["ADD-note1", "add_nose1"],
  });
  expect(schemas).toMatchObject({
    correctedOperationIds: { "ADD-note1": "add_note1" },
    unmatchedOperationIds: ["add_nose1"],
    suggestions: { add_nose1: expect.arrayContaining(["add_note1"]) },
  });
  expect(
    JSON.stringify(schemas.endpoints.add_note1.requestBody).match(/inner/g),
  ).toHaveLength(5);

  const outside = await refusal("get_capability_guide", {
    openapi: "../home/api.json",
  });
  expect(outside.error.reason).toBe("outside-project");
});
