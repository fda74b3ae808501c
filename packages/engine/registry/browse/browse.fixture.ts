import { doubling, source } from "../../arena/arena.fixture.ts";
import { geneFiles } from "../../project.fixture.ts";

/** A gene with a case of its own, so that it can be published. */
export const doubler = (name, body, phenotype = {}) => ({
  ...geneFiles(name, source(body), {
    description: "Doubles a number.",
    ...phenotype,
  }),
  [`genes/${name}/testsuite.json`]: { testCases: doubling(1) },
});

export const UP_TO_TWO = "return n > 2 ? 0 : 2 * n;";
