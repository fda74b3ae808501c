/** A process that publishes to the embedded registry the moment that it is told to. */
import { embeddedRegistry } from "./on-demand.ts";
import "./registry.ts";

process.once("message", async ({ user, versions }) => {
  const registry = embeddedRegistry(user);
  const statuses = [];
  for (const version of versions) {
    const request = new Request("http://registry.test/rest/v1/genes", {
      method: "POST",
      body: JSON.stringify(version),
    });
    statuses.push(
      await registry.fetch(request).then(({ status }) => status, String),
    );
  }
  process.send(statuses);
});
process.send("ready");
