import { domainProblem, geneNameProblem } from "@rotifer/engine/presentation";
import { z } from "zod";
import { text } from "../http/requests.ts";

function named(problemOf: (name: string) => string | undefined): z.ZodString {
  return z.string().superRefine((name, context) => {
    const problem = problemOf(name);
    if (problem) context.addIssue(problem);
  });
}

export const GeneName = named(geneNameProblem);

export const Domain = named(domainProblem);

export const Version = text(64).regex(
  /^\d+\.\d+\.\d+(-[a-zA-Z0-9.]+)?$/,
  "must look like 1.0.0",
);

/** For a new version. With a leading zero, two would differ in name and be equal in order. */
export const NewVersionNumber = Version.refine(
  (version) => !/(^|[.-])0\d+($|[.-])/.test(version),
  "must have no number with a leading zero",
).refine((version) => !/[.-]\.|\.$/.test(version), "must have no empty part");

/** Anything that a client may send as an id. What is none finds nothing. */
export const Reference = text(300);

/** Changes to one owner's genes and uploads take turns. */
export function ownerLock(ownerId: string): string {
  return `genes:${ownerId}`;
}
