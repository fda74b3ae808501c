import { testProject } from "../project.fixture.ts";
import { testServer } from "../web-server.fixture.ts";

export const STRING = { type: "string" };

export function documentOf(paths, more = {}) {
  return {
    openapi: "3.0.3",
    info: { title: "Notes API", version: "1" },
    servers: [{ url: "https://notes.example/v1" }],
    paths,
    ...more,
  };
}

export function bodyOf(schema, type = "application/json", more = {}) {
  return { required: true, content: { [type]: { schema, ...more } } };
}

export function answer(response, value, status = 200) {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(typeof value === "string" ? value : JSON.stringify(value));
}

/** A project with the document as api.json, whose genes call a server of its own. */
export async function apiProject(
  document,
  handle = (_, response) => answer(response, {}),
) {
  const server = await testServer(handle);
  const project = testProject({ "api.json": document });
  const importing = (operations, more = {}) =>
    project.call("api.import", {
      documents: ["api.json"],
      operations,
      server: server.url,
      ...more,
    });
  return {
    ...project,
    server,
    importing,
    last: () => server.requests.at(-1),
    secret: (name, value) => project.call("secret.set", { name, value }),
    /** Imports and grants an operation, and gives what runs it. */
    async gene(id, more?) {
      const [{ gene }] = (await importing([id], more)).genes;
      await project.grant(gene);
      return (input = {}) => project.run(gene, input);
    },
  };
}

export const parameter = (place, name, more = {}) => ({
  in: place,
  name,
  schema: {},
  ...more,
});
export const post = (path, operation, more?) =>
  documentOf({ [path]: { post: { operationId: "go", ...operation } } }, more);
