/** `npm run dist -- [flags of electron-builder]`: packs the desktop app for this machine. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./programs.js";
import { setUp } from "./set-up.js";

/**
 * An icon in the Dock fills four fifths of its square, and elsewhere all of it.
 * @returns {string} The file.
 */
function iconWithMargin() {
  const icon = join(ROOT, "apps/desktop/renderer/public/icon.svg");
  const file = join(ROOT, "out/icon-with-margin.svg");
  mkdirSync(join(ROOT, "out"), { recursive: true });
  writeFileSync(
    file,
    readFileSync(icon, "utf8").replace("0 0 32 32", "-4 -4 40 40"),
  );
  return file;
}

/** @returns {string[]} What electron-builder.yml cannot say for one system alone. */
function systemFlags() {
  if (process.platform === "darwin")
    return [`--config.mac.icon=${iconWithMargin()}`];
  // This names the folder in /opt, and Chromium's sandbox cannot start from one with a space.
  return process.platform === "linux"
    ? ["--config.productName=rotifer-workbench"]
    : [];
}

await setUp();
// CI sets a secret that does not exist to "", which electron-builder would take for a file.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([, value]) => value !== ""),
);
run(
  process.execPath,
  [
    join(ROOT, "node_modules/electron-builder/cli.js"),
    "--publish=never",
    ...systemFlags(),
    ...process.argv.slice(2),
  ],
  { env: { ...env, NO_UPDATE_NOTIFIER: "1" } },
);
