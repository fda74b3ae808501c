/** The entry of the `rotifer` command, which runs with Electron's binary as Node. */

// A browser or editor that the command opens may itself be built on Electron.
delete process.env.ELECTRON_RUN_AS_NODE;
await import("../../cli/rotifer.ts");

export {};
