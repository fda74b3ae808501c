/** A gene as text, for whoever cannot open its folder. */
import { z } from "zod";
import { existingGeneDir, listFiles } from "../project/genes.ts";
import type { Project } from "../project/project.ts";
import { decodeText, readProjectBytes } from "../project/text-files.ts";
import { sha256 } from "../runtime/sha256.ts";
import { RECORDINGS_DIR } from "../testing/recordings.ts";

const TEXT_FILE = /\.([cm]?[jt]sx?|json|md|txt)$/;
const RUST_FILE = /\.(rs|toml)$/;

export const GeneText = z.object({
  dir: z.string(),
  files: z
    .array(z.object({ path: z.string(), text: z.string() }))
    .describe("Paths are relative to the gene's folder."),
  revision: z.string().describe("Changes whenever one of the files does."),
});
export type GeneText = z.infer<typeof GeneText>;

/** Whether a path in a gene's folder is one of the files that its author writes. */
export function isAuthored(path: string): boolean {
  return (
    TEXT_FILE.test(path) && !path.toLowerCase().startsWith(`${RECORDINGS_DIR}/`)
  );
}

function authoredFiles(root: string, dir: string): [string, Uint8Array][] {
  return listFiles(root, dir)
    .map((path) => path.slice(dir.length + 1))
    .filter((path) => isAuthored(path) || RUST_FILE.test(path))
    .map((path) => [
      path,
      readProjectBytes(root, `${dir}/${path}`) ?? new Uint8Array(),
    ]);
}

function hashOf(files: [string, Uint8Array][]): string {
  const lines = files.map(([path, bytes]) => `${sha256(bytes)} ${path}`);
  return sha256(lines.join("\n")).slice(0, 16);
}

export function revisionOf(root: string, dir: string): string {
  return hashOf(authoredFiles(root, dir));
}

export function readGeneText(project: Project, name: string): GeneText {
  const dir = existingGeneDir(project, name);
  const files = authoredFiles(project.root, dir);
  return {
    dir,
    files: files.map(([path, bytes]) => ({
      path,
      text: decodeText(bytes, `${dir}/${path}`),
    })),
    revision: hashOf(files),
  };
}
