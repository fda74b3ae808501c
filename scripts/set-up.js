/** Installs and builds whatever a checkout lacks. Progress goes to stderr. */
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { ROOT } from "./programs.js";
import { runQuietly } from "./quiet-step.js";
import { installSqlite } from "./sqlite-binary.js";

const SOURCES = ["apps", "packages", "genes", "scripts"];
const NOT_SOURCE = /^(node_modules|out|assets)$|\.(test|fixture)\.|\.wasm$/;
const LOOSE_SOURCES = [
  "package-lock.json",
  "LICENSE",
  "docs/reference/workflows.md",
];
const MARKS = join(ROOT, "node_modules/.cache/rotifer");

/** @typedef {{ mark: string, message: string, script: string, folders: string[] }} Product */

/** @type {Product} */
const PROGRAMS = {
  mark: "built",
  message: "Building…",
  script: "scripts/build.ts",
  folders: ["dist/cli", "apps/desktop/out", "packages/engine/assets"],
};

/** @type {Product} */
const TYPES = {
  mark: "typed",
  message: "Writing the API's types…",
  script: "scripts/declarations.ts",
  folders: ["dist/types"],
};

/**
 * @param {string} folder
 * @returns {string[]}
 */
function sourceFiles(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => !NOT_SOURCE.test(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? sourceFiles(path) : [path];
    });
}

/**
 * @param {string[]} files
 * @returns {string}
 */
function hashFiles(files) {
  const hash = createHash("sha256");
  for (const file of files)
    hash.update(file).update(readFileSync(join(ROOT, file)));
  return hash.digest("hex");
}

/**
 * @param {string} mark
 * @param {string} hash
 * @returns {boolean}
 */
function isMarked(mark, hash) {
  const file = join(MARKS, mark);
  return existsSync(file) && readFileSync(file, "utf8") === hash;
}

/**
 * @param {string} mark
 * @param {string} hash
 * @returns {void}
 */
function setMark(mark, hash) {
  mkdirSync(MARKS, { recursive: true });
  writeFileSync(join(MARKS, mark), hash);
}

/**
 * @param {boolean} forNpm
 * @returns {Promise<boolean>}
 */
async function installPackages(forNpm) {
  const lock = hashFiles(["package-lock.json"]);
  // `npm pack`, and an install from a folder or Git, run `prepare` without the packages that it needs.
  const isInstalled = forNpm
    ? existsSync(join(ROOT, "node_modules/vite"))
    : isMarked("installed", lock);
  if (!isInstalled) {
    console.error("Installing packages…");
    const args = [
      // Unlike `ci`, this keeps what is there, such as a compiled SQLite.
      "install",
      "--no-save",
      "--ignore-scripts",
      "--include=dev",
      "--no-audit",
      "--no-fund",
      // npm hands its own flags down to its scripts.
      "--global=false",
      "--dry-run=false",
    ];
    // A global install may have this one, but npm refuses it in a project.
    const env = { ...process.env, npm_config_allow_scripts: undefined };
    if (!(await runQuietly("npm", args, { env }))) return false;
  }
  setMark("installed", lock);
  return true;
}

/**
 * Makes, in turn, those that are missing or older than the sources.
 * @param {Product[]} products
 * @returns {Promise<boolean>}
 */
async function make(products) {
  const sources = hashFiles([
    ...LOOSE_SOURCES,
    ...SOURCES.flatMap(sourceFiles),
  ]);
  for (const { mark, message, script, folders } of products) {
    const isThere = folders.every((folder) => existsSync(join(ROOT, folder)));
    if (isThere && isMarked(mark, sources)) continue;
    console.error(message);
    setMark(mark, "");
    if (!(await runQuietly(process.execPath, ["--import", "tsx", script])))
      return false;
    setMark(mark, sources);
  }
  return true;
}

/**
 * Ends this process if a step fails.
 * @param {{ forNpm?: boolean }} [options] True when npm has just installed, or is about to pack.
 * @returns {Promise<void>}
 */
export async function setUp({ forNpm = false } = {}) {
  if (!(await installPackages(forNpm))) process.exit(1);
  // SQLite is one C file, which keeps one core busy. The build has the others.
  const results = await Promise.all([
    installSqlite(),
    // Only a program that imports the package needs types, so `npm start` does not wait for them.
    make(forNpm ? [PROGRAMS, TYPES] : [PROGRAMS]),
  ]);
  if (results.includes(false)) process.exit(1);
}
