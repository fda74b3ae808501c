const TEXT = { type: "string" };
const objectOf = (properties, required = []) => ({
  type: "object",
  properties,
  required,
});
const json = (schema) => ({ content: { "application/json": { schema } } });
const replying = (schema) => ({
  200: { description: "Done.", ...json(schema) },
});
const ROOM = objectOf({ id: TEXT, notes: { type: "integer" } });

/** A small API of rooms, in which notes are posted. */
export function boardDocument(url) {
  return {
    openapi: "3.0.3",
    info: { title: "Board", version: "1" },
    servers: [{ url }],
    paths: {
      "/rooms": {
        get: {
          operationId: "listRooms",
          parameters: [
            { name: "count", in: "query", schema: { type: "integer" } },
            { name: "filter", in: "query", schema: TEXT },
          ],
          responses: replying(
            objectOf({
              rooms: { type: "array", items: ROOM },
              total: { type: "integer" },
            }),
          ),
        },
      },
      "/rooms/{room}/notes": {
        post: {
          operationId: "postNote",
          parameters: [
            { name: "room", in: "path", required: true, schema: TEXT },
          ],
          requestBody: {
            required: true,
            ...json(
              objectOf(
                {
                  text: TEXT,
                  pinned: { type: "boolean" },
                  tags: { type: "array" },
                  more: { type: "object" },
                  author: objectOf({ name: TEXT, desk: TEXT, team: TEXT }),
                },
                ["text"],
              ),
            ),
          },
          responses: replying(objectOf({ result: objectOf({ id: TEXT }) })),
        },
      },
    },
  };
}

export const ROOMS = [
  { id: "hall", notes: 0 },
  { id: "lab", notes: 4 },
  { id: "a/b", notes: 0 },
];

/** The room "locked" takes no notes. */
export function answerAsBoard({ method, url }, response) {
  if (url.endsWith(".png"))
    return response.setHeader("content-type", "image/png").end("PNG");
  response.writeHead(url.includes("locked") ? 403 : 200, {
    "content-type": "application/json",
  });
  response.end(
    JSON.stringify(
      method === "GET" ? { rooms: ROOMS, total: 3 } : { result: { id: "n1" } },
    ),
  );
}

/** One workflow, named flow, whose first line of `body` is line 5. */
export function flowOf(body) {
  return `PROJECT board\nDESCRIPTION For tests\nWORKFLOW flow\nDESCRIPTION A flow\n${body.replace(/^\n/, "")}\n`;
}
