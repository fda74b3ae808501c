import { LRUCache } from "lru-cache";
import { readBytes } from "../project/text-files.ts";
import { fail } from "../runtime/failure.ts";
import { sha256 } from "../runtime/sha256.ts";
import { assess, type Finding, type SafetyReport } from "./report.ts";
import { RULES, SUSPECT_TEXT, type Hit } from "./rules.ts";

export interface ScannedFile {
  /** Its real path. */
  path: string;
  /** What to call it in a finding. */
  name: string;
  /** For a file that is on no disk. */
  contents?: Uint8Array;
  /** Whether a phenotype declares this use, which then is no finding. */
  isDeclared?: (hit: Hit) => boolean;
}

export const CODE_FILE = /\.[cm]?[jt]sx?$/;

const hitsByContents = new LRUCache<string, Hit[]>({ max: 5000 });

async function hitsIn(name: string, text: string): Promise<Hit[]> {
  if (!SUSPECT_TEXT.test(text)) return [];
  const key = sha256(name, text);
  let hits = hitsByContents.get(key);
  if (!hits) {
    const { findHits } = await import("./find-hits.ts");
    try {
      hitsByContents.set(key, (hits = findHits(name, text)));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      fail("too-large", `${name} is nested too deeply to be scanned for V(g)`, {
        hint: "move generated data into a .json file",
      });
    }
  }
  return hits;
}

/** Scans those of the files that are code. A rule fires at most once a line. */
export async function scanFiles(
  files: readonly ScannedFile[],
): Promise<SafetyReport> {
  const findings = new Map<string, Finding>();
  const stats = { files_scanned: 0, lines_of_code: 0 };
  for (const { path, name, contents, isDeclared } of files) {
    if (!CODE_FILE.test(name)) continue;
    const text = new TextDecoder().decode(contents ?? readBytes(path, name));
    stats.files_scanned++;
    stats.lines_of_code += text.match(/^[^\S\n]*\S/gm)?.length ?? 0;
    for (const hit of await hitsIn(name, text)) {
      const { rule, line, column, snippet } = hit;
      const key = `${rule}:${line}:${path}`;
      if (findings.has(key) || isDeclared?.(hit)) continue;
      findings.set(key, {
        rule,
        ...RULES[rule],
        file: name,
        line,
        column,
        snippet,
      });
    }
  }
  const found = [...findings.values()];
  return { ...assess(found), findings: found, stats };
}
