/** `npm start -- [folder] [--port <n>] [--no-open]` */
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { findElectron } from "./electron.js";
import { launch } from "./launch.js";
import { setUp } from "./set-up.js";

/** @returns {{ folder: string | undefined, uiFlags: string[] }} */
function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        project: { type: "string" },
        port: { type: "string" },
        "no-open": { type: "boolean" },
      },
    });
    const [folder, extra] = [...positionals, values.project].filter(Boolean);
    if (extra) throw new Error("Name one folder.");
    return {
      // npm runs its scripts in the checkout, wherever it was itself started.
      folder: folder && resolve(process.env.INIT_CWD ?? "", folder),
      uiFlags: [
        ...(values.port === undefined ? [] : ["--port", values.port]),
        ...(values["no-open"] ? ["--no-open"] : []),
      ],
    };
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    console.error("Usage: npm start -- [folder] [--port <n>] [--no-open]");
    process.exit(2);
  }
}

const { folder, uiFlags } = readArguments();
await setUp();
const electron =
  uiFlags.length > 0
    ? { reason: `${uiFlags[0]} is for a browser` }
    : findElectron();
process.exitCode = await launch({ electron, folder, uiFlags });
