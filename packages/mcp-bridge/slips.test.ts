import { expect, test } from "vitest";
import { connect, ECHO, testProject } from "./server.fixture.ts";

test("an assistant is told how to mend its usual slips", async () => {
  const { client } = await connect(testProject());
  const write = async (more) => {
    const { content } = await client.callTool({
      name: "write_gene",
      arguments: { gene_name: "g", source: ECHO, ...more },
    });
    return JSON.parse(content[0].text);
  };
  const cases = [{ input: 1, expected: 1 }];
  expect((await write({ cases })).error.hint).toContain("expectedOutput");
  const fenced = await write({ source: `\`\`\`ts\n${ECHO}\n\`\`\`` });
  expect(fenced.error.message).toContain("Markdown fence");
  expect(
    await write({
      source: "export const express = (a: number, b: number) => a + b;",
    }),
  ).toMatchObject({
    created: true,
    notes: [expect.stringContaining("as its first argument")],
  });
});
