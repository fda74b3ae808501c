import type { Plugin } from "esbuild";

/** Works out the fixed tools' JSON Schemas now, and not at each start of a server. */
export const readyListings: Plugin = {
  name: "ready-listings",
  setup(build) {
    build.onLoad({ filter: /mcp-bridge[\\/]fixed-listings\.ts$/ }, async () => {
      const { fixedListings } =
        await import("../packages/mcp-bridge/fixed-listings.ts");
      const text = JSON.stringify(JSON.stringify(fixedListings()));
      return {
        contents: `export const fixedListings = () => JSON.parse(${text});`,
      };
    });
  },
};
