import { askerFor, readEndpoint } from "../agents/model-endpoint.ts";
import type { Workspace } from "../project/workspace.ts";
import type { Model } from "./call-skill.ts";

/** The caller's own model, else the user's endpoint. */
export function modelFor(
  { user }: Workspace,
  callers?: Model,
): Model | undefined {
  if (callers) return callers;
  const endpoint = readEndpoint(user);
  return endpoint && askerFor(user, endpoint);
}
