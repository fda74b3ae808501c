import assert from "node:assert/strict";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { inScratchProject } from "./scratch-project.ts";
import { ms, sideBySide, time, type Figure } from "./timing.ts";

const OPERATIONS = 1200;

/** About as many operations and bytes as GitHub's. */
function largeDocument(): string {
  const fields = Array.from({ length: 25 }, (_, n): [string, object] => [
    `field${n}`,
    { type: "string", nullable: true, description: `What field ${n} holds.` },
  ]);
  const schema = { type: "object", properties: Object.fromEntries(fields) };
  const body = { content: { "application/json": { schema } } };
  const paths = Array.from({ length: OPERATIONS }, (_, n): [string, object] => [
    `/things${n}/{id}`,
    { put: { requestBody: body, responses: { 200: body } } },
  ]);
  const document = { openapi: "3.0.3", paths: Object.fromEntries(paths) };
  return JSON.stringify(document, null, 2);
}

export function openApiDocument(): Promise<Figure[]> {
  return inScratchProject(async (project) => {
    const text = largeDocument();
    project.write("api.json", text);
    const list = async (): Promise<void> => {
      const { operations } = await project.call("api.operations", {
        documents: ["api.json"],
        refresh: true,
      });
      assert.equal(
        operations.filter(({ problem }) => !problem).length,
        OPERATIONS,
      );
    };
    const { whole, pause } = await sideBySide(
      {
        whole: () => time(list),
        async pause() {
          const delays = monitorEventLoopDelay({ resolution: 1 });
          delays.enable();
          await list();
          delays.disable();
          return delays.max / 1e6;
        },
      },
      { warmUps: 1, rounds: 3 },
    );
    return [
      {
        name: "The engine's longest pause while it lists a large OpenAPI document, against the whole",
        detail: `${ms(pause)} against ${ms(whole)}, for ${OPERATIONS} operations in ${(text.length / 1e6).toFixed(0)} MB`,
        value: pause / whole,
        unit: "×",
        target: { atMost: 0.25 },
      },
    ];
  });
}
