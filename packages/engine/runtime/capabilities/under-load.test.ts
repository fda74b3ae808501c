import { createServer } from "node:http";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import {
  FETCHER,
  grantedProject,
  networkOf,
  testServer,
} from "../../web-server.fixture.ts";

test("every byte goes out and comes back unchanged, live and in a replay", async () => {
  const server = createServer((request, response) => request.pipe(response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${server.address().port}`;
  const { web, call } = await grantedProject(
    `export const express = ({ url, bodies }) => Promise.all(bodies.map(async (bytes) => {
       const padded = Uint8Array.from([7, ...bytes, 7]);
       const reply = await fetch(url, { method: "POST", body: padded.subarray(1, -1) });
       return [...new Uint8Array(await reply.arrayBuffer())];
     }));`,
    networkOf([host]),
  );
  const all = Array.from({ length: 256 }, (_, byte) => byte);
  const bodies = [
    all,
    [],
    [0xef, 0xbb, 0xbf, 0x41],
    [0xed, 0xa0, 0x80],
    [0, 13, 10],
    [0xf0, 0x9f, 0x98, 0x80],
  ];
  const { output, runId } = await web({ url: `http://${host}`, bodies });
  expect(output).toEqual(bodies);
  expect((await call("run.replay", { runId })).output).toEqual(bodies);
});

test("more runs than threads each get their own reply, and share one rate limit", async () => {
  const { host, url, requests } = await testServer((request, response) =>
    response.end(request.url),
  );
  const { web } = await grantedProject(
    FETCHER,
    networkOf([host], { maxRequestsPerMin: 20 }),
  );
  const runs = await Promise.all(
    Array.from({ length: 25 }, (_, n) => web({ url: `${url}/${n}` })),
  );
  for (const [n, run] of runs.entries())
    expect(run.output?.body ?? run.error.reason).toBeOneOf([
      `/${n}`,
      "rate-limited",
    ]);
  expect(runs.filter(({ ok }) => ok)).toHaveLength(20);
  expect(requests).toHaveLength(20);
});

test("cancelling a run ends its request, and no other run's", async () => {
  const held = new Map();
  const { host, url } = await testServer((request, response) =>
    held.set(request.url, response),
  );
  const { web, call } = await grantedProject(FETCHER, networkOf([host]));
  const stop = new AbortController();
  const doomed = call(
    "gene.run",
    { gene: "web", input: { url: `${url}/a` } },
    { signal: stop.signal },
  );
  const spared = web({ url: `${url}/b` });
  await expect.poll(() => held.size).toBe(2);
  const hungUp = once(held.get("/a"), "close");
  stop.abort();
  expect((await doomed).error.kind).toBe("cancelled");
  await hungUp;
  held.get("/b").end("b");
  expect((await spared).output.body).toBe("b");
});
