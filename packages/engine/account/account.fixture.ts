import { writeFiles } from "../project.fixture.ts";

/** Makes the user of `home` use the registry at `endpoint`, signed in with `token`. */
export function signInAt(home, endpoint, token, more = {}) {
  writeFiles(home, {
    ".rotifer/cloud.json": { endpoint },
    ".rotifer/registry-tokens.json": {
      [endpoint]: { accessToken: token, ...more },
    },
  });
}
