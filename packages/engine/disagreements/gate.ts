/** Decides which inputs are fair to put to the rivals. */
import type { Workspace } from "../project/workspace.ts";
import { toFailure } from "../runtime/failure.ts";
import { isNestedDeeperThan } from "../runtime/json.ts";
import { fitsFormat } from "./formats.ts";
import { leavesOf, placesIn } from "./places.ts";

/** As JSON text. Nobody could judge the answer to a longer input. */
export const LONGEST_INPUT = 20_000;
const DEEPEST_INPUT = 32;
/** Too short for a pattern to backtrack over for long. */
const SAFE_LENGTH = 20;

export function isManageable(input: unknown): boolean {
  return (
    input !== undefined &&
    !isNestedDeeperThan(input, DEEPEST_INPUT) &&
    JSON.stringify(input).length <= LONGEST_INPUT
  );
}

function keepsFormats(schema: unknown, input: unknown): boolean {
  return placesIn(schema, input).every(
    ({ value, shape }) =>
      typeof value !== "string" || fitsFormat(shape.format, value),
  );
}

export class Gate {
  /** Set once a check has run out of time. */
  hasSlowPattern = false;
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** The inputs that fit every one of the schemas, in their order. */
  async admit(
    schemas: readonly unknown[],
    inputs: unknown[],
  ): Promise<unknown[]> {
    let left = inputs.filter(isManageable);
    for (const schema of schemas) left = await this.#fitting(schema, left);
    return left;
  }

  async #fitting(schema: unknown, all: unknown[]): Promise<unknown[]> {
    const { pool, signal } = this.#workspace;
    const json = JSON.stringify(schema);
    const hasFormats = json.includes('"format"');
    const inputs = all.filter(
      (input) =>
        (!hasFormats || keepsFormats(schema, input)) &&
        (!this.hasSlowPattern ||
          leavesOf(input).every((leaf) => String(leaf).length <= SAFE_LENGTH)),
    );
    if (inputs.length === 0) return [];
    try {
      const problems = await pool.submit(
        {
          type: "check",
          schema: { name: "inputSchema", json },
          values: inputs.map((input) => JSON.stringify(input)),
        },
        { signal, background: true },
      );
      return inputs.filter((_, index) => problems[index] === null);
    } catch (thrown) {
      if (toFailure(thrown).reason !== "slow-schema") throw thrown;
      if (this.hasSlowPattern) return [];
      this.hasSlowPattern = true;
      return this.#fitting(schema, inputs);
    }
  }
}
