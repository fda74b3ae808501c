/** The limits on what is sent to a registry, as the workbench holds to them before it sends. */
import { MIB } from "../../../packages/engine/runtime/limits.ts";
import type { ScratchProject } from "../../scratch-project.ts";
import { times } from "../sized-work.ts";
import {
  asking,
  ECHO,
  reading,
  type StatedLimit,
  type StatedLimits,
} from "./stated-limit.ts";

/** The gene is compiled beforehand, which is no part of the refusal. */
function ofGene(
  amount: string,
  furnish: (project: ScratchProject) => void,
): StatedLimit {
  return {
    amount,
    async prepare(project) {
      project.addGene("gene", ECHO);
      furnish(project);
      await project.compile("gene");
      return () => project.call("publish.gene", { gene: "gene" });
    },
  };
}

const ofSuite = (amount: string, suite: () => object): StatedLimit =>
  reading(amount, ["arena/bench.json", suite], "suite.push", () => ({
    domain: "bench",
  }));

export const PUBLISHING_LIMITS: StatedLimits = {
  "length of a changelog": asking("500", "publish.gene", () => ({
    gene: "gene",
    changelog: "x".repeat(501),
  })),
  "length of a description": asking("4000", "publish.gene", () => ({
    gene: "gene",
    description: "x".repeat(4001),
  })),
  "length of a README": reading(
    "200000",
    ["genes/gene/README.md", () => "x".repeat(200_001)],
    "publish.gene",
    () => ({ gene: "gene" }),
  ),
  "size of a phenotype": ofGene("1 MiB", (project) =>
    project.addGene("gene", ECHO, {
      inputSchema: { description: "x".repeat(MIB) },
    }),
  ),
  "size of published source": ofGene("32 MiB", (project) =>
    project.write("genes/gene/NOTICE", "x".repeat(33 * MIB)),
  ),
  "files of published source": ofGene("2000", (project) => {
    const imports = times(2001, (n) => {
      project.write(`genes/gene/part${n}.ts`, `globalThis.last = ${n};`);
      return `import "./part${n}.ts";`;
    });
    project.addGene("gene", [...imports, ECHO].join("\n"));
  }),
  "cases of a pushed suite": ofSuite("10000", () => ({
    testCases: times(100_000, (input) => ({ input, expectedOutput: 1 })),
  })),
  "size of a pushed suite": ofSuite("8 MiB", () => ({
    testCases: [{ input: "x".repeat(9 * MIB) }],
  })),
  "page of a search": asking("100", "gene.search", () => ({ per_page: 101 })),
};
