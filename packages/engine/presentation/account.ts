import type { Account } from "../account/standing.ts";

export const PROVIDER_NAMES = { github: "GitHub", gitlab: "GitLab" } as const;

function meansOf({ provider, fromEnvironment }: Account): string {
  if (fromEnvironment) return " with ROTIFER_CLOUD_TOKEN";
  return provider === "github" || provider === "gitlab"
    ? ` through ${PROVIDER_NAMES[provider]}`
    : " with a token";
}

/** Which registry is in use, and as whom. */
export function describeAccount(account: Account): {
  place: string;
  standing: string;
} {
  const { registry, signedIn, username, isAdmin, problem } = account;
  const as = username ? ` as ${username}` : "";
  if (registry === "embedded") {
    const standing = `on this machine${as}, with no sign-in`;
    return { place: "Embedded registry", standing };
  }
  const role = isAdmin ? " (administrator)" : "";
  return {
    place: registry,
    standing: signedIn
      ? `signed in${as}${role}${meansOf(account)}${problem ? ", but not confirmed" : ""}`
      : "not signed in",
  };
}
