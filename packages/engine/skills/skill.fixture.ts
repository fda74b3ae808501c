import { testServer } from "../web-server.fixture.ts";

export const SKILL = `---
name: tidy
description: Tidy CSV. Use when: columns drift
version: 1.10
---
Line the columns up.
`;

/** A gene as Rotifer's own `wrap --from-skill` leaves it. */
export function skillFiles(name, text = SKILL, phenotype = {}) {
  return {
    [`genes/${name}/SKILL.md`]: text,
    [`genes/${name}/phenotype.json`]: {
      domain: "csv",
      version: "0.1.0",
      source: "skill",
      inputSchema: {
        type: "object",
        properties: { prompt: { type: "string" } },
        required: [],
      },
      outputSchema: {
        type: "object",
        properties: { result: { type: "string" } },
      },
      ...phenotype,
    },
  };
}

/** Makes a server on loopback the user's model. It never answers if `reply` gives nothing. */
export async function useModel(project, reply) {
  const prompts = [];
  const { url } = await testServer(({ body }, response) => {
    prompts.push(JSON.parse(body).messages.at(-1).content);
    const content = reply(prompts.at(-1));
    if (content !== undefined)
      response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  });
  await project.call("model.set", { endpoint: { url, model: "test" } });
  return prompts;
}
