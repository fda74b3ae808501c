/** Where the optional tools are. Looking runs nothing, so it needs no trust. */
import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { z } from "zod";
import { foldersUpFrom } from "../project/paths.ts";
import { fail } from "../runtime/failure.ts";
import { requireTrust, type Place } from "./trust.ts";

export const ToolName = z.enum(["cargo", "jco", "javy"]);
export type ToolName = z.infer<typeof ToolName>;

export const TOOLS: Record<
  ToolName,
  { purpose: string; install: string; npmPackage?: string }
> = {
  cargo: {
    purpose: "Builds Rust genes",
    install: "install Rust, then run `rustup target add wasm32-wasip1`",
  },
  jco: {
    purpose: "Takes in and exports components",
    install:
      "run `npm install --save-dev @bytecodealliance/jco` in the project",
    npmPackage: "@bytecodealliance/jco",
  },
  javy: {
    purpose: "Builds a gene with Javy in place of our engine",
    install:
      "put javy on the PATH, or run `npm install --save-dev javy-cli` in the project",
    npmPackage: "javy-cli",
  },
};

export interface Tool {
  name: string;
  path: string;
  /** Whether it is a package's script, which our own Node runs. */
  isScript: boolean;
}

const Manifest = z.object({
  bin: z.union([z.string(), z.record(z.string(), z.string())]),
});

function scriptOf(folder: string, name: string): string | undefined {
  try {
    const text = readFileSync(join(folder, "package.json"), "utf8");
    const { bin } = Manifest.parse(JSON.parse(text));
    const script = typeof bin === "string" ? bin : bin[name];
    return script && join(folder, script);
  } catch {
    return undefined;
  }
}

/** As Node finds a package: in the folder's node_modules, or in one above. */
function findScript(
  folder: string,
  npmPackage: string,
  name: string,
): string | undefined {
  return [...foldersUpFrom(folder)]
    .map((one) => scriptOf(join(one, "node_modules", npmPackage), name))
    .find(Boolean);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A relative folder would mean whatever the current one holds, and is skipped. */
export function findProgram(
  name: string,
  folders: readonly string[],
): Tool | undefined {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const path = folders
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, file))
    .find(isProgram);
  return path === undefined ? undefined : { name, path, isScript: false };
}

export function searchPath(): string[] {
  return (process.env.PATH ?? "").split(delimiter);
}

export function findTool(
  { project, user }: Place,
  name: ToolName,
): Tool | undefined {
  const { npmPackage } = TOOLS[name];
  const script = npmPackage && findScript(project.root, npmPackage, name);
  if (script) return { name, path: script, isScript: true };
  // An IDE or a desktop starts us without the PATH that rustup gives a shell.
  const cargoHome = process.env.CARGO_HOME ?? join(user.home, ".cargo");
  return findProgram(name, [...searchPath(), join(cargoHome, "bin")]);
}

/** Fails unless the tool is there, and may run. */
export function requireTool(place: Place, name: ToolName): Tool {
  const tool =
    findTool(place, name) ??
    fail("tool-missing", `this needs ${name}, which is not installed`, {
      hint: TOOLS[name].install,
    });
  requireTrust(place, name);
  return tool;
}
