/** A limit that the manual states, with a request that is past it, and the plain ways to make one. */
import { join } from "node:path";
import type { InputOf, OperationName } from "../../../packages/engine/index.ts";
import type { ScratchProject } from "../../scratch-project.ts";

/** Gives an operation's answer, or the words of a server's refusal. */
type Request = () => Promise<unknown>;

/** Takes what must be closed once the request has been made. */
export type Defer = (close: () => unknown) => void;

export interface StatedLimit {
  /** The amount, as the refusal must name it, with or without commas. */
  amount: string;
  /** The time of the work that the limit allows, and which comes before the refusal. */
  allowedMs?: number;
  /** Writes what is needed, and gives the request that is to be refused. */
  prepare(project: ScratchProject, defer: Defer): Request | Promise<Request>;
}

export type StatedLimits = Record<string, StatedLimit>;

export const ECHO = "export const express = (input) => input;";

export function asking<Name extends OperationName>(
  amount: string,
  name: Name,
  input: (project: ScratchProject) => InputOf<Name>,
): StatedLimit {
  return {
    amount,
    prepare(project) {
      project.addGene("gene", ECHO);
      const request = input(project);
      return () => project.call(name, request);
    },
  };
}

export function running(
  amount: string,
  body: string,
  request: () => Partial<InputOf<"gene.run">> = () => ({}),
  phenotype: object = {},
): StatedLimit {
  return {
    amount,
    async prepare(project) {
      project.addGene(
        "gene",
        `export function express(input) { ${body} }`,
        phenotype,
      );
      await project.compile("gene");
      const run = { gene: "gene", input: {}, ...request() };
      return () => project.call("gene.run", run);
    },
  };
}

/** The operation reads a file, which is written first. */
export function reading<Name extends OperationName>(
  amount: string,
  [path, contents]: [string, () => unknown],
  name: Name,
  input: (file: string) => InputOf<Name>,
): StatedLimit {
  return asking(amount, name, (project) => {
    const value = contents();
    project.write(
      path,
      typeof value === "string" ? value : JSON.stringify(value),
    );
    return input(join(project.root, path));
  });
}
