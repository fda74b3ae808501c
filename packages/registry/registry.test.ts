import { expect, test } from "vitest";
import {
  freshDatabase,
  onEachDatabase,
  replicaOn,
  testRegistry,
  tinyArtifact,
} from "./registry.fixture.ts";

onEachDatabase((dialect) => {
  test("what one replica took, another serves", async () => {
    const registry = await testRegistry(dialect);
    const gene = await (await registry.user("first")).publish();
    const url = await (await registry.replica()).listen();
    const response = await fetch(
      `${url}/storage/v1/object/public/gene-wasm/${gene.wasm_path}`,
    );
    expect(Buffer.from(await response.arrayBuffer())).toEqual(
      tinyArtifact("1.0.0"),
    );
  });

  test.runIf(dialect === "postgres")(
    "replicas that start together migrate once",
    async () => {
      const database = await freshDatabase(dialect);
      const replicas = await Promise.all(
        [1, 2, 3, 4].map(() => replicaOn(database)),
      );
      for (const replica of replicas)
        expect(await replica.get("genes")).toEqual([]);
    },
  );
});
