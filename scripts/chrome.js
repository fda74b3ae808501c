import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * @param {string[]} names
 * @returns {string[]}
 */
function onPath(names) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter(Boolean)
    .flatMap((folder) => names.map((name) => join(folder, name)));
}

/**
 * The path of Chromium's build without a window, tabs or toolbar of its own.
 * @returns {string | undefined}
 */
export function findHeadlessShell() {
  return onPath(["chromium-headless-shell", "chrome-headless-shell"]).find(
    (path) => existsSync(path),
  );
}

/**
 * The path of an installed Chrome or Chromium.
 * @returns {string | undefined}
 */
export function findChrome() {
  const { env } = process;
  const names = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "chrome.exe",
  ];
  const onMac = ["Google Chrome", "Chromium"].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  const onWindows = [
    env.PROGRAMFILES ?? "",
    env["PROGRAMFILES(X86)"] ?? "",
    env.LOCALAPPDATA ?? "",
  ]
    .filter(Boolean)
    .flatMap((folder) => [
      join(folder, "Google/Chrome/Application/chrome.exe"),
      join(folder, "Microsoft/Edge/Application/msedge.exe"),
    ]);
  return [...onPath(names), ...onMac, ...onWindows].find((path) =>
    existsSync(path),
  );
}
