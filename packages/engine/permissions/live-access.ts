import type { GoodBuild } from "../compiler/build-records.ts";
import { declarationOf } from "../project/declared-access.ts";
import type { Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { LiveHost, redactorFor } from "../runtime/capabilities/live-host.ts";
import type { Redactor } from "../runtime/capabilities/redaction.ts";
import type { Limits } from "../runtime/limits.ts";
import {
  admitRequest,
  readCachedReply,
  writeCachedReply,
} from "../store/requests.ts";
import { grantState, type GrantState } from "./grants.ts";
import { valuesFor } from "./secrets.ts";

export const WHY_NOT: Partial<Record<GrantState, string>> = {
  "not-granted": "it has no grant",
  widened: "it declares more than was granted",
  "code-changed": "its code has changed since it was granted",
};

/** The real world for one run of this build, as far as the person has allowed. */
export function liveHostFor(
  workspace: Workspace,
  gene: Gene,
  build: GoodBuild,
  limits: Limits,
  { afresh = false, declaration = declarationOf(workspace, gene) } = {},
): LiveHost {
  const { project, user, store } = workspace;
  const { access } = declaration;
  return new LiveHost(
    {
      ...declaration,
      root: project.root,
      stateDir: user.stateDir,
      values: valuesFor(user, access),
      whyNotGranted: () => WHY_NOT[grantState(workspace, declaration, build)],
      admitRequest: () =>
        admitRequest(store, gene.name, access.maxRequestsPerMin),
      readCache: (key) => (afresh ? undefined : readCachedReply(store, key)),
      writeCache: (key, cached) =>
        writeCachedReply(store, key, cached, access.cacheSeconds),
    },
    limits,
  );
}

/** Takes a gene's secrets out of whatever is stored about it. */
export function redactorOf(
  workspace: Workspace,
  gene: Gene,
  { access } = declarationOf(workspace, gene),
): Redactor {
  return redactorFor({ access, values: valuesFor(workspace.user, access) });
}
