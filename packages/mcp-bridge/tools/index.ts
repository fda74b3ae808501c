import type { Tool } from "../tool.ts";
import * as account from "./account.ts";
import * as checking from "./checking.ts";
import * as composing from "./composing.ts";
import * as disagreements from "./disagreements.ts";
import * as finding from "./finding.ts";
import * as generating from "./generating.ts";
import * as importing from "./importing.ts";
import * as publishing from "./publishing.ts";
import * as openapi from "./openapi.ts";
import * as ranking from "./ranking.ts";
import * as running from "./running.ts";
import * as statistics from "./statistics.ts";
import * as writing from "./writing.ts";

/** Every export of these files is a tool. A client with a limit drops the last ones. */
export const FIXED_TOOLS: readonly Tool[] = [
  finding,
  running,
  writing,
  importing,
  ranking,
  disagreements,
  composing,
  publishing,
  openapi,
  generating,
  checking,
  account,
  statistics,
].flatMap((file) => Object.values<Tool>(file));
