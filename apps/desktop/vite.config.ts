import react from "@vitejs/plugin-react";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

/** editor/monaco.ts makes every worker, so those that Monaco would make need not be built. */
const withoutSpareWorkers: Plugin = {
  name: "without-spare-workers",
  enforce: "pre",
  transform: {
    filter: { id: /monaco-editor.*workerManager\.js$/ },
    handler: (code) => code.replace(/^ *createWorker: .*$/m, ""),
  },
};

export default defineConfig({
  root: fileURLToPath(new URL("renderer", import.meta.url)),
  base: "./",
  plugins: [react(), withoutSpareWorkers],
  worker: { format: "es" },
  build: {
    outDir: "../out/renderer",
    emptyOutDir: true,
    // The content security policy allows no font in a data: URL.
    assetsInlineLimit: 0,
    // Monaco is large, and is read from this machine.
    chunkSizeWarningLimit: 8000,
    reportCompressedSize: false,
    // Libraries say "use client", which means nothing without a React server.
    rolldownOptions: {
      checks: { moduleLevelDirective: false, bundlerTimings: false },
    },
  },
});
