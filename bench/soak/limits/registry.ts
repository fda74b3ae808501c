/** The limits of a served registry, met by a client that checks nothing before it sends. */
import { join } from "node:path";
import { artifactPath } from "../../../packages/engine/registry/wire.ts";
import { MIB } from "../../../packages/engine/runtime/limits.ts";
import { issueToken } from "../../../packages/registry/accounts/tokens.ts";
import { createUser } from "../../../packages/registry/accounts/users.ts";
import { listen } from "../../../packages/registry/http/listen.ts";
import { openRegistry } from "../../../packages/registry/index.ts";
import { times } from "../sized-work.ts";
import type { StatedLimit, StatedLimits } from "./stated-limit.ts";

function sending(
  amount: string,
  request: (userId: string) => [path: string, body: string, method?: string],
): StatedLimit {
  return {
    amount,
    async prepare(project, defer) {
      const registry = await openRegistry(
        join(project.root, "registry.db"),
        {},
      );
      defer(() => registry.close());
      const listener = await listen(registry);
      defer(() => listener.close());
      const { id } = await createUser(registry.service, {
        username: "admin",
        isAdmin: true,
      });
      const headers = {
        authorization: `Bearer ${await issueToken(registry.service, id)}`,
      };
      const [path, body, method = "POST"] = request(id);
      return async () => {
        const response = await fetch(listener.url + path, {
          method,
          headers,
          body,
        });
        return response.ok ? undefined : response.text();
      };
    },
  };
}

const ofVersion = (amount: string, fields: () => object): StatedLimit =>
  sending(amount, (owner_id) => [
    "/rest/v1/genes",
    JSON.stringify({
      owner_id,
      name: "gene",
      domain: "bench",
      version: "1.0.0",
      fidelity: "Wrapped",
      phenotype: {},
      ...fields(),
    }),
  ]);

const ofSuite = (amount: string, suite: () => object): StatedLimit =>
  sending(amount, () => [
    "/storage/v1/suites/bench",
    JSON.stringify(suite()),
    "PUT",
  ]);

export const REGISTRY_LIMITS: StatedLimits = {
  "a registry's artifact": sending("32 MiB", (id) => [
    `/storage/v1/object/gene-wasm/${artifactPath(id, "gene", "1.0.0")}`,
    "x".repeat(33 * MIB),
  ]),
  "a registry's version": ofVersion("1 MiB", () => ({
    phenotype: { notes: "x".repeat(MIB) },
  })),
  "a registry's description": ofVersion("4000", () => ({
    description: "x".repeat(4001),
  })),
  "a registry's changelog": ofVersion("500", () => ({
    changelog: "x".repeat(501),
  })),
  "a registry's README": ofVersion("200000", () => ({
    readme: "x".repeat(200_001),
  })),
  "cases of a registry's suite": ofSuite("10000", () => ({
    testCases: times(100_000, (input) => ({ input, expectedOutput: 1 })),
  })),
  "size of a registry's suite": ofSuite("8 MiB", () => ({
    testCases: [{ input: "x".repeat(9 * MIB) }],
  })),
  "fuel of a registry's case": ofSuite("50000000000", () => ({
    testCases: [{ input: 1, expectedOutput: 1 }],
    config: { fuel: 6e10 },
  })),
};
