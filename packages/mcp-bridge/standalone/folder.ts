import { fileURLToPath } from "node:url";

/** Every file of the bundle lies in its runtime/server/. */
export const SERVER_FOLDER = fileURLToPath(new URL("../..", import.meta.url));
