import type { Tool as Listing } from "@modelcontextprotocol/sdk/types.js";
import { FIXED_TOOLS } from "./tools/index.ts";

/** The command's build replaces this file with its answer, which saves a tenth of a server's start. */
export function fixedListings(): Listing[] {
  return FIXED_TOOLS.map((tool) => tool.describe());
}
