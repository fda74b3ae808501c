import { expect } from "vitest";
import { testProject } from "../project.fixture.ts";
import { testServer } from "../web-server.fixture.ts";
import { answerAsBoard, boardDocument, flowOf } from "./board.fixture.ts";

export { flowOf, ROOMS } from "./board.fixture.ts";

export const accept = (content?) => () => ({ action: "accept", content });

export async function boardProject() {
  const server = await testServer(answerAsBoard);
  const project = testProject({ "board.json": boardDocument(server.url) });
  const documents = ["board.json"];
  return {
    ...project,
    server,
    documents,
    check: (dsl) => project.call("workflow.check", { dsl, documents }),
    /** The notes that were posted since it was last called, as [room, body]. */
    posted: () =>
      server.requests
        .splice(0)
        .filter(({ method }) => method === "POST")
        .map(({ url, body }) => [
          decodeURIComponent(url.split("/")[2]),
          JSON.parse(body),
        ]),
    /** Gives a function that runs the workflow, and gives its report. */
    async load(body) {
      const { genes } = await project.call("workflow.import", {
        dsl: flowOf(body),
        documents,
        replace: true,
      });
      for (const { name, status } of genes)
        if (status === "added") await project.grant(name);
      return async (
        input = {},
        { answer = accept({}), reply = () => "A draft." } = {},
      ) => {
        const run = await project.call(
          "agent.run",
          { name: "flow", input },
          {
            askUser: async (question) => answer(question),
            askModel: async (question) => reply(question),
          },
        );
        expect(run.output, run.error?.message).toBeDefined();
        return run.output;
      };
    },
  };
}
